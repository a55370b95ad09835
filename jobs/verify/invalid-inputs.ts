import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { InvalidInput } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { suggestWord } from '../../model/suggest.ts';
import { SetterFault } from '../../testdata/fault.ts';
import { checkGroupRanges, validateInput } from '../../testdata/validate.ts';
import { type Audit, faultFinding, finding, withoutRepeats } from './audit.ts';

const ADVICE =
  'Make the validator check the rule that it breaks; if it breaks none, move it out of invalid/.';

async function tryInvalidInput(
  { problem, tools, testData }: ProblemJudge,
  slot: Slot,
  { name, input: stored, group, validators = problem.validators }: InvalidInput,
): Promise<Finding[]> {
  // A validator that does not build has been reported, and may be the one that turns this input away.
  if (!validators.every(({ source }) => tools.isUsable(source))) return [];

  // It is read as a case is, so that line endings alone never pass for the rule that it is meant to break.
  const input = await testData.loadInput(slot, {
    name,
    group,
    origin: { kind: 'stored', input: stored, answer: null },
  });
  const whole = await validateInput(tools, slot, input, { group, validators });
  const validated = whole.kind === 'valid' ? await checkGroupRanges(tools, slot, input, group) : whole;
  if (validated.kind === 'invalid') return [];
  if (validated.kind === 'fault') return [faultFinding(new SetterFault(validated, name), input)];

  const [, folder = '', ...below] = name.split('/');
  const groupNames = problem.groups.map((one) => one.name);
  const change =
    group === '' && below.length > 0
      ? `No group is named ${folder}, so no group's rule was applied. ${suggestWord(folder, groupNames)}\n${ADVICE}`
      : ADVICE;

  return [
    finding('invalid-input', {
      cause: `${name} must be turned away, and passes as a valid input${group === '' ? '' : ` of the group ${group}`}.`,
      change,
      path: stored.kind === 'file' ? stored.path : undefined,
      input,
    }),
  ];
}

/** Tests the validators themselves, on inputs that the setter knows to be invalid. */
export async function checkInvalidInputs({ judge, note }: Audit): Promise<void> {
  const { description, validators, invalidInputs } = judge.problem;
  if (description === null && invalidInputs.every((one) => (one.validators ?? validators).length === 0)) {
    if (invalidInputs.length > 0)
      judge.notices.push('The inputs in invalid/ were not tried, as there is no validator to try them on.');
    return;
  }

  const findings: Finding[][] = [];
  await judge.machine.pool.each(invalidInputs.entries(), async ([index, invalid], slot): Promise<void> => {
    judge.signal.throwIfAborted();
    findings[index] = await tryInvalidInput(judge, slot, invalid).catch((error: unknown) => [
      faultFinding(error),
    ]);
  });
  note(withoutRepeats(findings.flat()));
}
