import type { CheckedBuilds } from '../../diagnosis/checked-builds.ts';
import type { CheckedProgram } from '../../diagnosis/native/checked-build.ts';
import type { CheckedRun } from '../../diagnosis/native/checked-run.ts';
import { contentSizeBytes } from '../../model/content.ts';
import type { Diagnosis } from '../../model/diagnosis.ts';
import { describeEnding } from '../../model/execution.ts';
import { type Limits, MEBIBYTE } from '../../model/limits.ts';
import type { Verdict } from '../../model/result.ts';
import type { Observation } from '../passes.ts';
import type { Scene } from '../scene.ts';
import { rerun } from './rerun.ts';

/** What the checked build showed on one case. */
export type Check =
  | { readonly kind: 'found'; readonly diagnosis: Diagnosis; readonly observation: Observation }
  | { readonly kind: 'clean'; readonly possibleCause: Diagnosis | null; readonly observation: Observation }
  /** `unbuilt` is the toolchain's fault. The reason is a sentence for the user. */
  | { readonly kind: 'unbuilt'; readonly reason: string }
  | {
      readonly kind: 'unfinished';
      readonly reason: string;
      readonly possibleCause: Diagnosis | null;
      readonly observation: Observation;
    };

export interface CheckRequest {
  /** The plain build's. */
  readonly verdict: Verdict;
  /** What one checked run may take. */
  readonly cpuMs: number;
  readonly checksOutput?: boolean;
  /** The verdict is TLE already, so a run that does not end is no news. */
  readonly expectsTimeout?: boolean;
}

/** Full checks that take longer have most likely made a search linear, and would never end. */
const LONGEST_FULL_CHECK_MS = 2000;
/** A sanitizer holds freed memory back, and pads every object to as much as three times its size. */
const SANITIZER_BYTES = 512 * MEBIBYTE;
const MOST_PADDING_BYTES = 1024 * MEBIBYTE;

function widenLimits({ memoryBytes, outputBytes }: Limits, cpuMs: number): Limits {
  const paddingBytes = Math.min(2 * memoryBytes, MOST_PADDING_BYTES);
  return { cpuMs, memoryBytes: memoryBytes + paddingBytes + SANITIZER_BYTES, outputBytes };
}

/** Runs it again with fewer checks for as long as one of them may be to blame for the outcome. */
async function runChecked(
  scene: Scene,
  builds: CheckedBuilds,
  built: CheckedProgram,
  limits: Limits,
  checksOutput?: boolean,
): Promise<{ observation: Observation; run: CheckedRun }> {
  const observation = await rerun(scene, { program: built.program, limits }, checksOutput);
  const run = await builds.read(built, observation.execution);
  const program = builds.relax?.(built.program, run, observation.check?.kind === 'rejected');
  return program
    ? runChecked(scene, builds, { ...built, program }, limits, checksOutput)
    : { observation, run };
}

/** Runs a case on the checked build, as deeply as its size and the time allow. */
export async function check(scene: Scene, builds: CheckedBuilds, request: CheckRequest): Promise<Check> {
  const depths = builds.listDepths(contentSizeBytes(scene.data.input));
  // A checked build has larger frames, so it may run out of stack where the plain one does not.
  const hasEnded = ['AC', 'RAN', 'WA'].includes(request.verdict);

  for (let index = 0; ; index++) {
    const built = await builds.build(depths[index] ?? 'constant-time');
    if (built.kind !== 'built') return { kind: 'unbuilt', reason: built.reason };

    const isLast = index === depths.length - 1 || request.expectsTimeout;
    const cpuMs = isLast ? request.cpuMs : Math.min(request.cpuMs, LONGEST_FULL_CHECK_MS);
    const { possibleCause } = built;
    const limits = widenLimits(scene.limits, cpuMs);
    const { observation, run } = await runChecked(scene, builds, built, limits, request.checksOutput);
    if (run.kind === 'found' && run.diagnosis.isPossible) {
      const { title, file, line } = run.diagnosis;
      const reason = `The checked build stopped at ${title}${file ? ` at ${file}:${line}` : ''}, which may be meant.`;
      return { kind: 'unfinished', reason, possibleCause: run.diagnosis, observation };
    }
    if (run.kind === 'found' && !(hasEnded && run.diagnosis.kind === 'recursion'))
      return { kind: 'found', diagnosis: run.diagnosis, observation };

    // An interactor that has rejected a reply has the solution stopped.
    const wasRejected = observation.checkCameFirst && observation.check?.kind === 'rejected';
    if (run.kind === 'clean' || wasRejected) return { kind: 'clean', possibleCause, observation };

    const { ending } = observation.execution;
    if (!isLast && ending.kind === 'stopped' && ending.limit === 'cpu') continue;
    const stop =
      run.kind === 'unfinished' && run.tookEndAddress
        ? 'stopped at the address of an element that does not exist'
        : describeEnding(ending);
    const end = run.kind === 'found' ? 'ran out of stack' : stop;
    return { kind: 'unfinished', reason: `The checked build ${end}.`, possibleCause, observation };
  }
}
