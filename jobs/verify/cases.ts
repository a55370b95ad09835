import { hashContent } from '../../cache/hash.ts';
import type { Slot } from '../../execution/launcher.ts';
import { caseJudging } from '../../judge/attempt.ts';
import { checkOutput } from '../../judge/check-output.ts';
import type { JudgeContext } from '../../judge/context.ts';
import type { Content } from '../../model/content.ts';
import { SAMPLE_GROUP, type TestCase } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { formatCount } from '../../model/units.ts';
import { SetterFault } from '../../testdata/fault.ts';
import { cleanText, loadAnswer, loadInput } from '../../testdata/load-case.ts';
import { referenceAnswer } from '../../testdata/made-case.ts';
import { validateInput } from '../../testdata/validate.ts';
import { type Audit, faultFinding, finding, pathOf, pathOfCase, withoutRepeats } from './audit.ts';

/** A case that has an input and an answer, valid or not. */
export interface InspectedCase {
  readonly testCase: TestCase;
  readonly inputHash: string;
  /** The description's bounds that it lies on. */
  readonly reached: readonly string[];
  /** Its stored answer disagrees with the reference. */
  readonly isDisputed: boolean;
}

async function validate(
  context: JudgeContext,
  slot: Slot,
  testCase: TestCase,
  input: Content,
  findings: Finding[],
): Promise<readonly string[]> {
  const { name, group, origin, settings } = testCase;
  const wasValidated = origin.kind === 'generated' && context.problem.format === 'judgekit';
  const validated = await validateInput(context, slot, input, {
    group,
    validators: wasValidated ? [] : settings?.validators,
  });
  if (validated.kind === 'valid') return validated.reached;
  findings.push(
    validated.kind === 'fault'
      ? faultFinding(new SetterFault(validated, name), input)
      : finding('invalid-input', {
          cause: `Case ${name} is invalid. ${validated.message}`,
          change: 'Mend the input, or loosen the rule that it breaks.',
          path: pathOfCase(testCase),
          input,
        }),
  );
  return [];
}

/** A package's reference is one of its accepted solutions, and meets the other cases as that. */
async function compareWithReference(
  context: JudgeContext,
  slot: Slot,
  testCase: TestCase,
  input: Content,
): Promise<Finding[]> {
  const { name, group, origin } = testCase;
  const { reference, format } = context.problem;
  const judging = caseJudging(context, testCase);
  if (origin.kind !== 'stored' || origin.answer === null || reference === null) return [];
  if (
    judging.interactor !== null ||
    judging.maxPasses > 1 ||
    (group !== SAMPLE_GROUP && format !== 'judgekit')
  )
    return [];
  const [stored, computed] = [
    cleanText(context, origin.answer),
    await referenceAnswer(context, slot, testCase, input),
  ];
  // In a package, an answer file may be a note to the checker and no output at all.
  const [answer, output] = format === 'judgekit' ? [computed, stored] : [stored, computed];
  const { check } = await checkOutput(context, slot, judging, { name, group, input, answer }, output);
  if (check.kind === 'accepted') return [];
  if (check.kind === 'checker-failed')
    return [
      finding('broken-program', {
        cause: `The output given for ${name} could not be held to the reference. ${check.message}`,
        change: 'Mend the checker; if it found one answer better than the other, mend the worse one.',
        path: pathOf(judging.checkers[0]?.source),
        input,
      }),
    ];
  const roles =
    format === 'judgekit' ? 'Judged against the reference' : "The reference's output, judged against it";
  return [
    finding('sample-mismatch', {
      cause: `The output given for ${name} disagrees with the reference.\n${roles}: ${check.message}`,
      change: "Mend whichever is wrong; `judgekit solve` prints the reference's answer.",
      path: pathOfCase(testCase, 'answer'),
      input,
    }),
  ];
}

/** Loads and validates each case, and holds stored answers to the reference. Cases that cannot be made are left out. */
export async function inspectCases(
  { context, note }: Audit,
  cases: readonly TestCase[],
  canJudge: boolean,
): Promise<InspectedCase[]> {
  const inspected: (InspectedCase | undefined)[] = Array.from(cases, () => undefined);
  const findingsByCase: Finding[][] = Array.from(cases, () => []);
  const lateGroups = new Set<string>();
  await context.pool.each(cases.entries(), async ([index, testCase], slot): Promise<void> => {
    context.control.signal.throwIfAborted();
    if (lateGroups.has(testCase.group)) return;
    const findings = findingsByCase[index] ?? [];
    let input: Content | undefined;
    try {
      input = await loadInput(context, slot, testCase);
      const reached = await validate(context, slot, testCase, input, findings);
      await loadAnswer(context, slot, testCase, input);
      const one = { testCase, inputHash: hashContent(input), reached, isDisputed: false };
      inspected[index] = one;
      const mismatches = canJudge ? await compareWithReference(context, slot, testCase, input) : [];
      findings.push(...mismatches);
      inspected[index] = { ...one, isDisputed: mismatches.some(({ check }) => check === 'sample-mismatch') };
    } catch (error) {
      findings.push(faultFinding(error, input));
      // Each further case would cost the same wait.
      if (error instanceof SetterFault && error.fault.cause === 'timed-out') lateGroups.add(testCase.group);
    }
  });
  note(withoutRepeats(findingsByCase.flat()));
  return inspected.filter((one) => one !== undefined);
}

/** A wrong answer on file would fail every right solution, and seem to catch every wrong one. In a package, the reference is as likely to be at fault. */
export function undisputedCases(
  { problem, notices }: JudgeContext,
  cases: readonly InspectedCase[],
): TestCase[] {
  const kept = cases.filter(({ isDisputed }) => !isDisputed || problem.format !== 'judgekit');
  if (kept.length < cases.length)
    notices.push(
      `No solution was run on the ${formatCount(cases.length - kept.length, 'case')} whose answer disagrees with the reference.`,
    );
  return kept.map(({ testCase }) => testCase);
}
