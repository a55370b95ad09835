import { readContentHead } from '../model/content.ts';
import type { Program } from '../model/program.ts';

export interface FileUse {
  readonly kind: 'freopen' | 'other' | 'none';
  /** The files that it seems to read and to write, where its text gives plain names. */
  readonly inputName: string | null;
  readonly outputName: string | null;
  /** Whether its text has a path in /tmp or /var/tmp. */
  readonly namesTemporaryFolder?: boolean;
}

export const NO_FILE_USE: FileUse = { kind: 'none', inputName: null, outputName: null };

const SCANNED_BYTES = 256 * 1024;
/** Comments, macros, and code that a condition may leave out. */
const MAYBE_UNUSED =
  /\/\/.*|\/\*[\s\S]*?(\*\/|$)|^[ \t]*#[ \t]*if[\s\S]{0,5000}?^[ \t]*#[ \t]*endif|^[ \t]*#.*/gm;
/** As in `if (fopen("in", "r")) freopen(…)`. */
const LOOKS_FIRST = /\bif\s*\(\s*fopen\b/;
const REOPENS = /\bfreopen\s*\(/;
const OPENS =
  /\b(f?open|[io]?fstream +\w+|File(Reader|Writer|InputStream|OutputStream)?) *[({] *["'](?!\/dev\/)|\btmpfile\(/;
const TEMPORARY_PATH = /(?:["'`\0=>]|>\s+)(?:\/var)?\/tmp(?![\w.-])|\b(?:P_tmpdir|tmpnam)\b/;
/** An executable names the library functions that it calls. */
const OPENING_SYMBOL = /\0(fopen|freopen|tmpfile)(64)?\0/;

/** The first group is the file's name, and the second its mode. */
const REOPENED = /\bfreopen\s*\([^";]*"([^"\n]*)"[^,;]*,\s*"(\w)[^"]*"\s*,\s*std(?:in|out)\b/g;
/** The same, after a group for the function or class. */
const OPENED =
  /\b(f?open|[io]fstream +\w+|File(?:Reader|Writer|InputStream|OutputStream)?|PrintWriter) *[({] *["']([^"'\n]+)["'](?: *, *["'](\w))?/g;
/** Where names are put together, as in `setIO("paint")` or `#define TASK "paint"`. */
const NAME_STEM = /(?:\bset_?io\s*\(|#\s*define\s+(?:task|name|file|problem)\w*)\s*"([\w-]+)"/i;

function findNames(text: string, code: string, kind: FileUse['kind']): FileUse {
  const opened =
    kind === 'freopen'
      ? [...code.matchAll(REOPENED)].map(([, name = '', mode]) => ({ name, writes: mode !== 'r' }))
      : [...code.matchAll(OPENED)].map(([, opener = '', name = '', mode = 'r']) => ({
          name,
          writes: mode !== 'r' || /^ofstream|Writer|Output/.test(opener),
        }));

  const findName = (writes: boolean): string | null => {
    const literal = opened.find((one) => one.writes === writes)?.name ?? '';
    const name = (literal.startsWith('.') ? (NAME_STEM.exec(text)?.[1] ?? '') : '') + literal;
    return /^\w[\w.-]*$/.test(name) ? name : null;
  };
  return { kind, inputName: findName(false), outputName: findName(true) };
}

function scanFile(path: string): FileUse {
  let text: string;
  try {
    text = Buffer.from(readContentHead({ kind: 'file', path }, SCANNED_BYTES)).toString('latin1');
  } catch {
    // It may have been moved since it was built.
    return NO_FILE_USE;
  }
  return { ...scanText(text), namesTemporaryFolder: TEMPORARY_PATH.test(text) };
}

function scanText(text: string): FileUse {
  if (text.includes('\0')) return OPENING_SYMBOL.test(text) ? { ...NO_FILE_USE, kind: 'other' } : NO_FILE_USE;

  const code = text.replace(MAYBE_UNUSED, '');
  if (LOOKS_FIRST.test(code)) return NO_FILE_USE;
  if (REOPENS.test(code)) return findNames(text, code, 'freopen');
  return OPENS.test(code) ? findNames(text, code, 'other') : NO_FILE_USE;
}

/** How a program seems to open files. A call that fails prints nothing, so only the program's text can tell. It is a guess. */
export function guessFileUse({ sourcePaths }: Program): FileUse {
  const uses = sourcePaths.map(scanFile);
  return {
    ...(uses.find(({ kind }) => kind !== 'none') ?? NO_FILE_USE),
    namesTemporaryFolder: uses.some(({ namesTemporaryFolder }) => namesTemporaryFolder),
  };
}

/** A sentence that offers `--files`, with the program's own names where they are known. */
export function offerFiles({ inputName, outputName }: FileUse): string {
  const names = (inputName ?? outputName) === null ? 'IN,OUT' : `${inputName ?? '-'},${outputName ?? '-'}`;
  return `If the problem uses files, add --files ${names}.`;
}
