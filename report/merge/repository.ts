import { UserError } from '../../model/error.ts';
import { type RepositoryReport, sumReused } from '../../model/report.ts';

/** The problems were dealt to the shards in turn, and are gathered in the same way. */
export function mergeRepositoryShards(shards: readonly RepositoryReport[]): RepositoryReport {
  const first = shards[0] as RepositoryReport;
  const { problemCount } = first;
  const isDealt = ({ problems }: RepositoryReport, index: number): boolean =>
    problems.length === Math.ceil((problemCount - index) / shards.length);
  if (!shards.every(isDealt))
    throw new UserError(
      `The shards do not hold each of the ${problemCount} problems once.`,
      'Run the shards again.',
    );

  const problems = first.problems.flatMap((_, round) =>
    shards.flatMap((shard) => shard.problems[round] ?? []),
  );
  return { ...first, ok: problems.every(({ ok }) => ok), reused: sumReused(problems), problems };
}
