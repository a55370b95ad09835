import type { NumberedMutant } from '../../model/mutate-report.ts';
import type { MutateReport } from '../../model/report.ts';

function byIndex(left: NumberedMutant, right: NumberedMutant): number {
  return left.index - right.index;
}

/** Shards share out the mutants, and draw the same inputs. */
export function mergeMutateShards(shards: readonly MutateReport[]): MutateReport {
  const sources = shards.flatMap((shard) => shard.sources);
  return {
    ...(shards[0] as MutateReport),
    ok: shards.every(({ ok }) => ok),
    runs: Math.max(...shards.map(({ runs }) => runs)),
    mutants: shards.flatMap(({ mutants }) => mutants).sort(byIndex),
    unreached: shards.flatMap(({ unreached }) => unreached).sort(byIndex),
    sources: [...new Map(sources.map((source) => [source.file, source])).values()],
  };
}
