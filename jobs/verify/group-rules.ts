import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { TestCase } from '../../model/problem.ts';
import { validateInput } from '../../testdata/validate.ts';
import { asksForGroup, getsGroupFlag } from '../../testdata/validator-args.ts';

const CASES_PER_GROUP = 5;

async function isToldGroups({ tools }: ProblemJudge): Promise<boolean> {
  for (const validator of tools.listValidators()) {
    const tool = await tools.programs.loadTool(validator.source);
    if (tool.kind === 'module' || asksForGroup(validator)) return true;
    if (getsGroupFlag(validator, tools.usesTestlib(tool.program))) return true;
  }
  return false;
}

/**
 * Whether the validator holds an input to its group's rule. Many are told the group and never look at it, so among
 * several groups it must show that it does: by turning away one group's case when that is offered as another's.
 */
export async function validatesGroups(judge: ProblemJudge, cases: readonly TestCase[]): Promise<boolean> {
  const { tools, testData, machine, signal } = judge;
  if (!(await isToldGroups(judge))) return false;
  const names = tools.listValidators().flatMap(({ listedGroups = [] }) => listedGroups);
  if (names.length < 2) return true;

  // The later groups are the looser ones, so their cases are the likeliest to break another's rule.
  const tried = names
    .flatMap((name) => cases.filter(({ group }) => group === name).slice(0, CASES_PER_GROUP))
    .reverse();

  return machine.pool.use(async (slot): Promise<boolean> => {
    for (const testCase of tried) {
      const input = await testData.loadInput(slot, testCase);
      const askAs = async (group: string): Promise<string> =>
        (await validateInput(tools, slot, input, { group, whitespace: 'skip', tentative: true })).kind;
      if ((await askAs(testCase.group)) !== 'valid') continue;

      for (const other of names.filter((name) => name !== testCase.group)) {
        signal.throwIfAborted();
        if ((await askAs(other)) === 'invalid') return true;
      }
    }
    return false;
  });
}
