import { hashContent } from '../cache/hash.ts';
import type { Content } from '../model/content.ts';
import { formatCount } from '../model/units.ts';

const WATCHED_RUNS = { least: 5, most: 200 } as const;

/** Watches the first inputs of a generator, since one that ignores its seed makes a search worthless. */
export class RepeatedInputs {
  readonly #hashes: string[] = [];

  note(input: Content): void {
    if (this.#hashes.length < WATCHED_RUNS.most) this.#hashes.push(hashContent(input));
  }

  listNotices(): string[] {
    const runs = this.#hashes.length;
    const kinds = new Set(this.#hashes).size;
    if (runs < WATCHED_RUNS.least || kinds > 1 + runs / 100) return [];
    return [
      `The search keeps seeing the same input: only ${kinds} different in its first ${formatCount(runs, 'run')}. ` +
        'Seed the generator from its {seed} argument, not from the clock or a constant.',
    ];
  }
}
