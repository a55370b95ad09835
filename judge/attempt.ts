import type { Slot } from '../execution/launcher.ts';
import { isDiskFull } from '../execution/scratch.ts';
import type { Diagnosed } from '../model/diagnosis.ts';
import type { Limits } from '../model/limits.ts';
import type { CaseData } from '../model/problem.ts';
import type { Resident } from '../model/program.ts';
import { isFailure } from '../model/result.ts';
import { resolveJudging } from '../testdata/case-judging.ts';
import { adviseOnFailure } from './hints.ts';
import { type Observation, runPasses } from './passes.ts';
import type { ProblemJudge } from './problem-judge.ts';
import type { Solution } from './solution.ts';
import { decideVerdict, type JudgedRun, type Ruling } from './verdict.ts';

/** The solution's output is `execution.output`. Only a solution that is being debugged gets a diagnosis here. */
export interface Attempt extends Observation, Ruling, Diagnosed, Pick<JudgedRun, 'isFlaky'> {}

export interface AttemptOptions {
  /** In place of the case's and the problem's. */
  readonly limits?: Limits;
  readonly cold?: boolean;
  readonly keptStderrBytes?: number;
  /** Record an interaction, which slows it down. */
  readonly transcribe?: boolean;
  /** Do not run it again because load may have decided it, and add no hints. */
  readonly unconfirmed?: boolean;
  /** Take a fast start's word for a failure. It is for the shrinker's steps, of which the last is confirmed. */
  readonly tentative?: boolean;
  /** Where the plain build crashes, do not run the checked one, which could only add the cause. */
  readonly skipsCrashCause?: boolean;
}

const FULL_DISK: Ruling = {
  verdict: 'JE',
  message: 'It failed while the disk of the temporary folder was full. Free some space, or set TMPDIR.',
};

/** How far past the time limit a program may run. A busy neighbour on a shared core can add about this much. */
function allowGraceMs({ cpuMs }: Limits): number {
  return Math.min(cpuMs / 2, 1000 + cpuMs / 10);
}

function mayBeDueToLoad({ verdict, execution: { ending }, wasCrowded }: Attempt): boolean {
  // The kernel sends SIGKILL to one program when all of them together have used up the memory.
  if (verdict === 'RE') return wasCrowded && ending.kind === 'signalled' && ending.signal === 'SIGKILL';
  return verdict === 'TLE' && (ending.kind !== 'stopped' || (ending.limit === 'wall' && wasCrowded));
}

/**
 * Runs a solution on a case and judges it: the one path for `test`, `stress` and `verify`.
 * A result that a fast start or the machine's load could have caused is replaced by that of a second run.
 */
export async function attempt(
  judge: ProblemJudge,
  slot: Slot,
  solution: Solution,
  data: CaseData,
  options: AttemptOptions = {},
): Promise<Attempt> {
  const { machine } = judge;
  const { program, fastStartRecord } = solution;
  const { settings } = data;
  const limits =
    options.limits ?? (settings?.limits ? { ...judge.limits, ...settings.limits } : judge.limits);
  const judging = resolveJudging(judge.problem, settings);
  const transcribe = options.transcribe ?? false;
  const skipsCheck = data.noAnswer !== undefined;

  const runOnce = async (runner: Slot, resident?: Resident): Promise<Attempt> => {
    const graceMs = allowGraceMs(limits);
    const request = {
      program,
      limits,
      resident,
      graceMs,
      args: settings?.solutionArgs,
      files: settings?.files,
      keptStderrBytes: options.keptStderrBytes,
    };
    const observation = await runPasses(
      { judge, slot: runner, judging, request, transcribe, skipsCheck },
      data,
    );
    const ruling = decideVerdict(observation, skipsCheck);
    // A write to a full disk shows as a crash, or as an output cut short.
    const isStarved = (ruling.verdict === 'RE' || ruling.verdict === 'WA') && isDiskFull(machine.workFolder);
    const { verdict, message } = isStarved ? FULL_DISK : ruling;
    return { verdict, message, ...observation };
  };
  const runOn = (runner: Slot, cold: boolean): Promise<Attempt> =>
    fastStartRecord.start(cold, (resident) => runOnce(runner, resident), options.tentative);

  const isThorough = !options.unconfirmed;
  // An interaction needs a process of its own, whose pipes close when it ends.
  const needsOwnProcess = judging.interactor !== null && !program.fastStart?.forks;
  // With no answer, nothing would show an output that a fast start had changed.
  const first = await runOn(
    slot,
    Boolean(options.cold || judge.options.cold || needsOwnProcess || (skipsCheck && !options.tentative)),
  );
  let result = fastStartRecord.needsPlainRun(first, options.tentative) ? await runOn(slot, true) : first;
  // A heuristic that overran with the machine to itself would only get a second throw of the dice.
  if (isThorough && mayBeDueToLoad(result) && (result.wasCrowded || !solution.isHeuristic))
    result = await runOn(machine.pool.alone(slot), true);
  if (result !== first) fastStartRecord.compare(first, result);
  if (result.verdict !== first.verdict && !first.execution.warm) result = { ...result, isFlaky: true };
  solution.onAttempt?.(result);

  if (isThorough && isFailure(result))
    result = { ...result, message: adviseOnFailure(judge, solution, result, judging, settings?.files) };
  if (solution.debugBuilds === null || transcribe) return result;
  if (options.skipsCrashCause && result.verdict === 'RE') return result;

  const { debugCase } = await import('./diagnosis/debug.ts');
  return debugCase({ judge, slot, data, judging, limits }, program, solution.debugBuilds, result);
}
