import { isDeepStrictEqual } from 'node:util';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { GROUP_PLACEHOLDER, type Problem, type Validator } from '../../model/problem.ts';
import { isBuiltByJudge } from '../../problem/export/scripts.ts';
import type { ExportSource, PortableValidator } from '../../problem/export/source.ts';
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

  // Only a script of ours could hand a validator its arguments.
  const omitted = programs.filter((one) => isBuiltByJudge(one) && one.args.length > 0);
  for (const { program } of omitted)
    judge.notices.push(
      `Left out, as the export cannot pass arguments to a validator in its language: ${program.entry}.`,
    );
  return [...packDescription(judge.problem), ...programs.filter((one) => !omitted.includes(one))];
}

/** The invalid inputs that the exported validators are known to be meant for. The others get a notice. */
export async function loadInvalidInputs(
  judge: ProblemJudge,
  exported: readonly PortableValidator[],
): Promise<ExportSource['invalidInputs']> {
  const { validatorTests, validators, description, hasUnrunValidators } = judge.problem;
  const ownCount = validators.length + (description === null ? 0 : 1);
  const hasAllValidators = !hasUnrunValidators && ownCount > 0 && exported.length === ownCount;
  const invalid = validatorTests.filter(({ isValid }) => !isValid);
  const taken = invalid.filter(
    ({ settings }) => hasAllValidators && isDeepStrictEqual(settings?.validators ?? validators, validators),
  );

  const omitted = invalid.filter((test) => !taken.includes(test)).map(({ name }) => name);
  if (omitted.length > 0)
    judge.notices.push(
      `Left out, as they need other validators or arguments than the export has: ${omitted.join(', ')}.`,
    );

  return judge.machine.pool.map(taken, async (test, slot) => ({
    name: test.name,
    group: test.group,
    input: await judge.testData.loadInput(slot, test),
  }));
}
