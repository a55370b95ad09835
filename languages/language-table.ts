import { join } from 'node:path';
import envPaths from 'env-paths';
import { hashParts } from '../cache/hash.ts';
import { tryStat } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import { listEntries } from '../execution/real-paths.ts';
import type { Language } from '../model/language.ts';
import { readTextFile } from '../model/text-file.ts';
import { BUILT_IN_LANGUAGES } from './languages.ts';

const FILE_NAME = 'languages.yaml';
const ANY_SPELLING = /^languages\.ya?ml$/i;

/** The user's file, or where it would be. */
export function languageFilePath(): string {
  const { XDG_CONFIG_HOME } = process.env;
  const folder = XDG_CONFIG_HOME
    ? join(XDG_CONFIG_HOME, 'judgekit')
    : envPaths('judgekit', { suffix: '' }).config;

  const names = listEntries(folder).map(({ name }): string => name);
  const spelling = names.includes(FILE_NAME) ? FILE_NAME : names.find((name) => ANY_SPELLING.test(name));
  return join(folder, spelling ?? FILE_NAME);
}

/** The built-in rows with the user's file laid over them. The result is cached, as the parsers are slow to load. */
export async function loadLanguages(cache: Cache): Promise<readonly Language[]> {
  const path = languageFilePath();
  if (tryStat(path) === null) return BUILT_IN_LANGUAGES;
  const text = readTextFile(path);
  const key = hashParts(path, text, JSON.stringify(BUILT_IN_LANGUAGES));
  const known = cache.readNote<Language[]>('languages', key);
  if (known !== null) return known;
  const { parseLanguageFile } = await import('./language-file.ts');
  const languages = parseLanguageFile(text, path);
  cache.writeNote('languages', key, languages);
  return languages;
}
