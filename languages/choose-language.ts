import { relative } from 'node:path';
import { NotAProgramError } from '../model/error.ts';
import { needsMissingRareToolchain } from '../model/installed.ts';
import type { Language } from '../model/language.ts';
import { detectFormat } from './executable-format.ts';
import type { BuildContext, PathSource } from './job.ts';
import { areRelated, detectLanguage, findLanguage } from './languages.ts';
import { listFilesBelow } from './walk.ts';

/**
 * The language of a folder's main file, or else of most of its files. Shell counts little, as a folder often has a
 * script beside its program.
 */
function detectFolderLanguage({ languages, name }: BuildContext, folder: string): Language {
  const { paths } = listFilesBelow(folder);
  const rows = paths.flatMap((path) => detectLanguage(languages, path) ?? []);
  const mainRows = paths
    .filter((path) => /^(__main__|main)\.[^.]+$/i.test(relative(folder, path)))
    .map((path) => detectLanguage(languages, path));

  function weigh(row: Language): number {
    const count = rows.filter((other): boolean => other === row).length;
    if (row.name === 'shell') return 0;
    if (row.habits === undefined)
      return (row.name === 'c' ? 0.5 : count) + (mainRows.includes(row) ? rows.length : 0);

    // Beside another language, files in a rarer one are taken for helpers. Only a main file outweighs a shell script.
    const hasMain = paths.some(
      (path) =>
        /[\\/]main\.\w+$/i.test(path) &&
        detectLanguage(languages, path) === row &&
        !needsMissingRareToolchain(path),
    );
    return hasMain ? 0.25 : -1 / count;
  }

  const [language] = [...new Set(rows)].sort((left, right): number => weigh(right) - weigh(left));
  if (language !== undefined) return language;
  throw new NotAProgramError(
    `${name} holds no source file in a known language, and no run script.`,
    'Name a program.',
  );
}

/** Null for an executable, or a script that only its `#!` line explains. */
export function chooseLanguage(
  context: BuildContext,
  source: PathSource,
  isFolder: boolean,
): Language | null {
  const { languages, settings } = context;
  if (source.language !== undefined) return findLanguage(languages, source.language);
  const own = isFolder ? detectFolderLanguage(context, source.path) : detectLanguage(languages, source.path);
  if (settings.language === undefined) return own;
  const asked = findLanguage(languages, settings.language);
  if (own === null) return detectFormat(source.path).kind === 'binary' ? null : asked;
  return areRelated(own, asked) || asked.like === own.name ? asked : own;
}
