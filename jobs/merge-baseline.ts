import { hashContent } from '../cache/hash.ts';
import { tryStat } from '../cache/stamps.ts';
import { keepUserError } from '../model/error.ts';
import { readShardReport } from '../report/stored-report.ts';

/**
 * Whether this file may hold the baseline that the shards were compared with. The first readable shard tells. With
 * none, as when every shard has failed to start, the file is kept to be safe.
 */
export function mayBeBaseline(path: string, shardPaths: readonly string[]): boolean {
  if (!tryStat(path)?.isFile()) return false;

  for (const shardPath of shardPaths) {
    try {
      const { baselineHash } = readShardReport(shardPath).shard;
      return baselineHash !== undefined && baselineHash === hashContent({ kind: 'file', path });
    } catch (error) {
      keepUserError(error);
    }
  }
  return true;
}
