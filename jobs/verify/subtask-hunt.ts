import type { Solution } from '../../judge/solution.ts';
import type { Group, TestCase } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { hunt, listInputSources } from '../../search/hunt.ts';
import type { Counterexample, HuntRequest, HuntResult } from '../../search/request.ts';
import type { InputSource } from '../../testdata/draw.ts';
import { checkGroupRanges } from '../../testdata/validate.ts';
import { type Audit, finding } from './audit.ts';
import type { BrokenClaim, Suspect } from './claims.ts';
import { validatesGroups } from './group-rules.ts';
import { canHunt, describeCounterexample, huntFaultFinding, SURVIVOR_RUNS, saveCatch } from './hunts.ts';
import type { JudgedSolution } from './solutions.ts';

/** A group of stored cases can be drawn from too, if it states its ranges. */
function listGroupSources(group: Group): InputSource[] {
  const { name, generated, narrowing } = group;
  if (generated !== null || narrowing === undefined) return listInputSources([group]);
  return [{ group: name, recipe: { kind: 'description', narrowing } }];
}

/** Null where nothing tells which inputs belong to the group. */
async function huntInGroup(
  audit: Audit,
  solution: Solution,
  { group, verdicts }: Suspect,
  isValidated: boolean,
): Promise<HuntResult | null> {
  const { judge, options } = audit;
  const groups = judge.problem.groups.filter(({ name }) => name === group);
  const inputSources = groups.flatMap(listGroupSources);
  const request: HuntRequest & { runs: number } = {
    solutions: [solution],
    inputSources,
    seed: judge.seed,
    runs: options.runs ?? SURVIVOR_RUNS,
    isOfInterest: async (slot, { input }): Promise<boolean> =>
      (await checkGroupRanges(judge.tools, slot, input, group)).kind === 'valid',
    isWanted: ({ verdict }): boolean => verdicts.length === 0 || verdicts.includes(verdict),
  };

  if (inputSources.length > 0) {
    // Where only the generator knows the group's rule, a shrunk input might break it unnoticed.
    const mayShrink = isValidated || inputSources.every(({ recipe }) => recipe.kind === 'description');
    return hunt(judge, mayShrink ? request : { ...request, shrinkMs: 0 });
  }

  if (!isValidated) return null;
  if (judge.problem.description === null)
    return (await import('./guessed-hunt.ts')).huntByGuess(audit, request, groups);
  const whole: InputSource = { group, recipe: { kind: 'description', narrowing: {} } };
  return hunt(judge, { ...request, inputSources: [whole], dropsInvalid: true });
}

function reportCatch(
  audit: Audit,
  solutionName: string,
  { message: known, path }: Finding,
  counterexample: Counterexample,
): Finding {
  const { input, verdict, message, group } = counterexample.failure;
  const [cause] = known.split('\n');
  return finding('subtask-score', {
    cause: `${cause}\nA hunt in the group ${group} gave it ${verdict} on ${describeCounterexample(counterexample)}: ${message}`,
    change:
      saveCatch(audit, solutionName, counterexample, group) ??
      'Add the input to that group, which --save does.',
    path,
    input: { kind: 'bytes', bytes: input },
  });
}

/** The finding for a broken claim, with an input that takes an unearned subtask away if one is found. */
export async function huntUnearnedSubtask(
  audit: Audit,
  { known, solution }: JudgedSolution,
  broken: BrokenClaim,
  cases: readonly TestCase[],
): Promise<Finding[]> {
  if (solution === null || !canHunt(audit) || broken.suspects.length === 0) return [broken.finding];

  const isValidated = await validatesGroups(audit.judge, cases);
  const huntedGroups: string[] = [];
  for (const suspect of broken.suspects) {
    audit.judge.emit({
      type: 'activity',
      text: `Hunting for an input of ${suspect.group} that catches ${known.name}`,
    });
    const result = await huntInGroup(audit, solution, suspect, isValidated).catch(huntFaultFinding);
    if (result === null) continue;
    if ('check' in result) return [broken.finding, result];
    if (result.counterexample !== null)
      return [reportCatch(audit, known.name, broken.finding, result.counterexample)];
    if (result.runs > 0) huntedGroups.push(suspect.group);
  }

  if (huntedGroups.length === 0) return [broken.finding];
  const message = `${broken.finding.message}\nA hunt in ${huntedGroups.join(' and ')} did not catch it either.`;
  return [{ ...broken.finding, message }];
}
