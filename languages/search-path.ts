import { basename, delimiter, resolve } from 'node:path';
import { UserError } from '../model/error.ts';
import { findAllOnPath, isStoreAlias } from '../model/installed.ts';
import type { Language } from '../model/language.ts';
import { adviseInstalling } from './install-advice.ts';
import type { Runtime } from './job.ts';
import { languageFilePath } from './language-table.ts';
import { resolveLinks } from './paths.ts';

export function findOnPath(name: string): string | null {
  const [path = null] = findAllOnPath(name);
  return path;
}

/** A row's compiler or interpreter. A compiler cache in front of it is passed over, as it could not write. */
export function findProgram({ title, programs }: Pick<Language, 'title' | 'programs'>): string {
  let storeAlias: string | undefined;
  for (const name of programs) {
    for (const path of findAllOnPath(name)) {
      if (isStoreAlias(path)) storeAlias ??= path;
      else if (!/^s?ccache/.test(basename(resolveLinks(path)))) return path;
    }
  }
  if (storeAlias !== undefined) return storeAlias;

  const advice = adviseInstalling(programs[0] ?? '') ?? 'Install it and put it on PATH.';
  throw new UserError(
    `${title} needs ${programs.join(' or ')}, which was not found.`,
    `${advice}\nOr name another program in ${languageFilePath()}.`,
  );
}

/** The program behind the first word of a row's command. Null if the build makes it. */
export function findCommandProgram(language: Language, word: string): string | null {
  if (word === '{program}') return findProgram(language);
  return word.includes('{') ? null : findProgram({ title: language.title, programs: [word] });
}

/** Those of the user's variables that hold lists of paths, with the paths made absolute and readable. */
export function passPathVariables(...names: readonly string[]): Runtime {
  const lists = names.flatMap((name): [string, string[]][] => {
    const paths = process.env[name]?.split(delimiter).filter(Boolean) ?? [];
    return paths.length === 0 ? [] : [[name, paths.map((path): string => resolve(path))]];
  });
  return {
    readablePaths: lists.flatMap(([, paths]): string[] => paths),
    environment: Object.fromEntries(lists.map(([name, paths]) => [name, paths.join(delimiter)])),
  };
}

/** PATH with these folders first. */
export function prependToPath(...folders: readonly string[]): string {
  return [...folders, process.env.PATH ?? ''].join(delimiter);
}
