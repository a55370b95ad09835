import { parse, relative, sep } from 'node:path';
import { isWithin } from '../../model/locations.ts';
import { chooseEntry } from '../entry.ts';
import type { BuildJob, SourceFile } from '../job.ts';
import { decodeSource } from '../sources.ts';

const MAIN_GUARD = /__name__\s*==\s*['"]__main__/;
const TOP_LEVEL_PRINT = /^print\(/m;
const IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*|[^#;\n]*)/gm;

/** The last part of each module's name. `from math import gcd` names no gcd.py, but `from . import gcd` does. */
function listImportedStems(unit: SourceFile, packages: ReadonlySet<string>): string[] {
  const takeStem = (dotted: string): string => dotted.slice(dotted.lastIndexOf('.') + 1);
  return [...decodeSource(unit).matchAll(IMPORT)].flatMap(([, parent, list = '']): string[] => {
    const names = list.split(',').map((item): string => takeStem(/[\w.]+/.exec(item)?.[0] ?? ''));
    if (parent === undefined) return names;
    return [takeStem(parent), ...(parent.endsWith('.') || packages.has(takeStem(parent)) ? names : [])];
  });
}

/** Most solutions have no guard for `__main__`, so any file that is not plainly a module may be the solution. */
function listScripts({ sources }: BuildJob, units: readonly SourceFile[]): SourceFile[] {
  const packages = new Set(
    units.flatMap(({ path }) => relative(sources.folder, path).split(sep).slice(0, -1)),
  );
  const importedStems = new Set(['__init__', ...units.flatMap((unit) => listImportedStems(unit, packages))]);
  return units
    .filter(({ origin }): boolean => isWithin(origin, sources.ownPath))
    .filter((unit) => !importedStems.has(parse(unit.path).name) || TOP_LEVEL_PRINT.test(decodeSource(unit)));
}

export function choosePythonEntry(job: BuildJob): SourceFile {
  return chooseEntry(job, (units): SourceFile[] => {
    const guarded = units.filter((unit): boolean => MAIN_GUARD.test(decodeSource(unit)));
    if (guarded.length === 0 || job.settings.guessesStart) return guarded;
    return [...new Set([...guarded, ...listScripts(job, units)])];
  });
}
