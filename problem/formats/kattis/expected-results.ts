import { MEBIBYTE } from '../../../model/limits.ts';
import type { Verdict } from '../../../model/result.ts';
import { readSourceHead } from '../../../model/text-file.ts';

const COMMENT = /@EXPECTED_RESULTS@: *([\w-]+(?: *, *[\w-]+)*)/i;

/** DOMjudge's names for verdicts, and the format's. DOMjudge has no verdict for too much memory. */
const VERDICTS_BY_NAME: Readonly<Record<string, readonly Verdict[]>> = {
  CORRECT: ['AC'],
  ACCEPTED: ['AC'],
  'WRONG-ANSWER': ['WA'],
  'NO-OUTPUT': ['WA'],
  TIMELIMIT: ['TLE'],
  'TIME-LIMIT-EXCEEDED': ['TLE'],
  'RUN-ERROR': ['RE', 'MLE'],
  'RUN-TIME-ERROR': ['RE', 'MLE'],
  'OUTPUT-LIMIT': ['OLE'],
  'COMPILER-ERROR': ['CE'],
};

/** In these folders the folder's own rule stands, as in BAPCtools. */
const DECISIVE_FOLDERS = ['accepted', 'wrong_answer', 'time_limit_exceeded', 'run_time_error'];

export interface ExpectedResults {
  readonly verdicts: readonly Verdict[];
  /** The words that name no verdict, such as `CHECK-MANUALLY`. */
  readonly unknownNames: readonly string[];
}

/** Reads the first `@EXPECTED_RESULTS@` comment in the files of a submission. Null if none counts. */
export function readExpectedResults(folder: string, paths: readonly string[]): ExpectedResults | null {
  if (DECISIVE_FOLDERS.includes(folder)) return null;

  const [list] = paths.flatMap((path) => COMMENT.exec(readSourceHead(path, MEBIBYTE))?.[1] ?? []);
  if (list === undefined) return null;

  const names = list.toUpperCase().replaceAll('_', '-').split(/ *, */);
  return {
    verdicts: [...new Set(names.flatMap((name) => VERDICTS_BY_NAME[name] ?? []))],
    unknownNames: names.filter((name) => !(name in VERDICTS_BY_NAME)),
  };
}
