import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { CheckResult } from '../../model/comparison.ts';
import type { CheckerTest } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { resolveJudging } from '../../testdata/case-judging.ts';
import { type Audit, checkEach, findCaseFile, finding, withoutRepeats } from './audit.ts';

const DUTIES: Readonly<Record<CheckerTest['expected'], string>> = {
  accepted: 'accept',
  'not-accepted': 'not accept',
  rejected: 'reject',
  'checker-failed': 'fail on',
};
const DEEDS: Readonly<Record<CheckResult['kind'], string>> = {
  accepted: 'accepts it',
  rejected: 'rejects it',
  'checker-failed': 'fails',
};

function isAsExpected(check: CheckResult, expected: CheckerTest['expected'], isTestlib: boolean): boolean {
  if (expected === 'not-accepted') return check.kind !== 'accepted';
  // These tests are worth no points, so nothing says whether a testlib checker's `points X` is full marks.
  const hasPoints = check.kind !== 'checker-failed' && (check.points ?? 0) > 0;
  return check.kind === expected || (isTestlib && hasPoints && expected !== 'checker-failed');
}

async function runTest(judge: ProblemJudge, slot: Slot, test: CheckerTest): Promise<Finding[]> {
  const { problem, testData, outputChecker } = judge;
  const { name, expected, settings } = test;
  const judging = resolveJudging(problem, settings);
  const data = await testData.loadCase(slot, test);
  const output = testData.cleaner.clean(test.output ?? data.answer);

  const { check } = await outputChecker.check(slot, judging, data, output);
  const isTestlib = judging.checkers.some(({ protocol }) => protocol === 'testlib');
  if (isAsExpected(check, expected, isTestlib)) return [];

  const role = judging.checkers.length > 0 ? 'checker' : 'comparison';
  const feedback = check.message ? `: ${check.message}` : '.';
  return [
    finding(check.kind === 'accepted' ? 'lenient-checker' : 'broken-program', {
      cause: `The ${role} must ${DUTIES[expected]} the output of ${name}, and ${DEEDS[check.kind]}${feedback}`,
      change: `Mend whichever is wrong: the ${role}, or this test of it.`,
      path: test.output?.kind === 'file' ? test.output.path : findCaseFile(test, 'answer'),
      input: data.input,
    }),
  ];
}

/** Tests the checker or the comparison itself, on outputs whose verdict the setter knows. */
export async function runCheckerTests({ judge, note }: Audit): Promise<void> {
  const findings = await checkEach(judge, judge.problem.checkerTests, runTest);
  note(withoutRepeats(findings.flat()));
}
