import { readContentText } from '../../model/content.ts';
import type { Diagnosis, Inquiry } from '../../model/diagnosis.ts';
import { UserError } from '../../model/error.ts';
import { ranOutOfTime } from '../../model/execution.ts';
import type { Family } from '../../model/language.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { findSlowLine, findWaitingLine, isStillReading } from './hot-line.ts';
import { addJvmSampler } from './jvm.ts';
import { addNativeSampler } from './native.ts';
import { addPythonSampler } from './python.ts';
import { findRecursion } from './recursion.ts';
import type { ProfileRequest } from './request.ts';
import { type Profile, SAMPLES_NAME, type Sampler } from './sampler.ts';

/** Each throws a `UserError` if the toolchain lacks something. */
const SAMPLERS: Partial<Record<Family, (request: ProfileRequest) => Promise<Sampler>>> = {
  native: addNativeSampler,
  rust: addNativeSampler,
  python: addPythonSampler,
  java: addJvmSampler,
  kotlin: addJvmSampler,
};

const SHORT_RUN_MS = 1500;
/** For a program that is still reading after the short run, or has a memory limit to reach. */
const LONG_RUN_MS = 4000;
/** The run of a program that waits ends at the wall limit that follows from this. */
const WAITING_RUN_MS = 700;
/** The share of the memory limit from which a recursion counts as the cause. */
const RECURSION_SHARE = 0.4;
/** A run that is cut short has no time to fill a large limit. */
const ENOUGH_RECURSION_BYTES = 128 * MEBIBYTE;

interface SampledRun extends Profile {
  readonly wasCutShort: boolean;
  readonly limitBytes: number;
}

async function sample(request: ProfileRequest, sampler: Sampler, cpuMs: number): Promise<SampledRun> {
  const { program, extraMemoryBytes = 0 } = sampler;
  const memoryBytes = request.limits.memoryBytes + extraMemoryBytes;
  request.signal.throwIfAborted();
  const { collected, ending } = await request.run({
    program: { ...program, fastStart: null, access: { ...program.access, isScratchReadOnly: false } },
    limits: { ...request.limits, cpuMs, memoryBytes },
    collect: [SAMPLES_NAME],
  });
  request.signal.throwIfAborted();

  const content = collected[SAMPLES_NAME];
  if (content === undefined)
    throw new UserError('The sampler did not start. It cannot in a program built with -static or -m32.');
  const wasCutShort = ranOutOfTime(ending);
  return { ...(await sampler.readProfile(readContentText(content))), wasCutShort, limitBytes: memoryBytes };
}

async function findCause(request: ProfileRequest, sampler: Sampler): Promise<Diagnosis | null> {
  const { verdict, limits, cpuMs, program } = request;
  if (verdict === 'TLE' && cpuMs !== null && cpuMs < limits.cpuMs / 2)
    return findWaitingLine(await sample(request, sampler, WAITING_RUN_MS), program);

  let run = await sample(request, sampler, verdict === 'TLE' ? SHORT_RUN_MS : LONG_RUN_MS);
  if (verdict === 'TLE' && run.wasCutShort && isStillReading(run.samples))
    run = await sample(request, sampler, LONG_RUN_MS);

  const shareBytes = RECURSION_SHARE * run.limitBytes;
  const leastBytes = run.wasCutShort ? Math.min(shareBytes, ENOUGH_RECURSION_BYTES) : shareBytes;
  const recursion = findRecursion(run.samples, program, leastBytes);
  if (recursion !== null || verdict !== 'TLE') return recursion;

  const slow = findSlowLine(run, program, run.wasCutShort);
  const other = await sampler.reconsider?.(slow?.sourceLine ?? '');
  return other ? findCause(request, other) : slow;
}

/**
 * Runs a program again with a sampler, to find the line where its time goes, or the recursion that fills its memory.
 * If the request's signal aborts, this rejects with its reason.
 */
export async function profileFailure(request: ProfileRequest): Promise<Inquiry> {
  const addSampler = SAMPLERS[request.language.family];
  if (addSampler === undefined) return { kind: 'no-cause' };

  try {
    const diagnosis = await findCause(request, await addSampler(request));
    return diagnosis === null ? { kind: 'no-cause' } : { kind: 'found', diagnosis };
  } catch (error) {
    if (error instanceof UserError) return { kind: 'unavailable', reason: error.message };
    throw error;
  }
}
