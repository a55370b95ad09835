import { type Choice, type Cut, type DrawRecord, type Entry, isChoice } from '../record.ts';
import type { Drawn, DrawPlan } from '../run.ts';
import { clamp, type Whole } from '../whole.ts';
import { Progress, type ShrinkJudge } from './progress.ts';

export type Recorded = Required<Drawn>;

/** Runs the generator. Null where it rejects the draws or fails on them. */
export type Redraw = (plan: DrawPlan) => Promise<Drawn | null>;

/** The simplest value that a choice could have. */
export function findSimplest({ min, max }: Choice): Whole {
  return clamp<Whole>(0, min, max);
}

/** How far a choice is from its simplest value. It is negative if the choice is below that value. */
export function distanceFromSimplest(choice: Choice): bigint {
  return BigInt(choice.value) - BigInt(findSimplest(choice));
}

/**
 * A shorter record is simpler. Otherwise the first differing value decides: nearer zero wins, and then
 * positive.
 */
function isSimpler({ record: candidate }: Recorded, { record: best }: Recorded): boolean {
  if (candidate.length !== best.length) return candidate.length < best.length;
  for (let at = 0; at < best.length; at++) {
    const [mine, theirs] = [candidate[at], best[at]];
    if (!isChoice(mine) || !isChoice(theirs) || mine.kind === 'seed' || mine.value === theirs.value) continue;
    const [near, far] = [mine.value, theirs.value].map((value) => (value < 0 ? -value : value)) as [
      Whole,
      Whole,
    ];
    return near < far || (near <= far && mine.value > theirs.value);
  }
  return false;
}

export function findPositions(record: DrawRecord, ...kinds: readonly Entry['kind'][]): number[] {
  const positions: number[] = [];
  for (let at = 0; at < record.length; at++)
    if (kinds.includes((record[at] as Entry).kind)) positions.push(at);
  return positions;
}

/** The record with other values at some of its positions. */
export function withValues(
  record: DrawRecord,
  values: Iterable<readonly [at: number, value: Whole]>,
): DrawRecord {
  const edited = record.slice();
  for (const [at, value] of values) {
    const entry = edited[at];
    if (isChoice(entry)) edited[at] = { kind: entry.kind, value, min: entry.min, max: entry.max };
  }
  return edited;
}

/** The state of shrinking by draws. Each candidate is an edited record, replayed through the generator. */
export class Descent extends Progress<Recorded> {
  readonly redraw: Redraw;

  constructor(start: Recorded, redraw: Redraw, judge: ShrinkJudge) {
    super(start, judge, isSimpler);
    this.redraw = redraw;
  }

  get record(): DrawRecord {
    return this.best.record;
  }

  choiceAt(at: number): Choice | null {
    const entry = this.record[at];
    return isChoice(entry) ? entry : null;
  }

  async tryPlan(plan: DrawPlan): Promise<boolean> {
    const drawn = await this.redraw(plan);
    return this.offer(drawn?.record === undefined ? null : { text: drawn.text, record: drawn.record });
  }

  tryRecord(record: DrawRecord, cut?: Cut): Promise<boolean> {
    return this.tryPlan({ kind: 'replay', record, cut });
  }

  tryValues(values: Iterable<readonly [at: number, value: Whole]>): Promise<boolean> {
    return this.tryRecord(withValues(this.record, values));
  }
}
