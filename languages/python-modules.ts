import { dirname, extname, isAbsolute, join } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import { type SourceFile, type Sources, takeBeside, textOf } from './sources.ts';

const FROM_IMPORT = /\bfrom[ \t]+([.\w\x80-\uffff]+)[ \t]+import[ \t]*(\([^)]{0,5000}\)|[^\n;#]*)/g;
const PLAIN_IMPORT = /(?:^|[;:])[ \t]*import[ \t]+([^\n;#]+)/gm;
const CALLED_IMPORT = /(?:__import__|import_module)\(\s*(?:name\s*=\s*)?['"]([.\w\x80-\uffff]+)['"]/g;
const STRING_LITERAL = /"([^"\n]{1,200})"|'([^'\n]{1,200})'/g;

export function isPythonFile({ path }: SourceFile): boolean {
  return /\.py3?$/i.test(path);
}

function namesIn(list: string): string[] {
  return list
    .replace(/#.*/g, '')
    .split(',')
    .flatMap((item): string[] => /[.\w\x80-\uffff*]+/.exec(item)?.slice(0, 1) ?? []);
}

/** Dotted names that the text may import, found without Python, so with some to spare. */
function mentionedModules(text: string): string[] {
  const joined = text.replace(/\\\r?\n/g, ' ');
  return [
    ...[...joined.matchAll(FROM_IMPORT)].flatMap(([, module = '', list = '']): string[] =>
      namesIn(list).map((name): string => (module.endsWith('.') ? module + name : `${module}.${name}`)),
    ),
    ...[...joined.matchAll(PLAIN_IMPORT)].flatMap(([, list = '']): string[] => namesIn(list)),
    ...[...joined.matchAll(CALLED_IMPORT)].map(([, name = '']): string => name),
  ];
}

function relativeLiteralsIn(text: string): string[] {
  return [...text.matchAll(STRING_LITERAL)]
    .map(([, double, single = '']): string => (double ?? single).replace(/^\/(?=\.\.)/, ''))
    .filter((literal): boolean => !isAbsolute(literal) && !literal.includes('\0'));
}

/** Every file on the way to a dotted name below `root`, as an import of it would run them. */
function takeModule(take: (name: string) => SourceFile | null, root: string, dotted: string): SourceFile[] {
  const found: (SourceFile | null)[] = [];
  let path = root;
  for (const part of dotted.split('.')) {
    if (part === '*' && found.at(-1) !== null) found.push(...takeStarred(take, path, found));
    path = join(path, part);
    found.push(take(`${path}.py`), take(join(path, '__init__.py')));
  }
  return found.filter((file) => file !== null);
}

/** `from package import *` imports the modules that `__all__` lists. */
function takeStarred(
  take: (name: string) => SourceFile | null,
  folder: string,
  found: (SourceFile | null)[],
): (SourceFile | null)[] {
  const init = found.at(-1);
  return relativeLiteralsIn(init ? textOf(init) : '').map((name) => take(join(folder, `${name}.py`)));
}

/**
 * Adds to `sources` the script's own modules, those on a path that it adds to `sys.path` by a relative literal,
 * and the data files that it names beside `__file__`. Returns the dotted names that its code mentions.
 */
export function takePythonModules(sources: Sources, entry: SourceFile): Set<string> {
  const mentioned = new Set<string>();
  const roots = new Set(['.']);
  const pending = new Set([entry, ...sources.given.filter(isPythonFile)]);
  for (const file of pending) {
    const text = textOf(file);
    const besideFile = (name: string): SourceFile | null => takeBeside(sources, file, name);
    const besideEntry = (name: string): SourceFile | null => takeBeside(sources, entry, name);
    const literals = text.includes('__file__') ? relativeLiteralsIn(text) : [];
    if (file === entry && text.includes('sys.path')) {
      const above = ['..', join('..', '..')];
      for (const root of [...above, ...literals, ...literals.map((literal) => join('..', literal))]) {
        if (tryStat(join(dirname(entry.path), root))?.isDirectory()) roots.add(root);
      }
    }
    for (const literal of literals) if (extname(literal) !== '') besideFile(literal);
    for (const dotted of mentionedModules(text)) {
      const level = dotted.length - dotted.replace(/^\.+/, '').length;
      const found =
        level > 0
          ? takeModule(besideFile, '../'.repeat(level - 1) || '.', dotted.slice(level))
          : [...roots].flatMap((root): SourceFile[] => takeModule(besideEntry, root, dotted));
      for (const module of found) pending.add(module);
      if (level === 0) mentioned.add(dotted);
    }
  }
  return mentioned;
}
