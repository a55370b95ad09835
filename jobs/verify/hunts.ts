import { join } from 'node:path';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { displayPath } from '../../model/locations.ts';
import type { Expectation } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { formatCount } from '../../model/units.ts';
import { HuntFault } from '../../search/fault.ts';
import { hunt, listInputSources } from '../../search/hunt.ts';
import type { Counterexample, HuntRequest, HuntResult } from '../../search/request.ts';
import { saveCase } from '../../search/save.ts';
import type { InputSource } from '../../testdata/draw.ts';
import { chooseGroups } from '../../testdata/select.ts';
import { chooseSaveFolder } from '../save-folder.ts';
import { type Audit, faultFinding, finding, findSourceFile } from './audit.ts';
import { breachFinding, survivalCause } from './solution-findings.ts';
import type { JudgedSolution } from './solutions.ts';

/** The solution is known to be wrong, so this hunt goes on for longer than the others. */
export const SURVIVOR_RUNS = 1000;

/** A hunt draws from the groups' recipes, and from the whole input description unless that may allow invalid inputs. */
export function huntInputSources(
  { problem, options }: ProblemJudge,
  extraGroups: readonly string[] = [],
): InputSource[] {
  const chosen = chooseGroups(problem, options);
  const inputSources = listInputSources(
    problem.groups.filter((group) => chosen.includes(group) || extraGroups.includes(group.name)),
  );
  const isAllNarrowed = inputSources.every(
    ({ recipe }) => recipe.kind === 'description' && Object.keys(recipe.narrowing).length > 0,
  );
  const isDescribedInFull =
    problem.description !== null &&
    problem.validators.length === 0 &&
    isAllNarrowed &&
    !options.groups?.length;

  const whole: InputSource = { group: '', recipe: { kind: 'description', narrowing: {} } };
  // The whole description gets half of the attempts, as each group covers only a corner of it.
  return isDescribedInFull
    ? [whole, ...inputSources.flatMap((inputSource) => [inputSource, whole])]
    : inputSources;
}

/** Where the problem cannot make inputs, a description is guessed from its stored ones. */
export async function huntOrGuess(
  audit: Audit,
  request: HuntRequest & { runs: number },
): Promise<HuntResult> {
  const { judge } = audit;
  const makesInputs = request.inputSources.length > 0 || judge.problem.description !== null;
  return makesInputs ? hunt(judge, request) : (await import('./guessed-hunt.ts')).huntByGuess(audit, request);
}

export function canHunt({ judge: { problem, tools }, options }: Audit): boolean {
  return options.runs !== 0 && (tools.reference !== null || problem.judging.interactor !== null);
}

/** The finding for a setter's program that failed during a hunt. Any other error is rethrown. */
export function huntFaultFinding(error: unknown): Finding {
  if (!(error instanceof HuntFault)) return faultFinding(error);
  const { cause, source } = error.fault;
  return {
    check: cause === 'invalid-input' ? 'invalid-input' : 'broken-program',
    severity: 'error',
    message: error.message,
    path: findSourceFile(source),
  };
}

/** Words for a finding, such as "this shrunk input (in 3 of 10 runs)". */
export function describeCounterexample({ isFullyShrunk, flaky }: Counterexample): string {
  const sometimes = flaky === null ? '' : ` (in ${flaky.failures} of ${formatCount(flaky.runs, 'run')})`;
  return `this ${isFullyShrunk ? 'shrunk ' : ''}input${sometimes}`;
}

/** With `--save`, writes the input as a case that is named after the solution, and says where. Otherwise null. */
export function saveCatch(
  { judge, options }: Audit,
  solutionName: string,
  { failure: { input, answer } }: Counterexample,
  subfolder = '',
): string | null {
  const folder = chooseSaveFolder(judge.problem, options);
  if (folder === null) return null;

  const stem = solutionName.replace(/^.*\/|\.[^./]*$/g, '');
  const path = saveCase(join(folder, subfolder), stem, input, answer);
  judge.emit({ type: 'case-saved', path });
  return `It is saved as ${displayPath(path)}; run verify again.`;
}

/** The finding for a wrong solution that no case catches, with an input that does if one is found. */
export async function huntSurvivor(
  audit: Audit,
  judged: JudgedSolution,
  expectation: Expectation,
): Promise<Finding[]> {
  const { judge, options } = audit;
  const { known, solution } = judged;
  const survived = breachFinding(judged, { kind: 'survived', expectation });
  const inputSources = huntInputSources(judge, known.extraGroups);
  if (solution === null || !canHunt(audit)) return [survived];

  judge.emit({ type: 'activity', text: `Hunting for an input that catches ${known.name}` });
  const result = await huntOrGuess(audit, {
    solutions: [solution],
    inputSources,
    seed: judge.seed,
    runs: options.runs ?? SURVIVOR_RUNS,
    isWanted: ({ verdict }): boolean => expectation.required.includes(verdict),
  }).catch(huntFaultFinding);
  if ('check' in result) return [survived, result];
  if (result.counterexample === null && result.runs === 0) return [survived];
  if (result.counterexample === null) {
    const mayBeLenient = judge.problem.judging.checkers.length > 0 && expectation.required.includes('WA');
    const doubt = mayBeLenient ? ' If it is wrong, the checker may be accepting its wrong outputs.' : '';
    const outcome = `A hunt of ${formatCount(result.runs, 'run')} did not catch it either.${doubt}`;
    return [{ ...survived, message: `${survived.message}\n${outcome}` }];
  }

  const { input, verdict, message } = result.counterexample.failure;
  return [
    finding('solution-verdict', {
      cause: `${survivalCause(known.name, expectation)}\nA hunt gave it ${verdict} on ${describeCounterexample(result.counterexample)}: ${message}`,
      change:
        saveCatch(audit, known.name, result.counterexample) ?? 'Add the input as a case, which --save does.',
      path: findSourceFile(known.source),
      input: { kind: 'bytes', bytes: input },
    }),
  ];
}
