import { printable } from '../model/printable.ts';
import type { Report } from '../model/report.ts';
import { type CiTest, listCiSuites } from './ci-tests.ts';
import { makeHeadline } from './headline.ts';
import { clip } from './summary.ts';

const TITLE_CHARACTERS = 120;
const EXPLAINED_FAILURES = 3;
const EXPLANATION_CHARACTERS = 2000;

export interface FlaggedTest extends CiTest {
  readonly suite: string;
}

/** Picks up to `count` tests, taking from each suite in turn so that one solution does not fill the list. */
export function flagTests(
  report: Report,
  statuses: readonly CiTest['status'][],
  count: number,
): FlaggedTest[] {
  return listCiSuites(report)
    .flatMap(({ name: suite, tests }) =>
      tests
        .filter(({ status }) => statuses.includes(status))
        .slice(0, count)
        .map((test, rank) => ({ ...test, suite, rank })),
    )
    .sort((left, right) => left.rank - right.rank)
    .slice(0, count);
}

export function formatTitle({ kind, suite, name }: FlaggedTest): string {
  return clip(name === kind ? `${kind}: ${suite}` : `${kind}: ${suite}, ${name}`, TITLE_CHARACTERS);
}

/** The result in a line, then the first failures in full: a message for a test runner's assertion. */
export function explain(report: Report): string {
  const { label, text } = makeHeadline(report);
  const failures = flagTests(report, ['failed', 'error'], EXPLAINED_FAILURES).map((failure) =>
    printable(`${formatTitle(failure)}\n${clip(failure.text, EXPLANATION_CHARACTERS)}`),
  );
  return [`${label} ${text}`, ...failures].join('\n\n');
}
