import { hashContent } from '../../cache/hash.ts';
import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Content } from '../../model/content.ts';
import { displayPath } from '../../model/locations.ts';
import type { CaseData, TestCase } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { resolveJudging } from '../../testdata/case-judging.ts';
import { type Audit, checkEach, finding, withoutRepeats } from './audit.ts';

/** Where the problem names no solver, the stored answer may be another solution's, and need only be accepted. */
async function isOtherRightAnswer(
  judge: ProblemJudge,
  slot: Slot,
  { origin, settings }: TestCase,
  data: CaseData,
  stored: Content,
): Promise<boolean> {
  if (origin.kind !== 'scripted' || origin.answer !== undefined || origin.solver !== undefined) return false;

  const { check } = await judge.outputChecker.check(
    slot,
    resolveJudging(judge.problem, settings),
    data,
    stored,
  );
  return check.kind === 'accepted';
}

function describeStaleCopy({ name }: TestCase, part: 'input' | 'answer', path: string): Finding {
  return finding('stale-data', {
    cause: `${displayPath(path)} differs from the ${part} that is made for ${name}, on which solutions were judged.`,
    change: 'Generate the stored data again. If this file is the right one, mend what makes the case.',
    path,
  });
}

async function compareCopies(judge: ProblemJudge, slot: Slot, testCase: TestCase): Promise<Finding[]> {
  if (testCase.copies === undefined) return [];
  const { inputPath, answerPath } = testCase.copies;

  const input = await judge.testData.loadInput(slot, testCase);
  if (hashContent(input) !== hashContent({ kind: 'file', path: inputPath }))
    return [describeStaleCopy(testCase, 'input', inputPath)];
  if (answerPath === null) return [];

  const data = await judge.testData.loadCase(slot, testCase);
  const stored: Content = { kind: 'file', path: answerPath };
  const agrees =
    hashContent(data.answer) === hashContent(stored) ||
    (await isOtherRightAnswer(judge, slot, testCase, data, stored));
  return agrees ? [] : [describeStaleCopy(testCase, 'answer', answerPath)];
}

/** Finds the stored files that disagree with what they are made from. */
export async function findStaleData({ judge, note }: Audit, cases: readonly TestCase[]): Promise<void> {
  const known = (judge.problem.staleFiles ?? []).map(({ isUnchecked, ...parts }) =>
    finding('stale-data', { ...parts, severity: isUnchecked && 'warning' }),
  );

  const copied = cases.filter(({ copies }) => copies !== undefined);
  const found = await checkEach(judge, copied, compareCopies);
  note(withoutRepeats([...known, ...found.flat()]));
}
