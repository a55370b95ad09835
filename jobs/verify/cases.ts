import { fingerprintSettings } from '../../cache/fingerprint.ts';
import { hashContent } from '../../cache/hash.ts';
import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Shelf } from '../../judge/result-store.ts';
import type { Content } from '../../model/content.ts';
import { SAMPLE_GROUP, type TestCase } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { formatCount } from '../../model/units.ts';
import { resolveJudging } from '../../testdata/case-judging.ts';
import { SetterFault } from '../../testdata/fault.ts';
import { checkGroupRanges, validateInput } from '../../testdata/validate.ts';
import { type Audit, faultFinding, findCaseFile, finding, findSourceFile, withoutRepeats } from './audit.ts';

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
  judge: ProblemJudge,
  slot: Slot,
  testCase: TestCase,
  input: Content,
  findings: Finding[],
  shelf: Shelf<readonly string[], TestCase>,
): Promise<readonly string[]> {
  const known = shelf.find(testCase);
  if (known !== undefined) return known;

  const { name, group, origin, settings } = testCase;
  const wasValidated = origin.kind === 'generated' && judge.problem.policies.validatesGenerated;
  const whole = await validateInput(judge.tools, slot, input, {
    group,
    validators: wasValidated ? [] : judge.tools.listValidators(settings),
  });
  const isStoredAndValid = whole.kind === 'valid' && origin.kind === 'stored';
  const validated = isStoredAndValid ? await checkGroupRanges(judge.tools, slot, input, group) : whole;
  const reached = whole.kind === 'valid' ? whole.reached : [];
  if (validated.kind === 'valid') {
    shelf.keep(reached, 'anywhere', testCase);
    return reached;
  }

  findings.push(
    validated.kind === 'fault'
      ? faultFinding(new SetterFault(validated, name), input)
      : finding('invalid-input', {
          cause: `Case ${name} is invalid. ${validated.message}`,
          change: 'Mend the input, or loosen the rule that it breaks.',
          path: findCaseFile(testCase),
          input,
        }),
  );
  return reached;
}

/** In a package only the samples are compared here: its reference is an accepted solution, and is judged later. */
async function compareWithReference(
  judge: ProblemJudge,
  slot: Slot,
  testCase: TestCase,
  input: Content,
): Promise<Finding[]> {
  const { name, group, origin } = testCase;
  const { reference } = judge.tools;
  const { referenceDecides } = judge.problem.policies;
  const judging = resolveJudging(judge.problem, testCase.settings);
  if (origin.kind !== 'stored' || origin.answer === null || reference === null) return [];
  if (judging.interactor !== null || judging.maxPasses > 1 || (group !== SAMPLE_GROUP && !referenceDecides))
    return [];

  const [stored, computed] = [
    judge.testData.cleaner.clean(origin.answer),
    await judge.testData.loadReferenceAnswer(slot, testCase, input),
  ];

  // In a package, an answer file may be a note to the checker and no output at all.
  const [answer, output] = referenceDecides ? [computed, stored] : [stored, computed];
  const { check } = await judge.outputChecker.check(slot, judging, { name, group, input, answer }, output);
  if (check.kind === 'accepted') return [];
  if (check.kind === 'checker-failed')
    return [
      finding('broken-program', {
        cause: `The output given for ${name} could not be held to the reference. ${check.message}`,
        change: 'Mend the checker; if it found one answer better than the other, mend the worse one.',
        path: findSourceFile(judging.checkers[0]?.source),
        input,
      }),
    ];

  const roles = referenceDecides
    ? 'Judged against the reference'
    : "The reference's output, judged against it";

  return [
    finding('sample-mismatch', {
      cause: `The output given for ${name} disagrees with the reference.\n${roles}: ${check.message}`,
      change: "Mend whichever is wrong; `judgekit solve` prints the reference's answer.",
      path: findCaseFile(testCase, 'answer'),
      input,
    }),
  ];
}

/** Loads and validates each case, and compares stored answers with the reference's. Cases that cannot be made are left out. */
export async function inspectCases(
  { judge, note }: Audit,
  cases: readonly TestCase[],
  canJudge: boolean,
): Promise<InspectedCase[]> {
  const inspected: (InspectedCase | undefined)[] = Array.from(cases, () => undefined);
  const findingsByCase: Finding[][] = Array.from(cases, () => []);
  const validations = await judge.results.openForCases<readonly string[]>(
    (fingerprints) => [fingerprintSettings('validation', judge.options.cold), fingerprints.validation(cases)],
    cases,
  );
  const lateGroups = new Set<string>();
  await judge.machine.pool.each(cases.entries(), async ([index, testCase], slot): Promise<void> => {
    judge.signal.throwIfAborted();
    if (lateGroups.has(testCase.group)) return;
    const findings = findingsByCase[index] ?? [];
    let input: Content | undefined;
    try {
      input = await judge.testData.loadInput(slot, testCase);
      const reached = await validate(judge, slot, testCase, input, findings, validations);
      await judge.testData.loadAnswer(slot, testCase, input);
      const one = { testCase, inputHash: hashContent(input), reached, isDisputed: false };
      inspected[index] = one;
      const mismatches = canJudge ? await compareWithReference(judge, slot, testCase, input) : [];
      findings.push(...mismatches);
      inspected[index] = { ...one, isDisputed: mismatches.some(({ check }) => check === 'sample-mismatch') };
    } catch (error) {
      findings.push(faultFinding(error, input));
      // The group's other cases would most likely time out too, so they are skipped.
      if (error instanceof SetterFault && error.fault.cause === 'timed-out') lateGroups.add(testCase.group);
    }
  });

  note(withoutRepeats(findingsByCase.flat()));
  return inspected.filter((one) => one !== undefined);
}

/**
 * Leaves out the cases whose stored answer the reference shows to be wrong. They would fail every right solution, and
 * seem to catch every wrong one. A package keeps them, since there the reference is as likely to be at fault.
 */
export function undisputedCases(
  { problem, notices }: ProblemJudge,
  cases: readonly InspectedCase[],
): TestCase[] {
  const kept = cases.filter(({ isDisputed }) => !isDisputed || !problem.policies.referenceDecides);
  if (kept.length < cases.length)
    notices.push(
      `No solution was run on the ${formatCount(cases.length - kept.length, 'case')} whose answer disagrees with the reference.`,
    );
  return kept.map(({ testCase }) => testCase);
}
