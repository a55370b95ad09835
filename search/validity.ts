import type { Slot } from '../execution/launcher.ts';
import type { ProblemJudge } from '../judge/problem-judge.ts';
import { type Content, textContent } from '../model/content.ts';
import type { CaseSettings } from '../model/problem.ts';
import { checkGroupRanges, checkGuarantees, validateInput } from '../testdata/validate.ts';

/** Whose rules an input must keep: a group's, or with an empty name the whole problem's. */
export interface InputRules {
  readonly group: string;
  readonly settings?: CaseSettings;
}

/** Of several shapes, since any one of them is a valid input of some problem. */
const JUNK = ['', '-987654321987654321987 ?\n\n\u0001 ~ x\n0.5.5\n'];

/** A validator that crashes has not accepted the input. */
export async function isValid(
  { tools }: ProblemJudge,
  slot: Slot,
  { group, settings }: InputRules,
  input: Content,
): Promise<boolean> {
  const validators = tools.listValidators(settings);
  return (
    (await validateInput(tools, slot, input, { group, validators, tentative: true })).kind === 'valid' &&
    (await checkGroupRanges(tools, slot, input, group)).kind === 'valid' &&
    (await checkGuarantees(tools, slot, input, group, true)).kind === 'valid'
  );
}

/** Whether anything tells a valid input from an invalid one. A stub that accepts everything does not. */
export async function canTellValidity(judge: ProblemJudge, slot: Slot, rules: InputRules): Promise<boolean> {
  const { problem, tools } = judge;
  if (problem.hasUnrunValidators) return false;
  if (problem.description !== null) return true;
  if (tools.listValidators(rules.settings).length === 0) return false;

  for (const text of JUNK) if (!(await isValid(judge, slot, rules, textContent(text)))) return true;
  return false;
}
