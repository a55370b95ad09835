import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Problem, ValidatorTest } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { suggestWord } from '../../model/suggest.ts';
import { formatCount } from '../../model/units.ts';
import { SetterFault } from '../../testdata/fault.ts';
import { checkGroupRanges, validateInput } from '../../testdata/validate.ts';
import { type Audit, checkEach, faultFinding, findCaseFile, finding, withoutRepeats } from './audit.ts';

/** `undecided` is for an invalid input that passes, where a validator that is not run might turn it away. */
type TestResult = readonly Finding[] | 'undecided';

function adviseOnPassed({ groups }: Problem, { name, group }: ValidatorTest): string {
  const [top = '', folder = '', ...below] = name.split('/');
  const isInInvalid = top.toLowerCase() === 'invalid';
  const remedy = isInInvalid ? 'move it out of invalid/' : 'remove this test';
  const advice = `Make the validator check the rule that it breaks; if it breaks none, ${remedy}.`;
  if (!isInInvalid || group !== '' || below.length === 0) return advice;

  const groupNames = groups.map((one) => one.name);
  return `No group is named ${folder}, so no group's rule was applied. ${suggestWord(folder, groupNames)}\n${advice}`;
}

async function runTest(judge: ProblemJudge, slot: Slot, test: ValidatorTest): Promise<TestResult> {
  const { problem, tools, testData } = judge;
  const { name, group, isValid, settings } = test;
  const validators = settings?.validators ?? problem.validators;
  // A validator that does not build has been reported, and may be the one that turns this input away.
  if (!validators.every(({ source }) => tools.isUsable(source))) return [];

  // It is read as a case is, so that line endings alone never pass for the rule that it is meant to break.
  const input = await testData.loadInput(slot, test);
  const whole = await validateInput(tools, slot, input, { group, validators });
  const validated = whole.kind === 'valid' ? await checkGroupRanges(tools, slot, input, group) : whole;
  if (validated.kind === 'fault') return [faultFinding(new SetterFault(validated, name), input)];
  if ((validated.kind === 'valid') === isValid) return [];
  if (!isValid && problem.hasUnrunValidators) return 'undecided';

  const ofGroup = group === '' ? '' : ` of the group ${group}`;
  const words =
    validated.kind === 'invalid'
      ? {
          cause: `${name} must pass as a valid input${ofGroup}. ${validated.message}`,
          change: 'Mend the input, or loosen the rule that it breaks.',
        }
      : {
          cause: `${name} must be turned away, and passes as a valid input${ofGroup}.`,
          change: adviseOnPassed(problem, test),
        };
  return [finding('invalid-input', { ...words, path: findCaseFile(test), input })];
}

/** Tests the validators themselves, on inputs that the setter knows to be valid or invalid. */
export async function runValidatorTests({ judge, note }: Audit): Promise<void> {
  const { description, validators, validatorTests } = judge.problem;
  const hasValidator = ({ settings }: ValidatorTest): boolean =>
    (settings?.validators ?? validators).length > 0;
  if (description === null && !validatorTests.some(hasValidator)) {
    const [folder] = validatorTests.find(({ isValid }) => !isValid)?.name.split('/') ?? [];
    if (folder !== undefined)
      judge.notices.push(`The inputs in ${folder}/ were not tried, as there is no validator to try them on.`);
    return;
  }

  const outcomes = await checkEach(judge, validatorTests, runTest);
  note(withoutRepeats(outcomes.filter((outcome) => outcome !== 'undecided').flat()));

  const undecided = validatorTests.filter((_, index) => outcomes[index] === 'undecided');
  if (undecided[0] !== undefined)
    judge.notices.push(
      `Only a validator that is not run could turn away ${formatCount(undecided.length, 'invalid input')}, such as ${undecided[0].name}.`,
    );
}
