import { resolve } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';

const PATH_OPTION = /^(-I|-L|-isystem|-iquote|-idirafter|-include|-imacros)(.*)$/s;

export interface NativeFlags {
  /** With every path made absolute, as the compiler starts in the program's folder. */
  readonly words: readonly string[];
  readonly includeFolders: readonly string[];
  /** Those of them that the user opened to the compiler. */
  readonly searchedFolders: readonly string[];
  readonly libraryFolders: readonly string[];
  /** More sources, objects and libraries. */
  readonly inputPaths: readonly string[];
}

export function readNativeFlags(flags: readonly string[]): NativeFlags {
  const words: string[] = [];
  const includeFolders: string[] = [];
  const libraryFolders: string[] = [];
  const inputPaths: string[] = [];

  for (let index = 0; index < flags.length; index++) {
    const flag = flags[index] ?? '';
    const [, option, attached] = PATH_OPTION.exec(flag) ?? [];
    if (option === undefined) {
      const isFile = !flag.startsWith('-') && tryStat(flag)?.isFile();
      if (isFile) inputPaths.push(resolve(flag));
      words.push(isFile ? resolve(flag) : flag);
      continue;
    }

    const value = attached || (flags[++index] ?? '');
    const namesFile = option === '-include' || option === '-imacros';
    const path = namesFile && tryStat(value) === null ? value : resolve(value);
    if (!namesFile) (option === '-L' ? libraryFolders : includeFolders).push(path);
    words.push(option, path);
  }
  return { words, includeFolders, searchedFolders: includeFolders, libraryFolders, inputPaths };
}
