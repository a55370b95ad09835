import { earlierTestsStandAlone, hasOwnAnswer, NEIGHBOURS } from './independence.ts';
import type { Culprit, Trials } from './trials.ts';

/** Whether each test has lines of its own: by the answer, or with none, by two other tests that run cleanly. */
async function printsForEachTest(trials: Trials, index: number): Promise<boolean> {
  const { answer, tests } = trials;
  if (answer !== null) return answer.length >= tests.count;

  let earlier: { index: number; lineCount: number } | null = null;
  const end = Math.min(tests.count, index + NEIGHBOURS + 1);
  for (let other = Math.max(0, index - NEIGHBOURS); other < end; other++) {
    const { verdict, output } = await trials.runAlone(other);
    if (verdict !== 'RAN') continue;
    if (output.length === 0) return false;

    if (earlier !== null) {
      const both = await trials.run([earlier.index, earlier.index + 1], [other, other + 1]);
      if (both.verdict === 'RAN') return both.output.length === earlier.lineCount + output.length;
    }
    earlier = { index: other, lineCount: output.length };
  }
  return tests.areNamedTests;
}

/**
 * How many of the next few tests pass alone, or null if one gives a wrong answer. Only an answer of one line for each
 * test can tell, since the solution never gets that far.
 */
async function countLaterPasses(trials: Trials, index: number): Promise<number | null> {
  const { answer, tests } = trials;
  if (answer?.length !== tests.count) return 0;

  let count = 0;
  for (let other = index + 1; other < Math.min(tests.count, index + NEIGHBOURS + 1); other++) {
    const { verdict, output } = await trials.runAlone(other);
    if (verdict !== 'RAN') continue;
    if (!(await trials.accepts([other, other + 1], answer.slice(other, other + 1), output))) return null;
    count++;
  }
  return count;
}

/** Finds the first test that the solution crashes on. Null unless the case is certain to hold separate tests. */
export async function findCrashingTest(trials: Trials): Promise<Culprit | null> {
  const { answer, tests } = trials;
  if ((await trials.runFirst(tests.count)).verdict !== 'RE') return null;

  const index = await trials.bisect(async (count) => (await trials.runFirst(count)).verdict === 'RAN');
  const through = await trials.runFirst(index + 1);
  if (through.verdict !== 'RE' || !(await printsForEachTest(trials, index))) return null;
  if (!(await earlierTestsStandAlone(trials, index))) return null;

  const laterCount = await countLaterPasses(trials, index);
  if (laterCount === null) return null;

  const isSeparate = hasOwnAnswer(trials, index, Math.max(0, index - 1) + laterCount);
  const before = (await trials.runFirst(index)).output;
  const expected = isSeparate && answer?.length === tests.count ? answer.slice(index, index + 1) : undefined;
  const alone = await trials.runAlone(index);
  if (alone.verdict === 'RE') {
    // Where a line's answer rests on the other lines, as in a sort, the first few alone give another one.
    const isAnsweredSoFar =
      answer === null ||
      index === 0 ||
      (await trials.accepts([0, index], answer.slice(0, before.length), before));
    return isAnsweredSoFar ? { index, failsAlone: true, expected, actual: alone.output } : null;
  }

  if (alone.verdict !== 'RAN' || !isSeparate) return null;
  const part = expected ?? answer?.slice(before.length, before.length + alone.output.length);
  if (part !== undefined && !(await trials.accepts([index, index + 1], part, alone.output))) return null;
  return { index, failsAlone: false, expected: part, actual: through.output.slice(before.length) };
}
