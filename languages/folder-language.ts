// A build takes only one language from a folder, and passes over the sources of any other.
import { join, relative, sep } from 'node:path';
import { NotAProgramError } from '../model/error.ts';
import { needsMissingRareToolchain } from '../model/installed.ts';
import type { Language } from '../model/language.ts';
import { listChoices } from '../model/suggest.ts';
import type { BuildContext, PathSource } from './job.ts';
import { areRelated, detectLanguage } from './languages.ts';
import { hasSolutionName } from './solution-names.ts';
import { listFilesBelow } from './walk.ts';

interface FolderSource {
  /** From the folder. */
  readonly name: string;
  readonly path: string;
  readonly language: Language;
}

const TOP_MAIN = /^(__main__|main)\.[^./\\]+$/i;
const ANY_MAIN = /(^|[\\/])main\.\w+$/i;

/** A main file outweighs any count of files. Shell counts little, as a folder often has a script beside its program. */
function weigh(language: Language, sources: readonly FolderSource[]): number {
  const own = sources.filter((source): boolean => source.language === language);
  if (language.name === 'shell') return 0;
  if (language.habits === undefined) {
    const hasMain = own.some(({ name }): boolean => TOP_MAIN.test(name));
    return (language.name === 'c' ? 0.5 : own.length) + (hasMain ? sources.length : 0);
  }

  // Beside another language, files in a rarer one are taken for helpers. Only a main file outweighs a shell script.
  const hasMain = own.some(({ name, path }) => ANY_MAIN.test(name) && !needsMissingRareToolchain(path));
  return hasMain ? 0.25 : -1 / own.length;
}

/** The sources at which the user may mean the program to start. */
function listStarts({ settings }: BuildContext, sources: readonly FolderSource[]): readonly FolderSource[] {
  const mains = sources.filter(({ name }): boolean => TOP_MAIN.test(name));
  if (mains.length > 0) return mains;

  // A name such as brute.py rules out a solution, but may well be a reference's or a generator's.
  const usable = sources.filter(({ path }): boolean => !needsMissingRareToolchain(path));
  const likely = usable.filter(({ path, language }): boolean =>
    settings.role === 'solution' ? hasSolutionName(path) : language.name !== 'shell',
  );
  const starts = likely.length > 0 ? likely : usable;

  // Deeper sources are libraries, such as those in node_modules.
  const measureDepth = ({ name }: FolderSource): number => name.split(sep).length;
  const leastDepth = Math.min(...starts.map(measureDepth));
  return starts.filter((source): boolean => measureDepth(source) === leastDepth);
}

/** Without this, a folder with a wrong sol.cpp and a right brute.py could pass. */
function refuseDoubt(context: BuildContext, sources: readonly FolderSource[], chosen: Language): void {
  const starts = listStarts(context, sources);
  if (starts.every(({ language }): boolean => areRelated(language, chosen))) return;

  const rivals = sources.filter((source): boolean => starts.includes(source) || source.language === chosen);
  const hasMain = rivals.some(({ name }): boolean => ANY_MAIN.test(name));
  const eachOne =
    context.settings.role === 'solution' ? `, or write ${join(context.name, '*')} to test each` : '';
  throw new NotAProgramError(
    `${context.name} holds programs in several languages: ${listChoices(rivals.map(({ name }) => name))}.`,
    `Name the source${eachOne}. If the folder is one program, ${hasMain ? 'start it from a script called run' : 'call the file that starts it main'}.`,
  );
}

/** The language of a folder's main file, or else of most of its files. */
export function detectFolderLanguage(context: BuildContext, folder: PathSource): Language {
  const sources = listFilesBelow(folder.path).paths.flatMap((path): FolderSource[] => {
    const language = detectLanguage(context.languages, path);
    return language === null ? [] : [{ name: relative(folder.path, path), path, language }];
  });
  const [chosen] = [...new Set(sources.map(({ language }): Language => language))].sort(
    (left, right): number => weigh(right, sources) - weigh(left, sources),
  );
  if (chosen === undefined)
    throw new NotAProgramError(
      `${context.name} holds no source file in a known language, and no run script.`,
      'Name a program.',
    );

  if (folder.isNamedByUser) refuseDoubt(context, sources, chosen);
  return chosen;
}
