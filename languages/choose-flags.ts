import type { Language } from '../model/language.ts';
import type { BuildContext } from './job.ts';
import { areRelated, detectLanguage } from './languages.ts';
import { splitWords } from './words.ts';

/** The user's flags, unless they were written for another kind of compiler. */
function readUserFlags({ settings, languages }: BuildContext, language: Language): string[] {
  const owner = detectLanguage(languages, settings.flagsOwnerPath ?? '');
  const ownerCompiles =
    owner !== null &&
    !['python', 'node'].includes(owner.family) &&
    owner.name !== 'shell' &&
    owner.habits?.syntaxCheck === undefined;
  if (ownerCompiles && !areRelated(owner, language)) return [];
  return splitWords(settings.compileFlags ?? '', '--compile-flags');
}

/** A problem's flags serve C and C++ alike, so a standard is given only to the language that it names. */
function readProblemFlags({ settings }: BuildContext, { name, like }: Language): string[] {
  const row = like ?? name;
  if (row !== 'c' && row !== 'cpp') return [];
  return (settings.problemFlags ?? []).filter(
    (flag): boolean => !flag.startsWith('-std=') || flag.includes('++') === (row === 'cpp'),
  );
}

/** The row's flags, then the problem's, the user's and our own. */
export function chooseFlags(context: BuildContext, language: Language): string[] {
  return [
    ...language.flags,
    ...readProblemFlags(context, language),
    ...readUserFlags(context, language),
    ...(context.settings.moreFlags ?? []),
  ];
}
