import type { Diagnosis } from '../../model/diagnosis.ts';
import { type Execution, exitedCleanly } from '../../model/execution.ts';
import { findOwnPlace } from '../source-place.ts';
import type { CheckedProgram } from './checked-build.ts';

export type CheckedRun =
  | { readonly kind: 'clean' }
  | { readonly kind: 'found'; readonly diagnosis: Diagnosis }
  /** It did not run to its end, and no check says why. It needs far more time, memory and stack than the plain build. */
  | { readonly kind: 'unfinished'; readonly execution: Execution };

const REPORTS = [
  /: runtime error: (.*)/,
  /ERROR: AddressSanitizer: (?!stack-overflow|out of memory|allocator|requested|failed)([\w-]+)/,
  /include\/c\+\+\/.*: (Assertion '.*' failed)/,
  /^Error: (.*)/m,
];

/** What the checks found in a run of the checked program. */
export function readCheckedRun(
  { program }: Pick<CheckedProgram, 'program'>,
  execution: Execution,
): CheckedRun {
  const { ending, stderr } = execution;
  if (exitedCleanly(ending)) return { kind: 'clean' };

  const message = REPORTS.map((report) => report.exec(stderr)?.[1]).find((words) => words !== undefined);
  if (message === undefined) return { kind: 'unfinished', execution };
  const frames = [...stderr.matchAll(/([^\s/\\:]+):(\d+)/g)].map(([, path = '', line]) => ({
    path,
    line: Number(line),
  }));
  const place = findOwnPlace(frames, program);
  return {
    kind: 'found',
    diagnosis: { kind: 'undefined-behaviour', title: 'undefined behaviour', message, ...place },
  };
}
