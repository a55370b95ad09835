import { earlierTestsStandAlone, halvesCommute, hasOwnAnswer, NEIGHBOURS } from './independence.ts';
import { areSameLines, haveSameTokenCounts, type Lines, takeLast } from './lines.ts';
import type { Culprit, Trials } from './trials.ts';

/** How many lengths of one test's answer a checker is asked about, beside the length of the output. */
const MOST_TRIED_LINES = 8;

/** The failed test's output, and all of the output and of the answer that follows the tests before it. */
interface Remainder {
  readonly index: number;
  readonly actual: Lines;
  readonly laterOutput: Lines;
  readonly answer: Lines;
}

/** The test's answer is the one that the checker accepts as an output for it. */
async function cutByChecker(trials: Trials, { index, actual, answer }: Remainder): Promise<Lines | null> {
  const lengths = [actual.length, ...Array.from({ length: MOST_TRIED_LINES }, (_, less) => less + 1)];
  for (const length of new Set(lengths)) {
    const expected = answer.slice(0, length);
    if (await trials.accepts([index, index + 1], expected, expected)) return expected;
  }
  return null;
}

/** The test's answer is what remains once the later tests' output has been matched with the answer's end. */
async function cutByLaterTests(
  trials: Trials,
  { index, actual, laterOutput, answer }: Remainder,
): Promise<Lines | null> {
  const length = answer.length - laterOutput.length;
  if (length <= 0) return null;

  const expected = answer.slice(0, length);
  const laterAnswer = answer.slice(length);
  if (length === actual.length && haveSameTokenCounts(laterAnswer, laterOutput)) return expected;

  // The test before may have left out its last lines, and this one be right.
  if (index > 0 && areSameLines(takeLast(expected, actual.length), actual)) return null;
  return (await trials.accepts([index + 1, trials.tests.count], laterAnswer, laterOutput)) ? expected : null;
}

/** How many of the next few tests were run alone, or null if one of them did not give its part of the answer. */
async function countLaterPasses(trials: Trials, index: number, laterAnswer: Lines): Promise<number | null> {
  const count = Math.min(NEIGHBOURS, trials.tests.count - index - 1);
  let start = 0;
  for (let other = index + 1; other <= index + count; other++) {
    const { output } = await trials.runAlone(other);
    const expected = laterAnswer.slice(start, start + output.length);
    if (!(await trials.accepts([other, other + 1], expected, output))) return null;
    start += output.length;
  }
  return count;
}

/** Finds the first test whose output is wrong. Null unless the tests and their parts of the answer are certain. */
export async function findWrongTest(trials: Trials): Promise<Culprit | null> {
  const { answer, tests } = trials;
  const whole = await trials.runFirst(tests.count);
  if (answer === null || whole.verdict !== 'RAN') return null;
  if ((await trials.check([0, tests.count], answer, whole.output)) !== 'rejected') return null;

  // Unless each test has one line, only the solution can show where a test's answer ends.
  const isLineEach = answer.length === tests.count;
  const index = await trials.bisect(async (count) => {
    const { output } = await trials.runFirst(count);
    return trials.accepts([0, count], answer.slice(0, isLineEach ? count : output.length), output);
  });

  const before = await trials.runFirst(index);
  const through = await trials.runFirst(index + 1);
  const startsWhole = [before, through].every(
    ({ verdict, output }) => verdict === 'RAN' && areSameLines(output, whole.output.slice(0, output.length)),
  );
  if (!startsWhole) return null;

  const start = isLineEach ? index : before.output.length;
  const actual = through.output.slice(before.output.length);
  const laterOutput = whole.output.slice(through.output.length);
  const remainder = { index, actual, laterOutput, answer: answer.slice(start) };
  const cut = trials.hasChecker ? cutByChecker : cutByLaterTests;
  const expected = isLineEach ? answer.slice(index, index + 1) : await cut(trials, remainder);
  if (expected === null || (await trials.check([index, index + 1], expected, actual)) !== 'rejected')
    return null;

  const alone = await trials.runAlone(index);
  if (alone.verdict !== 'RAN') return null;
  if (areSameLines(alone.output, actual))
    return (await halvesCommute(trials, whole.output)) ? { index, failsAlone: true, expected, actual } : null;

  if (!(await trials.accepts([index, index + 1], expected, alone.output))) return null;
  if (!(await earlierTestsStandAlone(trials, index))) return null;

  const laterCount = await countLaterPasses(trials, index, answer.slice(start + expected.length));
  if (laterCount === null || !hasOwnAnswer(trials, index, index - 1 + laterCount)) return null;
  return { index, failsAlone: false, expected, actual };
}
