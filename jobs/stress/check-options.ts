import { UserError } from '../../model/error.ts';
import type { StressOptions } from '../../model/options.ts';

function checkSlowOptions({ find, from, shard }: StressOptions): void {
  if (find !== 'slow') return;
  if (from !== undefined)
    throw new UserError(
      '--find slow makes its own inputs, and --from gives one.',
      'Leave out one of the two.',
    );
  if (shard !== undefined) {
    throw new UserError(
      '--find slow compares times, which shards cannot share.',
      'Leave out --shard, and raise --duration for a longer search.',
    );
  }
}

/** Refuses options that mean nothing to a search, or that contradict each other. */
export function checkOptions(options: StressOptions): void {
  const { runs, shard, seed, from, count, cases } = options;
  if (runs === 0) throw new UserError('--runs must be at least 1.');
  if (count !== undefined || cases?.length) {
    throw new UserError(
      '--count and --case choose among the cases of `test`.',
      'To bound a search, use --runs or --duration.',
    );
  }
  if (shard !== undefined && from !== undefined)
    throw new UserError('--from has one input, which shards cannot share.', 'Leave out --shard.');
  if (shard !== undefined && runs !== undefined && runs < shard.count)
    throw new UserError(
      `--runs ${runs} leaves some of the ${shard.count} shards nothing to try.`,
      'Raise --runs.',
    );
  if (shard !== undefined && seed === undefined) {
    throw new UserError('Shards must share a seed to share a search.', 'Give every shard the same --seed.');
  }
  checkSlowOptions(options);
}
