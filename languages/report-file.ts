import { tryStat } from '../cache/stamps.ts';
import { readContentHead } from '../model/content.ts';

const HEAD_BYTES = 1024;
/** How judgekit's reports start: as JSON, JUnit XML, HTML, CSV, and a terminal's text that was sent to a file. */
const OPENINGS: readonly RegExp[] = [
  /^\{\s*"schema":\s*\d+,\s*"ok":/,
  /^<\?xml .*\n<testsuites>\n {2}<testsuite name=.* package=.* id="0"/,
  /^<!doctype html>\n.*\n.*content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-/,
  /^solution,verdict,(score,max_score|runs,seed),/,
  /^.* on .*: [\d,]+ cases?\b.*, limits /,
];

/** A report quotes answers, so no program may read one. An earlier run may have given it any name. */
export function isReport(path: string): boolean {
  // Opening a pipe would wait for its writer.
  if (!tryStat(path)?.isFile()) return false;

  try {
    const head = new TextDecoder().decode(readContentHead({ kind: 'file', path }, HEAD_BYTES));
    return OPENINGS.some((opening): boolean => opening.test(head));
  } catch {
    // What we cannot read, a program cannot read either.
    return false;
  }
}
