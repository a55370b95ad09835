import { createEdgeRepairer } from '../graphs.ts';
import { ascending } from '../random.ts';
import {
  type Choice,
  type Cut,
  type DrawRecord,
  findItemEnd,
  isChoice,
  renumberPosition,
} from '../record.ts';
import { clamp } from '../whole.ts';
import { type DrawSource, type Edge, type GraphSize, LARGEST_SEED } from './source.ts';

interface OpenList {
  /** False if the record has no list here. All the list's draws are then the simplest values. */
  readonly isRecorded: boolean;
  readonly dropAt: number;
  readonly dropCount: number;
  index: number;
}

/** Renumbers a value that is an index into a list, now that the cut's items are gone. */
function followCut({ value, min, max }: Choice, cut: Cut): number {
  if (cut.replacements === null) return Number(value);
  // Guess from the bounds whether the index counts from 0 or from 1.
  const first = max === cut.length || (max !== cut.length - 1 && min > 0) ? 1 : 0;
  return renumberPosition(cut, Number(value) - first) + first;
}

/**
 * Replays a record, however it was edited. A value is clamped to its bounds, a missing value is the simplest
 * one, and values that an item leaves unread are skipped. So every edit gives an input that the generator can
 * make.
 */
export class ReplaySource implements DrawSource {
  readonly #record: DrawRecord;
  readonly #cut: Cut | null;
  readonly #lists: OpenList[] = [];
  #at = 0;
  replayed?: Choice;

  constructor(record: DrawRecord, cut: Cut | null) {
    this.#record = record;
    this.#cut = cut;
  }

  #take(): Choice | null {
    const entry = this.#record[this.#at];
    if (!isChoice(entry)) return null;
    this.#at++;
    this.replayed = entry;
    return entry;
  }

  integer(min: number, max: number): number {
    const choice = this.#take();
    if (choice === null) return clamp(0, min, max);
    const hasBoundFallen = this.#cut !== null && choice.kind === 'integer' && max < choice.max;
    return clamp(hasBoundFallen ? followCut(choice, this.#cut) : Number(choice.value), min, max);
  }

  bigInteger(min: bigint, max: bigint): bigint {
    return clamp(BigInt(this.#take()?.value ?? 0), min, max);
  }

  size(min: number, max: number): number {
    return this.integer(min, max);
  }

  option(count: number): number {
    return this.integer(0, count - 1);
  }

  seed(): number {
    return this.integer(0, LARGEST_SEED);
  }

  permutation(length: number): number[] {
    this.openList(length);
    const keys = ascending(length).map((): number => {
      this.nextItem();
      return Number(this.#take()?.value ?? length);
    });
    this.closeList();

    const ranks = ascending(length);
    const order = ascending(length).sort((left, right) => (keys[left] as number) - (keys[right] as number));
    for (const [rank, index] of order.entries()) ranks[index] = rank;
    return ranks;
  }

  edges(graphSize: GraphSize): () => Edge {
    const repair = createEdgeRepairer(graphSize);
    const last = graphSize.vertexCount - 1;
    return (): Edge => repair([this.integer(0, last), this.integer(0, last)]);
  }

  openList(length: number): void {
    while (isChoice(this.#record[this.#at])) this.#at++;
    const entry = this.#record[this.#at];
    const isRecorded = entry?.kind === 'list';
    if (isRecorded) this.#at++;

    const cut = this.#cut;
    const dropCount = isRecorded && cut !== null ? Math.max(0, entry.length - length) : 0;
    // Scale the cut to this list: one of 2n items loses two for each that n lost, starting twice as far
    // along.
    const dropAt = cut === null ? 0 : Math.min(length, Math.floor((cut.start * dropCount) / cut.count));
    this.#lists.push({ isRecorded, dropAt, dropCount, index: 0 });
  }

  /** Moves to the list's next item. Returns false at the end of the list. */
  #enterItem(): boolean {
    this.#at = findItemEnd(this.#record, this.#at);
    if (this.#record[this.#at]?.kind !== 'item') return false;
    this.#at++;
    return true;
  }

  nextItem(): void {
    const list = this.#lists.at(-1) as OpenList;
    if (!list.isRecorded) return;
    const dropCount = list.index++ === list.dropAt ? list.dropCount : 0;
    for (let entered = 0; entered <= dropCount; entered++) this.#enterItem();
  }

  closeList(): void {
    if (!this.#lists.pop()?.isRecorded) return;
    while (this.#enterItem());
    this.#at++;
  }
}
