import { createHash } from 'node:crypto';
import { contentSizeBytes } from '../../model/content.ts';
import type { Shard } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import type { JudgeContext } from '../context.ts';

/** Equal on every machine for the same run, so it holds no absolute path. */
export function runHashOf(
  { problem, seed, limits, options }: JudgeContext,
  cases: readonly TestCase[],
  solutionNames: readonly string[],
): string {
  const hash = createHash('sha256').update(
    JSON.stringify([seed, limits, problem.judging.comparison, options.compileFlags, solutionNames]),
  );
  for (const { name, origin } of cases)
    hash.update(`\0${name}\0${origin.kind === 'stored' ? contentSizeBytes(origin.input) : origin.seed}`);
  return hash.digest('hex').slice(0, 16);
}

/** Cases are dealt out in turn, so that each shard gets its share of the large ones. */
export function isInShard(index: number, shard: Shard | undefined): boolean {
  return shard === undefined || index % shard.count === shard.index - 1;
}
