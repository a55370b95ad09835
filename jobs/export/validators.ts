import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { GROUP_PLACEHOLDER, type Problem, type Validator } from '../../model/problem.ts';
import type { PortableValidator } from '../../problem/export/source.ts';
import { asksForGroup, getsGroupFlag } from '../../testdata/validator-args.ts';
import { javascriptProgram, moduleValidator, portableProgram, standaloneScript } from './portable.ts';

function packDescription({ description, groups }: Problem): PortableValidator[] {
  if (description === null) return [];
  const narrowings = groups.flatMap(({ name, narrowing }) =>
    narrowing === undefined ? [] : [[name, narrowing]],
  );

  return [
    {
      program: javascriptProgram('description.cjs', standaloneScript('validator', description, narrowings)),
      validExitCodes: [0],
      ...(narrowings.length > 0 ? { args: [GROUP_PLACEHOLDER], groupUse: 'optional' } : { args: [] }),
    },
  ];
}

async function packValidator(
  { programs, tools }: ProblemJudge,
  validator: Validator,
): Promise<PortableValidator> {
  const { source, args, validExitCodes } = validator;
  const tool = await programs.loadTool(source);
  if (tool.kind === 'module')
    return {
      program: moduleValidator(tool.bundlePath),
      args: [GROUP_PLACEHOLDER, ...args],
      validExitCodes: [0],
      groupUse: asksForGroup(validator) ? 'needed' : 'optional',
    };

  const getsFlag = getsGroupFlag(validator, tools.usesTestlib(tool.program));
  return {
    program: portableProgram(source, tool.program),
    args,
    validExitCodes,
    ...((getsFlag || asksForGroup(validator)) && { groupUse: 'needed' }),
    ...(getsFlag && { flaggedGroups: validator.listedGroups }),
  };
}

/** The input description and the validators, as programs that another judge can run. */
export async function gatherValidators(judge: ProblemJudge): Promise<PortableValidator[]> {
  const programs = await Promise.all(
    judge.problem.validators.map((validator) => packValidator(judge, validator)),
  );
  return [...packDescription(judge.problem), ...programs];
}
