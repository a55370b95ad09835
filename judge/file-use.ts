import { readContentHead } from '../model/content.ts';
import type { Program } from '../model/program.ts';

export type FileUse = 'freopen' | 'other' | 'none';

const SCANNED_BYTES = 256 * 1024;
/** Comments, macros, and code that a condition may leave out. */
const MAYBE_UNUSED =
  /\/\/.*|\/\*[\s\S]*?(\*\/|$)|^[ \t]*#[ \t]*if[\s\S]{0,5000}?^[ \t]*#[ \t]*endif|^[ \t]*#.*/gm;
/** As in `if (fopen("in", "r")) freopen(…)`. */
const LOOKS_FIRST = /\bif\s*\(\s*fopen\b/;
const REOPENS = /\bfreopen\s*\(/;
const OPENS =
  /\b(f?open|[io]?fstream +\w+|File(Reader|Writer|InputStream|OutputStream)?) *[({] *["'](?!\/dev\/)|\btmpfile\(/;
/** An executable names the library functions that it calls. */
const OPENING_SYMBOL = /\0(fopen|freopen|tmpfile)(64)?\0/;

function scanFile(path: string): FileUse {
  let text: string;
  try {
    text = Buffer.from(readContentHead({ kind: 'file', path }, SCANNED_BYTES)).toString('latin1');
  } catch {
    // It may have been moved since it was built.
    return 'none';
  }
  if (text.includes('\0')) return OPENING_SYMBOL.test(text) ? 'other' : 'none';
  const code = text.replace(MAYBE_UNUSED, '');
  if (LOOKS_FIRST.test(code)) return 'none';
  if (REOPENS.test(code)) return 'freopen';
  return OPENS.test(code) ? 'other' : 'none';
}

/** How a program seems to open files. A call that fails prints nothing, so only the program's text can tell. It is for hints alone. */
export function guessFileUse({ sourcePaths }: Program): FileUse {
  return sourcePaths.map(scanFile).find((use) => use !== 'none') ?? 'none';
}
