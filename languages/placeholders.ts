import { join, parse, relative } from 'node:path';
import { MEBIBYTE } from '../model/limits.ts';
import { BINARY_NAME } from './compile.ts';
import { chooseEntry, listUnits } from './entry.ts';
import type { BuildJob, SourceFile } from './job.ts';
import { decodeSource } from './sources.ts';

/** Each source once, after those that it names as modules, since OCaml links in the order given. */
function orderUnits(job: BuildJob): SourceFile[] {
  // Under a grader the solution is there twice, and the later name is the one that is imported.
  const units = [...new Map(listUnits(job).map((unit) => [unit.origin, unit])).values()];
  const interfaces = job.sources.files.filter(({ path }): boolean => path.endsWith('.mli'));
  const [seen, ordered] = [new Set<SourceFile>(), [] as SourceFile[]];

  function visit(unit: SourceFile): void {
    if (seen.has(unit)) return;
    seen.add(unit);

    const own = [...interfaces.filter(({ path }): boolean => path === `${unit.path}i`), unit];
    const text = own.map(decodeSource).join('\n');
    const modules = new Set(text.match(/\b[A-Z]\w*/g)?.map((word): string => word.toLowerCase()));
    units.filter(({ path }): boolean => modules.has(parse(path).name.toLowerCase())).forEach(visit);
    ordered.push(...own);
  }

  units.forEach(visit);
  return ordered;
}

/** Fills in one of the row's commands, for the program's files in `folder`. */
export function expandCommand(job: BuildJob, template: readonly string[], folder: string): string[] {
  const locate = ({ path }: SourceFile): string => join(folder, relative(job.sources.folder, path));
  const values: Readonly<Record<string, () => string>> = {
    source: () => locate(chooseEntry(job)),
    stem: () => parse(chooseEntry(job).path).name,
    binary: () => join(folder, BINARY_NAME),
    folder: () => folder,
    memoryMb: () => String(Math.floor(job.settings.memoryBytes / MEBIBYTE)),
  };
  return template.flatMap((word): readonly string[] => {
    if (word === '{sources}') return listUnits(job).map(locate);
    if (word === '{units}') return orderUnits(job).map(locate);
    if (word === '{flags}') return job.flags;
    if (word === '{runFlags}') return job.language.runFlags;
    return [
      word.replace(/\{(source|stem|binary|folder|memoryMb)\}/g, (_, name: string) => values[name]?.() ?? ''),
    ];
  });
}
