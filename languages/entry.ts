import { basename, extname, join, relative } from 'node:path';
import { NotAProgramError, UserError } from '../model/error.ts';
import type { BuildJob } from './job.ts';
import { languageOfFile } from './languages.ts';
import { type SourceFile, textOf } from './sources.ts';

const MAIN_STEMS: readonly string[] = ['__main__', 'main'];

function stemOf({ path }: SourceFile): string {
  return basename(path, extname(path)).toLowerCase();
}

/** The given files that are in the job's language, as against headers and data. */
export function unitsOf({ sources, language, languages }: BuildJob): SourceFile[] {
  return sources.given.filter(({ path }): boolean => {
    const row = languageOfFile(languages, path);
    const isOwn =
      row !== null && (row.family === 'custom' ? row === language : row.family === language.family);
    return isOwn || path === sources.namedPath || row?.name === language.like;
  });
}

/** The file to start: the stated one, one with a main's name, or the only one in which `mainPattern` is found. */
export function entryOf(job: BuildJob, mainPattern?: RegExp): SourceFile {
  const { source, sources, name } = job;
  const units = unitsOf(job);
  const { entryPoint } = source;
  if (entryPoint !== undefined) {
    const stated =
      sources.files.get(join(sources.folder, entryPoint)) ??
      units.find((unit): boolean => stemOf(unit) === entryPoint.toLowerCase());
    if (stated !== undefined) return stated;
    throw new UserError(`${name} has no file "${entryPoint}" to start from.`, 'Mend its entry point.');
  }
  const starting = units.filter((unit): boolean => mainPattern?.test(textOf(unit)) ?? true);
  const entry =
    MAIN_STEMS.flatMap((stem): SourceFile[] =>
      units.filter(
        (unit): boolean =>
          stemOf(unit) === stem && relative(sources.folder, unit.path) === basename(unit.path),
      ),
    )[0] ??
    units.find(({ path }): boolean => path === sources.namedPath) ??
    [units, starting].find(({ length }): boolean => length === 1)?.[0];
  if (entry !== undefined) return entry;
  throw new NotAProgramError(
    `${name}: it is not clear which ${job.language.title} file to start from.`,
    `Call that file main${job.language.extensions[0] ?? '.py'}, or name the file in place of the folder.`,
  );
}
