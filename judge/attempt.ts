import type { Slot } from '../execution/launcher.ts';
import { isDiskFull } from '../execution/scratch.ts';
import type { Diagnosed } from '../model/diagnosis.ts';
import type { Limits } from '../model/limits.ts';
import type { CaseData } from '../model/problem.ts';
import type { Resident } from '../model/program.ts';
import { isFailure } from '../model/result.ts';
import { adviseOnFailure } from './hints.ts';
import { type Observation, runPasses } from './passes.ts';
import type { ProblemJudge } from './problem-judge.ts';
import { createScene, type Scene } from './scene.ts';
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

async function runOnce(
  { judge, slot, data, judging, limits }: Scene,
  { program }: Solution,
  { keptStderrBytes, transcribe = false }: AttemptOptions,
  resident: Resident | undefined,
): Promise<Attempt> {
  const request = {
    program,
    limits,
    resident,
    graceMs: allowGraceMs(limits),
    args: data.settings?.solutionArgs,
    files: data.settings?.files,
    keptStderrBytes,
  };
  const skipsCheck = data.noAnswer !== undefined;
  const observation = await runPasses({ judge, slot, judging, request, transcribe, skipsCheck }, data);

  const ruling = decideVerdict(observation, skipsCheck);
  // A write to a full disk shows as a crash, or as an output cut short.
  const isStarved =
    (ruling.verdict === 'RE' || ruling.verdict === 'WA') && isDiskFull(judge.machine.workFolder);
  const { verdict, message } = isStarved ? FULL_DISK : ruling;
  return { verdict, message, ...observation };
}

function needsPlainStart(
  { judge, data, judging }: Scene,
  { program }: Solution,
  options: AttemptOptions,
): boolean {
  // An interaction needs a process of its own, whose pipes close when it ends.
  const needsOwnProcess = judging.interactor !== null && !program.fastStart?.forks;
  // With no answer, nothing would show an output that a fast start had changed.
  const isUnchecked = data.noAnswer !== undefined && !options.tentative;
  return Boolean(options.cold || judge.options.cold || needsOwnProcess || isUnchecked);
}

/** A run that records an interaction only repeats one that was judged already. */
function wantsCheckedRun({ verdict }: Attempt, { transcribe, skipsCrashCause }: AttemptOptions): boolean {
  return !transcribe && !(skipsCrashCause && verdict === 'RE');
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
  const { fastStartRecord } = solution;
  const { tentative, unconfirmed } = options;
  const scene = createScene(judge, slot, data, options.limits);
  const run = (where: Scene, isPlain: boolean): Promise<Attempt> =>
    fastStartRecord.start(isPlain, (resident) => runOnce(where, solution, options, resident), tentative);

  const first = await run(scene, needsPlainStart(scene, solution, options));
  let result = fastStartRecord.needsPlainRun(first, tentative) ? await run(scene, true) : first;
  // A heuristic that overran with the machine to itself is not run again, as it could then pass only by luck.
  if (!unconfirmed && mayBeDueToLoad(result) && (result.wasCrowded || !solution.isHeuristic))
    result = await run({ ...scene, slot: judge.machine.pool.alone(slot) }, true);

  if (result !== first) fastStartRecord.compare(first, result);
  if (result.verdict !== first.verdict && !first.execution.warm) result = { ...result, isFlaky: true };
  solution.onAttempt?.(result);

  if (!unconfirmed && isFailure(result))
    result = {
      ...result,
      message: adviseOnFailure(judge, solution, result, scene.judging, data.settings?.files),
    };
  if (solution.debugBuilds === null || !wantsCheckedRun(result, options)) return result;

  const { debugCase } = await import('./diagnosis/debug.ts');
  return debugCase(scene, solution.program, solution.debugBuilds, result);
}
