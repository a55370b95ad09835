import { printable } from '../model/printable.ts';
import type { Report } from '../model/report.ts';
import { type Outcome, suitesOf } from './ci-tests.ts';
import { clip, headlineOf } from './summary.ts';

const TITLE_CHARACTERS = 120;
const EXPLAINED_FAILURES = 3;
const EXPLANATION_CHARACTERS = 2000;

export interface Flagged extends Outcome {
  readonly suite: string;
}

/** Each suite's first comes before any suite's second, so that one solution does not crowd out the rest. */
export function flagged(report: Report, statuses: readonly Outcome['status'][], count: number): Flagged[] {
  return suitesOf(report)
    .flatMap(({ name: suite, outcomes }) =>
      outcomes
        .filter(({ status }) => statuses.includes(status))
        .slice(0, count)
        .map((outcome, rank) => ({ ...outcome, suite, rank })),
    )
    .sort((left, right) => left.rank - right.rank)
    .slice(0, count);
}

export function titleOf({ kind, suite, name }: Flagged): string {
  return clip(name === kind ? `${kind}: ${suite}` : `${kind}: ${suite}, ${name}`, TITLE_CHARACTERS);
}

/** The result in a line, then the first failures in full: a message for a test runner's assertion. */
export function explain(report: Report): string {
  const { label, text } = headlineOf(report);
  const failures = flagged(report, ['failed', 'error'], EXPLAINED_FAILURES).map((failure) =>
    printable(`${titleOf(failure)}\n${clip(failure.text, EXPLANATION_CHARACTERS)}`),
  );
  return [`${label} ${text}`, ...failures].join('\n\n');
}
