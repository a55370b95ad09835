import type { Slot } from '../execution/launcher.ts';
import { isDiskFull } from '../execution/scratch.ts';
import type { Limits } from '../model/limits.ts';
import type { CaseData, Judging } from '../model/problem.ts';
import type { Program } from '../model/program.ts';
import type { Verdict } from '../model/result.ts';
import type { JudgeContext } from './context.ts';
import { hintFor } from './hints.ts';
import { type Observation, runPasses } from './passes.ts';
import { chargedMs, decideVerdict, type Ruling } from './verdict.ts';

/** The solution's output is `execution.output`. */
export interface Attempt extends Observation, Ruling {}

export interface AttemptOptions {
  /** In place of the case's and the problem's. */
  readonly limits?: Limits;
  readonly cold?: boolean;
  /** Record an interaction, which slows it down. */
  readonly transcribe?: boolean;
  /** Take the first run's word. For a search, which confirms what it finds in the end. */
  readonly unconfirmed?: boolean;
}

/** What cold runs have shown about a program's warm ones. */
interface WarmRecord {
  readonly agreements: Map<Verdict, number>;
  hasDisagreed: boolean;
}

const AGREEMENTS_NEEDED = 3;
const NEAR_LIMIT_SHARE = 0.8;
const FULL_DISK: Ruling = {
  verdict: 'JE',
  message: 'It failed while the disk of the temporary folder was full. Free some space, or set TMPDIR.',
};

const warmRecords = new WeakMap<Program, WarmRecord>();

function caseLimits(context: JudgeContext, { settings }: Pick<CaseData, 'settings'>): Limits {
  return settings?.limits === undefined ? context.limits : { ...context.limits, ...settings.limits };
}

export function caseJudging({ problem }: JudgeContext, { settings }: Pick<CaseData, 'settings'>): Judging {
  return settings?.judging === undefined ? problem.judging : { ...problem.judging, ...settings.judging };
}

/** A busy neighbour on a shared core can add about this much CPU time. */
function graceMs({ cpuMs }: Limits): number {
  return Math.min(cpuMs / 2, 1000 + cpuMs / 10);
}

function mayBeDueToLoad({ verdict, execution: { ending }, wasCrowded }: Attempt): boolean {
  // That is how the kernel ends a program when all of them together have used up the memory.
  if (verdict === 'RE') return wasCrowded && ending.kind === 'signalled' && ending.signal === 'SIGKILL';
  return verdict === 'TLE' && (ending.kind !== 'stopped' || (ending.limit === 'wall' && wasCrowded));
}

function isNearLimit({ execution, limits }: Attempt): boolean {
  if (execution.ending.kind === 'stopped') return false;
  return (
    chargedMs(execution) > NEAR_LIMIT_SHARE * limits.cpuMs ||
    (execution.peakBytes ?? 0) > NEAR_LIMIT_SHARE * limits.memoryBytes
  );
}

function needsColdRun(result: Attempt, record: WarmRecord): boolean {
  if (!result.execution.warm) return false;
  if (isNearLimit(result)) return true;
  return (
    result.verdict !== 'AC' &&
    (record.hasDisagreed || (record.agreements.get(result.verdict) ?? 0) < AGREEMENTS_NEEDED)
  );
}

/** The same verdict for another cause says nothing about the cases that are not confirmed. */
function isSameOutcome(warm: Attempt, cold: Attempt): boolean {
  return warm.message === cold.message && warm.execution.stderr === cold.execution.stderr;
}

/**
 * Runs a program on a case and judges it: the one path for `test`, `stress` and `verify`.
 * A result that a warm start or the machine's load could have caused is replaced by that of a second run.
 */
export async function attempt(
  context: JudgeContext,
  slot: Slot,
  program: Program,
  data: CaseData,
  options: AttemptOptions = {},
): Promise<Attempt> {
  const limits = options.limits ?? caseLimits(context, data);
  const judging = caseJudging(context, data);
  const record = warmRecords.get(program) ?? { agreements: new Map(), hasDisagreed: false };
  warmRecords.set(program, record);
  const runOn = async (runner: Slot, cold: boolean): Promise<Attempt> => {
    const request = {
      program,
      limits,
      cold,
      graceMs: graceMs(limits),
      args: data.settings?.solutionArgs,
      files: data.settings?.files,
    };
    const observation = await runPasses(
      { context, slot: runner, judging, request, transcribe: options.transcribe ?? false },
      data,
    );
    const ruling = decideVerdict(observation);
    // A write that failed shows as a crash, or as an output cut short.
    const isStarved = (ruling.verdict === 'RE' || ruling.verdict === 'WA') && isDiskFull(context.workFolder);
    return { ...observation, ...(isStarved ? FULL_DISK : ruling) };
  };

  let result = await runOn(slot, Boolean(options.cold || context.options.cold || record.hasDisagreed));
  if (options.unconfirmed) return result;
  if (!mayBeDueToLoad(result) && needsColdRun(result, record)) {
    const warm = result;
    result = await runOn(slot, true);
    if (result.verdict !== warm.verdict) record.hasDisagreed ||= !isNearLimit(warm);
    else if (isSameOutcome(warm, result))
      record.agreements.set(warm.verdict, (record.agreements.get(warm.verdict) ?? 0) + 1);
  }
  if (mayBeDueToLoad(result)) result = await runOn(context.pool.alone(slot), true);
  if (result.verdict === 'AC' || result.verdict === 'JE') return result;
  const hint = hintFor(context, { program, files: data.settings?.files }, judging, result);
  return hint === null ? result : { ...result, message: `${result.message}\n${hint}` };
}
