import { basename, dirname, join, relative, sep } from 'node:path';
import { displayPath } from '../model/locations.ts';
import type { PythonOutline } from './python-syntax.ts';
import { type SourceFile, textOf } from './sources.ts';

/** Importing these does something that a program can see, or that a fork does not carry over. */
const NEVER_PRELOADED: readonly string[] = [
  '__future__',
  '__main__',
  'this',
  'antigravity',
  '__hello__',
  '__phello__',
];

export interface Module {
  readonly file: SourceFile;
  readonly outline: PythonOutline;
}

export function topNameOf(dotted: string): string {
  return dotted.split('.')[0] ?? '';
}

/** The names by which the program's own files can be imported: their stems, and their folders'. */
function ownNamesOf(modules: readonly Module[], entry: SourceFile): Set<string> {
  return new Set(
    modules.flatMap(({ file }): string[] => {
      const parts = relative(dirname(entry.path), file.path).replace(/\.py$/, '').split(sep);
      // Another folder's modules come by way of `sys.path`, at a depth that is not known.
      return file === entry ? [] : textOf(entry).includes('sys.path') ? parts : parts.slice(0, 1);
    }),
  );
}

/** The first syntax error or forbidden import. `allowed` is null where anything may be imported. */
export function findFault(
  allowed: readonly string[] | null,
  modules: readonly Module[],
  entry: SourceFile,
  standard: readonly string[],
): string | null {
  const ownNames = ownNamesOf(modules, entry);
  for (const { file, outline } of modules) {
    const place = displayPath(file.origin);
    if (outline.error !== null) return `${place}:${outline.error.line}: ${outline.error.message}`;
    if (allowed === null) continue;
    for (const { module, line } of outline.imports) {
      const top = topNameOf(module);
      if (top === '' || top === '__main__' || standard.includes(top) || ownNames.has(top)) continue;
      if (allowed.some((name): boolean => `${module}.`.startsWith(`${name}.`))) continue;
      const permitted = [...allowed, 'the standard library'].join(', ').replace(/, (?=[^,]*$)/, ' and ');
      return `${place}:${line}: this problem does not allow importing ${module}. A solution may import only ${permitted}.`;
    }
  }
  return null;
}

/** The opening imports in the order of their running, through the program's own modules while those are inert. */
export function preloadsOf(modules: readonly Module[], entry: SourceFile): string[] {
  const ownNames = ownNamesOf(modules, entry);
  const preloads = new Set<string>();
  const visited = new Set<string>();
  function visit(path: string): boolean {
    if (visited.has(path)) return true;
    visited.add(path);
    const outline = modules.find(({ file }): boolean => file.path === path)?.outline;
    if (outline === undefined) return false;
    for (const dotted of outline.openingImports) {
      const top = topNameOf(dotted);
      if (top === '' || ownNames.has(top)) {
        if (!visit(join(dirname(entry.path), `${dotted}.py`))) return false;
      } else if (!NEVER_PRELOADED.includes(top)) preloads.add(dotted);
    }
    return outline.isInert;
  }
  visit(entry.path);
  return [...preloads].filter((dotted): boolean => `${topNameOf(dotted)}.py` !== basename(entry.path));
}

/** Drops the files that only a comment or a string seemed to import, so that their faults are not the program's. */
export function modulesInUse(modules: readonly Module[], entry: SourceFile): Module[] {
  const used = new Set(modules.filter(({ file }): boolean => file === entry));
  for (const { outline } of used) {
    const names = new Set(
      outline.imports.flatMap(({ module, members }) => [...module.split('.'), ...members]),
    );
    for (const module of modules) {
      const [folderName = '', stem = ''] = module.file.path.replace(/\.py$/, '').split(sep).slice(-2);
      const isStarred = names.has('*') && names.has(folderName);
      if (isStarred || names.has(stem === '__init__' ? folderName : stem)) used.add(module);
    }
  }
  return [...used];
}
