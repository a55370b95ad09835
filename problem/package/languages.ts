import { extname } from 'node:path';
import { readContentHead } from '../../model/content.ts';

/** The languages of known solutions that are run, by Kattis's code, with the quickest to build and run first. */
const LANGUAGES: readonly {
  readonly codes: readonly string[];
  readonly row: string;
  readonly extensions: readonly string[];
}[] = [
  { codes: ['cpp'], row: 'cpp', extensions: ['.cc', '.cpp', '.cxx', '.c++', '.C'] },
  { codes: ['c'], row: 'c', extensions: ['.c'] },
  { codes: ['python3', 'python3numpy'], row: 'python', extensions: ['.py', '.py3'] },
  { codes: ['java'], row: 'java', extensions: ['.java'] },
  { codes: ['rust'], row: 'rust', extensions: ['.rs'] },
  { codes: ['go'], row: 'go', extensions: ['.go'] },
  { codes: ['javascript'], row: 'javascript', extensions: ['.js'] },
  { codes: ['typescript'], row: 'typescript', extensions: ['.ts'] },
  { codes: ['kotlin'], row: 'kotlin', extensions: ['.kt'] },
  { codes: ['bash'], row: 'shell', extensions: ['.sh'] },
];

/** The row of the language table for Kattis's code; null for a language that is not run. */
export function languageRowOf(code: string): string | null {
  return LANGUAGES.find(({ codes }) => codes.includes(code))?.row ?? null;
}

function isPython2(path: string): boolean {
  return (
    path.endsWith('.py') &&
    /^#!.*python2/.test(Buffer.from(readContentHead({ kind: 'file', path }, 128)).toString())
  );
}

/** The place of a program's language in the order above; -1 for a language that is not run. */
export function languageRank(paths: readonly string[]): number {
  if (paths.some(isPython2)) return -1;
  return LANGUAGES.findIndex(({ extensions }) => paths.some((path) => extensions.includes(extname(path))));
}

export function isRunnable(paths: readonly string[]): boolean {
  return languageRank(paths) !== -1;
}

export function noticeUnrunnable(names: readonly string[]): string[] {
  return names.length > 0 ? [`Not run, being in other languages: ${names.join(', ')}.`] : [];
}
