import { basename } from 'node:path';
import { GRADED_STEM, type Problem } from '../../../model/problem.ts';
import { type Files, inexpressible, type Written } from '../../export/source.ts';

/** Kattis's names for the languages whose graders it can start as we do. */
const LANGUAGE_CODES: Readonly<Record<string, string>> = { c: 'c', cpp: 'cpp', python: 'python3' };

export function takesGraderIn(language: string): boolean {
  return language in LANGUAGE_CODES;
}

function layOutGrader(language: string, paths: readonly string[]): [string, Files[string]][] {
  // Kattis starts a Python program from main.py.
  const names = paths.map((path, index) =>
    language === 'python' && index === 0 ? 'main.py' : basename(path),
  );
  if (new Set(names).size < names.length)
    throw inexpressible('kattis', 'a main.py that does not start the grader');
  return paths.map((path, index) => [
    `include/${LANGUAGE_CODES[language]}/${names[index]}`,
    { kind: 'file', path },
  ]);
}

/** `languages` are those in which the package can be solved; none for a problem without graders. */
export function writeGraders({
  solutionExtras,
}: Problem): Written & { readonly languages: readonly string[] } {
  const all = Object.keys(solutionExtras);
  const [taken, omitted] = [all.filter(takesGraderIn), all.filter((language) => !takesGraderIn(language))];
  if (taken.length === 0 && omitted.length > 0)
    throw inexpressible('kattis', `a grader in ${omitted.join(' or ')}`);

  return {
    files: Object.fromEntries(
      taken.flatMap((language) => layOutGrader(language, solutionExtras[language] ?? [])),
    ),
    languages: taken.flatMap((language) => LANGUAGE_CODES[language] ?? []),
    notices: [
      ...(omitted.length > 0 ? [`The graders in ${omitted.join(' and ')} are not exported.`] : []),
      ...(taken.includes('python') ? [`A Python submission must be named ${GRADED_STEM}.py there.`] : []),
    ],
  };
}
