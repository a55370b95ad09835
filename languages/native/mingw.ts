import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname, isAbsolute, join, normalize, parse, relative, resolve, sep } from 'node:path';
import { memoize } from '../../cache/memoize.ts';
import { listEntries } from '../../execution/real-paths.ts';
import { isAscii } from '../../model/locations.ts';
import type { BuildDirectory, CompilerResult } from '../compile.ts';
import type { ProgramParts, SourceFile, Sources } from '../job.ts';
import { toArgument } from '../sources.ts';
import { listFilesBelow } from '../walk.ts';

// MinGW's programs take and print paths in the system's code page, which may lack their letters and is seldom UTF-8.

/**
 * Without the first, printf does not know `long double`. Without the second, a validator that uses testlib demands
 * CRLF, while every input has LF.
 */
export const MINGW_FLAGS: readonly string[] = ['-D__USE_MINGW_ANSI_STDIO=1', '-DFOR_LINUX'];

const INCLUDE_OPTIONS: readonly string[] = ['-I', '-iquote', '-isystem', '-idirafter'];
const HEADER_ENDING = /\.(h|hh|hpp|hxx|inc|inl|tcc|c|cc|cpp)$|[\\/]\w+$/i;

/** A build directory whose compiler is given paths in ASCII wherever there are such. */
export interface MingwDirectory extends BuildDirectory {
  /** The files that a path in the compiler's list of dependencies may stand for. */
  readonly findListed: (path: string) => string[];
}

/** A name that came back garbled stands for each name outside ASCII in its folder. To watch too many is safe. */
export function expandGarbledPath(folder: string, path: string): string[] {
  if (isAscii(path) || existsSync(resolve(folder, path))) return [path];

  const { root } = parse(path);
  const listChoices = (parent: string, name: string): string[] =>
    isAscii(name)
      ? [name]
      : listEntries(resolve(folder, parent)).flatMap((entry) => (isAscii(entry.name) ? [] : [entry.name]));
  const found = path
    .slice(root.length)
    .split(sep)
    .reduce(
      (parents, name) =>
        parents.flatMap((parent) => listChoices(parent, name).map((one) => join(parent, one))),
      [root],
    )
    .filter((choice): boolean => existsSync(resolve(folder, choice)));
  return found.length > 0 ? found : [path];
}

function copyHeaders(from: string, to: string): void {
  for (const path of listFilesBelow(from).paths.filter((one): boolean => HEADER_ENDING.test(one))) {
    const copyPath = join(to, relative(from, path));
    mkdirSync(dirname(copyPath), { recursive: true });
    copyFileSync(path, copyPath);
  }
}

/**
 * The compiler starts in the program's folder, whose own name then does not matter. A unit or an include folder that
 * has no ASCII path from there is copied, and what the compiler says of the copy is told of the original.
 */
export function adaptToMingw(
  directory: BuildDirectory,
  sources: Sources,
  units: readonly SourceFile[],
): MingwDirectory {
  const copyPaths = new Map<string, string>();
  function copyOnce(original: string, name: string, write: (path: string) => void): string {
    return memoize(copyPaths, original, (): string => {
      const path = join(directory.folder, `copy-${copyPaths.size}`, name);
      mkdirSync(dirname(path));
      write(path);
      return path;
    });
  }

  function respell(word: string, option = ''): string[] {
    if (isAscii(word)) return [word];

    const unit = units.find((one): boolean => toArgument(sources, one) === word);
    if (unit !== undefined) {
      const path = copyOnce(word, `source${extname(word)}`, (to): void => writeFileSync(to, unit.bytes));
      return ['-iquote', dirname(word), path];
    }
    if (!isAbsolute(word)) return [word];

    const fromFolder = relative(sources.folder, word) || '.';
    if (isAscii(fromFolder)) return [fromFolder];
    // The original stays first, as the code page may have its letters.
    return INCLUDE_OPTIONS.includes(option)
      ? [word, option, copyOnce(word, 'headers', (to): void => copyHeaders(word, to))]
      : [word];
  }

  const restoreNames = (text: string): string =>
    [...copyPaths].reduce((restored, [original, path]) => restored.replaceAll(path, () => original), text);

  async function call(
    start: BuildDirectory['run'],
    { words: [compiler = '', ...args], environment, ...parts }: ProgramParts,
  ): Promise<CompilerResult> {
    const { folder } = directory;
    const result = await start({
      ...parts,
      words: [compiler, ...args.flatMap((word, index) => respell(word, args[index - 1]))],
      environment: { ...environment, TMPDIR: folder, TMP: folder, TEMP: folder },
    });
    return { ...result, diagnostics: result.diagnostics && restoreNames(result.diagnostics) };
  }

  return {
    ...directory,
    run: (parts) => call(directory.run, parts),
    scan: (parts) => call(directory.scan, parts),
    findListed: (path) => expandGarbledPath(sources.folder, normalize(restoreNames(normalize(path)))),
  };
}
