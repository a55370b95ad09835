import { basename } from 'node:path';
import { GRADED_STEM } from '../../../model/problem.ts';
import { type ExportSource, type Files, inexpressible, type Written } from '../../export/source.ts';
import { isDraft } from './write-version.ts';

/** Kattis's names for the languages whose graders it can start as we do. */
const LANGUAGE_CODES: Readonly<Record<string, string>> = { c: 'c', cpp: 'cpp', python: 'python3' };

export function takesGraderIn(language: string): boolean {
  return language in LANGUAGE_CODES;
}

function layOutGrader(
  source: ExportSource,
  language: string,
  paths: readonly string[],
): [string, Files[string]][] {
  const pythonEntry = isDraft(source) ? 'main.py' : '__main__.py';
  const names = paths.map((path, index) =>
    language === 'python' && index === 0 ? pythonEntry : basename(path),
  );
  if (new Set(names).size < names.length)
    throw inexpressible(source.format, `a ${pythonEntry} that does not start the grader`);
  return paths.map((path, index) => [
    `include/${LANGUAGE_CODES[language]}/${names[index]}`,
    { kind: 'file', path },
  ]);
}

/** `languages` are those in which the package can be solved; none for a problem without graders. */
export function writeGraders(source: ExportSource): Written & { readonly languages: readonly string[] } {
  const { solutionExtras } = source.problem;
  const all = Object.keys(solutionExtras);
  const [taken, omitted] = [all.filter(takesGraderIn), all.filter((language) => !takesGraderIn(language))];
  if (taken.length === 0 && omitted.length > 0)
    throw inexpressible(source.format, `a grader in ${omitted.join(' or ')}`);

  return {
    files: Object.fromEntries(
      taken.flatMap((language) => layOutGrader(source, language, solutionExtras[language] ?? [])),
    ),
    languages: taken.flatMap((language) => LANGUAGE_CODES[language] ?? []),
    notices: [
      ...(omitted.length > 0 ? [`The graders in ${omitted.join(' and ')} are not exported.`] : []),
      ...(taken.includes('python') ? [`A Python submission must be named ${GRADED_STEM}.py there.`] : []),
    ],
  };
}
