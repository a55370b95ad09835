// A build takes only one language from a folder, and passes over the sources of any other.
import { relative, sep } from 'node:path';
import { NotAProgramError } from '../model/error.ts';
import { needsMissingRareToolchain } from '../model/installed.ts';
import type { Language } from '../model/language.ts';
import { listChoices } from '../model/suggest.ts';
import type { BuildContext } from './job.ts';
import { areRelated, detectLanguage, isInUnknownLanguage } from './languages.ts';
import { hasSolutionName } from './solution-names.ts';
import { isInstalled, listFilesBelow } from './walk.ts';

interface FolderSource {
  /** From the folder, with `/` between its parts. */
  readonly name: string;
  /** Null for one that has no row, such as Swift. */
  readonly language: Language | null;
}

const TOP_MAIN = /^(__main__|main)\.[^./]+$/i;
const ANY_MAIN = /(^|\/)main\.\w+$/i;

function listSources({ languages }: BuildContext, folder: string): FolderSource[] {
  return listFilesBelow(folder).paths.flatMap((path): FolderSource[] => {
    const language = detectLanguage(languages, path);
    const name = relative(folder, path).replaceAll(sep, '/');
    return language !== null || isInUnknownLanguage(path) ? [{ name, language }] : [];
  });
}

function isShell({ language }: FolderSource): boolean {
  return language?.name === 'shell';
}

function isHelperScript(source: FolderSource): boolean {
  return isShell(source) && (source.name.includes('/') || !hasSolutionName(source.name));
}

/** Beside sources at the top or in `src`, a main file elsewhere is more likely a tool's. */
function listMains(sources: readonly FolderSource[]): FolderSource[] {
  const programs = sources.filter((source): boolean => !isShell(source));
  const topMains = programs.filter(({ name }): boolean => TOP_MAIN.test(name));
  if (topMains.length > 0) return topMains;

  const central = programs.filter(({ name }): boolean => !name.includes('/') || name.startsWith('src/'));
  return (central.length > 0 ? central : programs).filter(({ name }): boolean => ANY_MAIN.test(name));
}

/** Leaves out the sources of other languages, and refuses to guess. A wrong sol.cpp must not pass on a right brute.py. */
function keepOwnLanguage({ name }: BuildContext, all: readonly FolderSource[]): readonly FolderSource[] {
  const sources = all.filter(({ name }): boolean => !isInstalled(name));
  const mains = listMains(sources);
  const starts = mains.length > 0 ? mains : sources.filter((source) => !isHelperScript(source));
  const first = starts[0]?.language;
  if (first === undefined) return all;

  const isKin = ({ language }: FolderSource): boolean =>
    language === first || (language !== null && first !== null && areRelated(language, first));
  // Of main.ts and main.js, one may be an old build of the other.
  const isClear = mains.length > 0 ? mains.every(({ language }) => language === first) : starts.every(isKin);
  if (isClear) return sources.filter(isKin);

  const rename = mains.length > 1 ? 'keep only one file called main' : 'call the file that starts it main';
  throw new NotAProgramError(
    `${name} holds programs in several languages: ${listChoices(starts.map(({ name }) => name))}.`,
    `Name the source. If the folder is one program, ${rename}, or add a run script.`,
  );
}

/** A main file outweighs any count of files. Shell counts little, as a folder often has a script beside its program. */
function weigh(language: Language, sources: readonly FolderSource[]): number {
  const own = sources.filter((source): boolean => source.language === language);
  if (language.name === 'shell') return 0;
  if (language.habits === undefined) {
    const hasMain = own.some(({ name }): boolean => TOP_MAIN.test(name));
    return (language.name === 'c' ? 0.5 : own.length) + (hasMain ? sources.length : 0);
  }

  // Beside another language, files in a rarer one are taken for helpers. Only a main file outweighs a shell script.
  const hasMain = own.some(({ name }): boolean => ANY_MAIN.test(name) && !needsMissingRareToolchain(name));
  return hasMain ? 0.25 : -1 / own.length;
}

export function detectFolderLanguage(context: BuildContext, folder: string): Language {
  const all = listSources(context, folder);
  const sources = context.settings.guessesStart ? all : keepOwnLanguage(context, all);
  const [language] = [...new Set(sources.flatMap(({ language }) => language ?? []))].sort(
    (left, right): number => weigh(right, sources) - weigh(left, sources),
  );
  if (language !== undefined) return language;

  throw new NotAProgramError(
    `${context.name} holds no program in a known language, and no run script.`,
    'Name a program.',
  );
}
