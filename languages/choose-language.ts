import type { Language } from '../model/language.ts';
import { detectFormat } from './executable-format.ts';
import { detectFolderLanguage } from './folder-language.ts';
import type { BuildContext, PathSource } from './job.ts';
import { areRelated, detectLanguage, findLanguage } from './languages.ts';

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
