import { basename, extname } from 'node:path';
import { NotAProgramError, UserError } from '../model/error.ts';
import { needsMissingRareToolchain } from '../model/installed.ts';
import type { Language } from '../model/language.ts';
import { displayPath } from '../model/locations.ts';
import { GRADED_STEM } from '../model/problem.ts';
import type { BuildContext, PathSource } from './job.ts';
import { detectLanguage } from './languages.ts';
import { listFilesBelow } from './walk.ts';

/** The files that a problem adds to a program, and how the two are joined. */
export interface Extras {
  readonly paths: readonly string[];
  /** The file to start from, where that is the grader's. */
  readonly entryPoint?: string;
  /** A second name for the program's file, by which the grader imports it. */
  readonly alias?: string;
}

/** These compile all their files together, and find the entry themselves. */
const LINKING_FAMILIES: readonly Language['family'][] = ['native', 'java', 'kotlin', 'go'];

/** A command or an executable is past building, so it would be judged without the package's grader. */
export function requireNoGrader({ settings, languages, name }: BuildContext): void {
  if (settings.role === 'tool') return;
  const grader = Object.values(settings.extrasByLanguage ?? {})
    .flatMap((paths) => paths.flatMap((path): string[] => listFilesBelow(path).paths))
    .find((path): boolean => detectLanguage(languages, path) !== null && !needsMissingRareToolchain(path));
  if (grader === undefined) return;
  throw new UserError(
    `This problem builds ${displayPath(grader)} into each solution, which cannot be done for ${name}.`,
    "Name the solution's source file, in place of a command or an executable.",
  );
}

export function chooseExtras(
  { settings, name }: BuildContext,
  source: PathSource,
  language: Language,
): Extras {
  const extras = settings.extrasByLanguage ?? {};
  const paths = extras[language.name] ?? extras[language.like ?? language.name] ?? extras.default ?? [];
  if (!settings.hasGraders) return { paths };

  const [first] = paths;
  if (first === undefined && settings.role === 'solution')
    throw new NotAProgramError(
      `${name} is in ${language.title}, for which this problem has no grader.`,
      `Write it in ${Object.keys(extras).join(' or ')}, or add a grader to the problem (in judgekit.yaml, under "grader").`,
    );
  if (first === undefined || LINKING_FAMILIES.includes(language.family)) return { paths };

  return { paths, entryPoint: basename(first), alias: GRADED_STEM + extname(source.path).toLowerCase() };
}
