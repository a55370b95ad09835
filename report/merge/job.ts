import { UserError } from '../../model/error.ts';
import type { MutateReport, RepositoryReport, StressReport, TestReport } from '../../model/report.ts';
import { readShardReport, type ShardReport } from '../stored-report.ts';
import { mergeMutateShards } from './mutate.ts';
import { mergeRepositoryShards } from './repository.ts';
import { mergeStressShards } from './stress.ts';
import { mergeTestShards } from './test.ts';

type MergedReport = TestReport | StressReport | MutateReport | RepositoryReport;

const MISSING_NAMED = 10;

/** A shard that ran outside a Git checkout names no commit, and is taken on trust. */
function refuseMixedCommits(shards: readonly { path: string; report: ShardReport }[]): void {
  const [first, ...rest] = shards.flatMap(({ path, report: { shard } }) =>
    shard.commits === undefined ? [] : { path, commits: shard.commits.join(' and ') },
  );
  const other = rest.find(({ commits }) => commits !== first?.commits);
  if (first === undefined || other === undefined) return;

  throw new UserError(
    `${other.path} is from another commit than ${first.path}: ${other.commits}, not ${first.commits}.`,
    'Check out the same commit for every shard.',
  );
}

/** Reads the shards in order. Throws unless they are all from one run and each is there once. */
function readAllShards(paths: readonly string[]): ShardReport[] {
  const shards = paths.map((path) => ({ path, report: readShardReport(path) }));
  const [first] = shards;
  if (first === undefined) throw new UserError('No report was named.', 'Name the report of every shard.');

  const { count, runHash } = first.report.shard;
  const pathsByIndex = new Map<number, string>();
  for (const { path, report } of shards) {
    const { shard, job } = report;
    if (
      job !== first.report.job ||
      shard.runHash !== runHash ||
      shard.count !== count ||
      shard.index > count
    ) {
      throw new UserError(
        `${path} is from another run than ${first.path}.`,
        'Give every shard the same version of judgekit, solutions, cases, seed, flags and N in --shard I/N.',
      );
    }
    const twin = pathsByIndex.get(shard.index);
    if (twin !== undefined) {
      throw new UserError(
        `Shard ${shard.index}/${count} is repeated: ${twin} and ${path}.`,
        'Name each shard once.',
      );
    }
    pathsByIndex.set(shard.index, path);
  }

  refuseMixedCommits(shards);

  if (shards.length < count) {
    const missing = Array.from(
      { length: Math.min(count, shards.length + MISSING_NAMED) },
      (_, index) => index + 1,
    )
      .filter((index) => !pathsByIndex.has(index))
      .map((index) => `${index}/${count}`);
    const more = missing.length < count - shards.length ? ' and more' : '';
    throw new UserError(
      `${missing.length === 1 ? 'A shard is' : 'Shards are'} missing: ${missing.join(', ')}${more}.`,
      'Name the report of every shard.',
    );
  }
  return shards.map(({ report }) => report).sort((left, right) => left.shard.index - right.shard.index);
}

/** The shards are all of one job. */
function mergeJob(shards: readonly ShardReport[]): MergedReport {
  switch ((shards[0] as ShardReport).job) {
    case 'test':
      return mergeTestShards(shards as readonly TestReport[]);
    case 'stress':
      return mergeStressShards(shards as readonly StressReport[]);
    case 'mutate':
      return mergeMutateShards(shards as readonly MutateReport[]);
    case 'verify':
      return mergeRepositoryShards(shards as readonly RepositoryReport[]);
  }
}

/** The report that one run would have given. */
export function mergeShards(paths: readonly string[]): MergedReport {
  const shards = readAllShards(paths);

  return {
    ...mergeJob(shards),
    elapsedMs: Math.max(...shards.map(({ elapsedMs }) => elapsedMs)),
    notices: [...new Set(shards.flatMap(({ notices }) => notices))],
    shard: undefined,
  };
}
