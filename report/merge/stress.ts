import type { StressReport } from '../../model/report.ts';

/** Shards share out the attempts, so the earliest failure among them is the one that one run would have met. */
export function mergeStressShards(shards: readonly StressReport[]): StressReport {
  const findFirstFailedAttempt = ({ compileError, counterexample }: StressReport): number =>
    compileError === undefined ? (counterexample?.attempt ?? Number.MAX_SAFE_INTEGER) : 0;
  const deciding = shards.reduce((best, shard) =>
    findFirstFailedAttempt(shard) < findFirstFailedAttempt(best) ? shard : best,
  );
  const runs = deciding.counterexample?.attempt ?? shards.reduce((sum, shard) => sum + shard.runs, 0);
  return { ...deciding, ok: shards.every(({ ok }) => ok), runs };
}
