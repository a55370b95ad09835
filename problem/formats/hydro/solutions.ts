import { posix } from 'node:path';
import type { Problem } from '../../../model/problem.ts';
import { type ExportSource, type Files, numbered } from '../../export/source.ts';
import type { PackageFolder } from '../../package/folder.ts';
import { isRunnable, noticeUnrunnable } from '../../package/languages.ts';

// Hydro submits the files of std/ as model solutions when it imports a problem.

const MOST_SUBMITTED = 5;
/** Hydro takes what follows a file's first dot for the key of its language. */
const LANGUAGE_KEYS: Readonly<Record<string, string>> = { c: 'c', cpp: 'cc', python: 'py', javascript: 'js' };

export function readModelSolutions(outer: PackageFolder): Pick<Problem, 'solutions' | 'notices'> {
  const entries = outer.list('std').filter(({ isFolder }) => !isFolder);
  const runnable = entries.filter(({ path }) => isRunnable([path]));

  return {
    solutions: runnable.map(({ name, path }) => ({
      name: `std/${name}`,
      source: { kind: 'path', path },
      expectations: [{ cases: null, permitted: ['AC'], required: [] }],
      extraGroups: [],
    })),
    notices: noticeUnrunnable(
      entries.filter((entry) => !runnable.includes(entry)).map(({ name }) => `std/${name}`),
    ),
  };
}

/** Of the accepted solutions, Hydro can submit those that are one file. */
export function writeModelSolutions({ solutions }: ExportSource): Files {
  const submittable = solutions.flatMap(({ name, program: { language, entry, files } }) => {
    const [key, content] = [LANGUAGE_KEYS[language], files[entry]];
    const isLoneScript = Object.keys(files).length === 1 && !entry.endsWith('.mjs');
    return isLoneScript && key && content ? { name: posix.parse(name).name, key, content } : [];
  });

  return Object.fromEntries(
    numbered(submittable.slice(0, MOST_SUBMITTED)).map(([stem, { key, content }]) => [
      `std/${stem}.${key}`,
      content,
    ]),
  );
}
