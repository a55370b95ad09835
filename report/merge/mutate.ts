import { isSuccess, type NumberedMutant } from '../../model/mutate-report.ts';
import type { MutateReport } from '../../model/report.ts';

function byIndex(left: NumberedMutant, right: NumberedMutant): number {
  return left.index - right.index;
}

/** Shards share out the mutants, and draw the same inputs. */
export function mergeMutateShards(shards: readonly MutateReport[]): MutateReport {
  const sources = shards.flatMap((shard) => shard.sources);
  const mutants = shards.flatMap((shard) => shard.mutants).sort(byIndex);
  return {
    ...(shards[0] as MutateReport),
    ok: isSuccess(mutants) && !shards.some(({ interrupted }) => interrupted),
    runs: Math.max(...shards.map(({ runs }) => runs)),
    mutants,
    unreached: shards.flatMap(({ unreached }) => unreached).sort(byIndex),
    sources: [...new Map(sources.map((source) => [source.file, source])).values()],
  };
}
