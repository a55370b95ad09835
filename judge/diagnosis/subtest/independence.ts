// A count and then that many blocks may as well be the items of one test, or queries that build on each other.
// These checks tell tests from those, by what the solution prints.

import { countNewlines, readContent, readContentText } from '../../../model/content.ts';
import { areSameLines, type Lines, takeLast } from './lines.ts';
import type { Trials } from './trials.ts';

/** How many tests on each side of the failed one are run alone. */
export const NEIGHBOURS = 4;
const MOST_COMPARED_TESTS = 10_000;

/** Whether the two halves of the case, swapped, give the two parts of its output, swapped. */
export async function halvesCommute(trials: Trials, whole: Lines): Promise<boolean> {
  const { count } = trials.tests;
  const half = count >> 1;
  const { length } = (await trials.runFirst(half)).output;
  if (length === 0 || length >= whole.length) return false;

  const swapped = await trials.run([half, count], [0, half]);
  return areSameLines(swapped.output, [...whole.slice(length), ...whole.slice(0, length)]);
}

/** Whether the tests just before this one print alone what they print in their place. */
export async function earlierTestsStandAlone(trials: Trials, index: number): Promise<boolean> {
  let before = (await trials.runFirst(index)).output;
  for (let other = index - 1; other >= Math.max(0, index - NEIGHBOURS); other--) {
    const { verdict, output } = await trials.runAlone(other);
    if (verdict !== 'RAN' || output.length === 0) return false;
    if (!areSameLines(output, takeLast(before, output.length))) return false;
    before = before.slice(0, -output.length);
  }
  return true;
}

/** Whether equal tests have equal answers, as far as an answer of one line for each test shows it. */
export function repeatedTestsAgree({ tests, answer }: Trials): boolean {
  if (answer?.length !== tests.count) return true;

  const answersByTest = new Map<string, string>();
  return answer.slice(0, MOST_COMPARED_TESTS).every((line, index) => {
    const test = readContentText(tests.join([index, index + 1]));
    if (!answersByTest.has(test)) answersByTest.set(test, line.trim());
    return answersByTest.get(test) === line.trim();
  });
}

/**
 * A query may by chance give alone what it should give in its place. So where a test is one line, as a query is, it
 * takes several others that stand alone to show that its answer owes nothing to the earlier ones.
 */
export function hasOwnAnswer({ tests }: Trials, index: number, standAloneCount: number): boolean {
  const input = readContent(tests.join([index, index + 1]));
  return tests.areNamedTests || countNewlines(input, input.length) > 2 || standAloneCount >= NEIGHBOURS;
}
