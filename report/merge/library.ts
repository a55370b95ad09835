import { UserError } from '../../model/error.ts';
import type { BaselineChange, TestReport } from '../../model/report.ts';
import { concludeLibrary } from '../library.ts';

/** Each shard of a library holds whole sources. */
export function mergeLibraryShards(
  shards: readonly TestReport[],
  changes: readonly BaselineChange[] | undefined,
): TestReport {
  const first = shards[0] as TestReport;
  const solutions = shards.flatMap((shard) => shard.solutions);
  const sourceCount = first.library?.sourceCount;
  if (solutions.length !== sourceCount || new Set(solutions.map(({ name }) => name)).size !== sourceCount)
    throw new UserError(
      `The shards do not hold each of the ${sourceCount} sources once.`,
      'Run the shards again.',
    );

  return concludeLibrary({
    ...first,
    solutions,
    caseCount: shards.reduce((sum, { caseCount }) => sum + caseCount, 0),
    changes,
  });
}
