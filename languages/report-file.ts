import { tryStat } from '../cache/stamps.ts';
import { readContentHead } from '../model/content.ts';
import { OPENING_BYTES, REPORT_OPENINGS } from '../model/report-openings.ts';

/** How a terminal's text starts that was sent to a file. */
const TERMINAL_OPENING = /^.* on .*: [\d,]+ cases?\b.*, limits /;
const OPENINGS: readonly RegExp[] = [...Object.values(REPORT_OPENINGS), TERMINAL_OPENING];

/** A report quotes answers, so no program may read one. An earlier run may have given it any name. */
export function isReport(path: string): boolean {
  // Opening a pipe would wait for its writer.
  if (!tryStat(path)?.isFile()) return false;

  try {
    const head = new TextDecoder().decode(readContentHead({ kind: 'file', path }, OPENING_BYTES));
    return OPENINGS.some((opening): boolean => opening.test(head));
  } catch {
    // What we cannot read, a program cannot read either.
    return false;
  }
}
