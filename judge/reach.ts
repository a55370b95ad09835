import { wallLimitMs } from '../model/limits.ts';
import { chargedMs, type JudgedRun } from './verdict.ts';

/** Where a later run may reuse a result. `same-place` is for one that names files by their paths. */
export type Reach = 'anywhere' | 'same-place' | 'same-machine' | 'never';

const WIDEST_FIRST: readonly Reach[] = ['anywhere', 'same-place', 'same-machine', 'never'];
/** Under this share of a limit, a slower machine would give the same verdict. */
const PORTABLE_SHARE = 0.5;
/** Within this share of a limit, on either side, the next run may fall on the other side. */
const NEAR_SHARE = 0.2;

export function narrowReach(left: Reach, right: Reach): Reach {
  return WIDEST_FIRST.indexOf(left) > WIDEST_FIRST.indexOf(right) ? left : right;
}

/** For a run that took this share of a limit. */
export function findShareReach(share: number): Reach {
  if (share < PORTABLE_SHARE) return 'anywhere';
  return Math.abs(share - 1) < NEAR_SHARE ? 'never' : 'same-machine';
}

/** How far a run's verdict can be trusted to come again. */
export function findReach({ verdict, execution, limits, isFlaky }: JudgedRun): Reach {
  const { ending, wallMs, peakBytes, outputBytes } = execution;
  const stoppedAt = ending.kind === 'stopped' ? ending.limit : null;
  const wasKilled = ending.kind === 'signalled' && ending.signal === 'SIGKILL';
  // Other work on the machine can use up the wall time or the memory, or slow a run that ends just too late.
  const mayBeDueToLoad = wasKilled || (verdict === 'TLE' && stoppedAt !== 'cpu');
  if (verdict === 'JE' || isFlaky || mayBeDueToLoad) return 'never';

  // A run that was cut off would have gone on, so its figure for that limit says nothing of how near it was.
  const shares = [
    stoppedAt === 'cpu' ? Infinity : chargedMs(execution) / limits.cpuMs,
    stoppedAt === 'cpu' ? Infinity : wallMs / wallLimitMs(limits),
    verdict === 'OLE' ? Infinity : outputBytes / limits.outputBytes,
    (peakBytes ?? 0) / limits.memoryBytes,
  ];
  const isPastLimit = stoppedAt !== null || verdict === 'MLE';
  return shares.map(findShareReach).reduce(narrowReach, isPastLimit ? 'same-machine' : 'anywhere');
}
