import { combineFingerprints, fingerprintContents, fingerprintSettings } from '../../../cache/fingerprint.ts';
import type { Cache } from '../../../cache/store.ts';
import { UserError } from '../../../model/error.ts';
import { groupBy } from '../../../model/group-by.ts';
import { isInShard } from '../../../model/option-table.ts';
import type { Shard, TestOptions } from '../../../model/options.ts';
import type { ShardStamp } from '../../../model/report.ts';
import { listCommits } from '../../commits.ts';
import { optionWords } from '../../replay.ts';
import { HASH_LENGTH, stampBaseline } from '../../shard-stamp.ts';
import { listSolutionPaths } from '../../solution-sources.ts';
import type { LibraryPlan, LibrarySource } from './plan.ts';

function namePlace({ problem }: LibrarySource): string {
  return problem instanceof UserError ? '' : problem.relativePath;
}

/** This shard's sources, in one batch for each problem. Whole problems are dealt, so that each is generated only once. */
export function dealBatches({ sources }: LibraryPlan, shard: Shard | undefined): LibrarySource[][] {
  return [...groupBy(sources, namePlace).values()].filter((_, index) => isInShard(index, shard));
}

/** A shard builds only its own sources, so the hash covers the text of all. The commits stand for what they include. */
export async function stampShard(
  cache: Cache,
  { sources, folder }: LibraryPlan,
  options: TestOptions,
  shard: Shard,
): Promise<ShardStamp> {
  const { count, groups, cases, failFast, maxSlowdown, baseline } = options;
  const paths = [...listSolutionPaths(sources), ...(baseline === undefined ? [] : [baseline])];
  const { portable } = combineFingerprints([
    fingerprintSettings(sources.map((source) => [source.name, namePlace(source)])),
    fingerprintSettings(optionWords({ ...options, problem: undefined })),
    fingerprintSettings(count, groups, cases, failFast, maxSlowdown),
    fingerprintContents(
      cache,
      paths.map((path) => ({ kind: 'file', path })),
    ),
  ]);
  const commits = await listCommits([folder, ...listSolutionPaths(sources)]);
  return { ...shard, runHash: portable.slice(0, HASH_LENGTH), commits, ...stampBaseline(baseline) };
}
