import type { JudgeContext } from '../../judge/context.ts';
import type { Shard, TestOptions } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import type { ShardStamp } from '../../model/report.ts';
import { runHashOf } from '../run-hash.ts';
import type { NamedSource } from '../solution-sources.ts';

export function shardStampOf(
  context: JudgeContext,
  { failFast = false, baseline, maxSlowdown }: TestOptions,
  shard: Shard,
  cases: readonly TestCase[],
  solutions: readonly NamedSource[],
): ShardStamp {
  const runHash = runHashOf(context, { settings: [failFast, maxSlowdown], solutions, cases, baseline });
  return { ...shard, runHash, ...(failFast && { failFast }) };
}

/** Cases are dealt out in turn, so that each shard gets its share of the large ones. */
export function isInShard(index: number, shard: Shard | undefined): boolean {
  return shard === undefined || index % shard.count === shard.index - 1;
}
