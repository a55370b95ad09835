import { basename, extname, join, relative } from 'node:path';
import { NotAProgramError, UserError } from '../model/error.ts';
import { listChoices } from '../model/suggest.ts';
import type { BuildJob, SourceFile } from './job.ts';
import { areRelated, detectLanguage } from './languages.ts';
import { isInstalled } from './walk.ts';

const MAIN_STEMS: readonly string[] = ['__main__', 'main'];

function foldStem({ path }: SourceFile): string {
  return basename(path, extname(path)).toLowerCase();
}

/** The given files that are in the job's language, as against headers and data. */
export function listUnits({ sources, language, languages }: BuildJob): SourceFile[] {
  return sources.files.filter(({ path }): boolean => {
    const row = detectLanguage(languages, path);
    const isOwn = row !== null && areRelated(row, language);
    return isOwn || path === sources.namedPath || row?.name === language.like;
  });
}

/** The file to start: the stated one, one with a main's name, or the only one that `listStarts` leaves. */
export function chooseEntry(
  job: BuildJob,
  listStarts: (units: SourceFile[]) => SourceFile[] = (units) => units,
): SourceFile {
  const { source, sources, name } = job;
  const units = listUnits(job);
  const { entryPoint } = source;
  if (entryPoint !== undefined) {
    const stated =
      sources.files.find(({ path }): boolean => path === join(sources.folder, entryPoint)) ??
      units.find((unit): boolean => foldStem(unit) === entryPoint.toLowerCase());
    if (stated !== undefined) return stated;
    throw new UserError(`${name} has no file "${entryPoint}" to start from.`, 'Mend its entry point.');
  }
  const named =
    MAIN_STEMS.flatMap((stem): SourceFile[] =>
      units.filter(
        (unit): boolean =>
          foldStem(unit) === stem && relative(sources.folder, unit.path) === basename(unit.path),
      ),
    )[0] ?? units.find(({ path }): boolean => path === sources.namedPath);
  if (named !== undefined) return named;

  const own = units.filter(({ path }): boolean => !isInstalled(relative(sources.folder, path)));
  const starting = listStarts(own);
  const choices = starting.length > 0 ? starting : own;
  const [only, other] = choices;
  if (only !== undefined && other === undefined) return only;

  const names = listChoices(choices.map(({ path }): string => relative(sources.folder, path)));
  throw new NotAProgramError(
    `${name}: it is not clear which ${job.language.title} file to start from${names && `: ${names}`}.`,
    `Call that file main${job.language.extensions[0] ?? '.py'}, or name the file in place of the folder.`,
  );
}
