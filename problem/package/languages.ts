import { readContentHead } from '../../model/content.ts';
import { lacksRareToolchain } from '../../model/installed.ts';
import { isSourceIn, type SourceLanguage } from '../../model/source-endings.ts';

/** The languages in which a package's programs are run, by Kattis's code. The quickest to build and run come first. */
const LANGUAGES: readonly { readonly codes: readonly string[]; readonly name: SourceLanguage }[] = [
  { codes: ['cpp'], name: 'cpp' },
  { codes: ['c'], name: 'c' },
  { codes: ['python3', 'python3numpy'], name: 'python' },
  { codes: ['java'], name: 'java' },
  { codes: ['rust'], name: 'rust' },
  { codes: ['go'], name: 'go' },
  { codes: ['javascript'], name: 'javascript' },
  { codes: ['typescript'], name: 'typescript' },
  { codes: ['kotlin'], name: 'kotlin' },
  { codes: ['bash'], name: 'shell' },
  { codes: ['pascal'], name: 'pascal' },
  { codes: ['ocaml'], name: 'ocaml' },
  { codes: ['csharp'], name: 'csharp' },
  { codes: ['php'], name: 'php' },
  { codes: ['ruby'], name: 'ruby' },
  { codes: ['haskell'], name: 'haskell' },
];

/** judgekit runs files with these endings when the user names them, but does not take them for programs in a package. */
const IGNORED_ENDING = /\.[cm][jt]s$/;

/** Turns Kattis's code for a language into its name in the language table, or null if it is not run. */
export function findLanguageName(code: string): string | null {
  return LANGUAGES.find(({ codes, name }) => codes.includes(code) && !lacksRareToolchain(name))?.name ?? null;
}

function isPython2(path: string): boolean {
  return (
    path.endsWith('.py') &&
    /^#!.*python2/.test(Buffer.from(readContentHead({ kind: 'file', path }, 128)).toString())
  );
}

/** Returns the index of a program's language in `LANGUAGES`, or -1 if that language is not run. */
export function rankLanguage(paths: readonly string[]): number {
  if (paths.some(isPython2)) return -1;
  return LANGUAGES.findIndex(
    ({ name }) =>
      paths.some((path) => isSourceIn(path, name) && !IGNORED_ENDING.test(path)) && !lacksRareToolchain(name),
  );
}

export function isRunnable(paths: readonly string[]): boolean {
  return rankLanguage(paths) !== -1;
}

export function noticeAllowedLanguages(codes: readonly string[]): string {
  return `The problem allows only ${codes.join(', ')}; other languages are judged too.`;
}

export function noticeUnrunnable(names: readonly string[]): string[] {
  return names.length > 0 ? [`Not run, being in other languages: ${names.join(', ')}.`] : [];
}
