import { combineFingerprints, fingerprintContents, fingerprintSettings } from '../cache/fingerprint.ts';
import { hashContent } from '../cache/hash.ts';
import type { ProblemJudge } from '../judge/problem-judge.ts';
import type { Solution } from '../judge/solution.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import type { CompileError } from '../model/program.ts';
import type { ShardStamp } from '../model/report.ts';

export const HASH_LENGTH = 16;

/** What decides the result of a run that shards share, beside its seed and limits. */
export interface ShardedRun {
  readonly builds: readonly (Solution | CompileError)[];
  /** The fingerprints of the run's cases and of the job's own settings. */
  readonly listFingerprints: () => Promise<Fingerprint[]>;
}

/** Equal on every machine for the shards of one run. It is empty after an interrupt, as such a report is never merged. */
export async function hashRun(
  judge: ProblemJudge,
  { builds, listFingerprints }: ShardedRun,
): Promise<string> {
  if (judge.signal.aborted) return '';

  const solutions = builds.map((build) =>
    build.kind === 'built'
      ? build.fingerprint()
      : fingerprintContents(
          judge.machine.cache,
          build.sourcePaths.map((path) => ({ kind: 'file', path })),
        ),
  );
  const { portable } = combineFingerprints([
    fingerprintSettings(judge.seed, judge.limits),
    ...(await Promise.all(solutions)),
    ...(await listFingerprints()),
  ]);
  return portable.slice(0, HASH_LENGTH);
}

export function stampBaseline(path: string | undefined): Pick<ShardStamp, 'baselineHash'> {
  return path === undefined ? {} : { baselineHash: hashContent({ kind: 'file', path }) };
}
