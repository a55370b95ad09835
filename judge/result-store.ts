import { cpus, hostname, release, totalmem } from 'node:os';
import { cacheKey, combineFingerprints, fingerprintLocal } from '../cache/fingerprint.ts';
import { hashParts } from '../cache/hash.ts';
import { memoize } from '../cache/memoize.ts';
import { fingerprintOwnCode } from '../cache/own-code.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import type { TestCase } from '../model/problem.ts';
import type { Fingerprints } from '../testdata/fingerprints.ts';
import type { Tools } from '../testdata/tools.ts';
import type { Machine } from './machine.ts';
import type { Reach } from './reach.ts';

/** All that a result depends on. It is asked again before the result is written, to see that nothing was edited. */
export type Basis = (fingerprints: Fingerprints) => readonly (Fingerprint | Promise<Fingerprint>)[];

/** The results that share a basis, such as one solution's on each case. They are plain data. */
export interface Shelf<Value, Item = void> {
  find(item: Item): Value | undefined;
  /** With the reach `never`, it only drops what was there. */
  keep(value: Value, reach: Reach, item: Item): void;
}

/** The scope names the machine or the place to which the value is bound, and is empty if there is none. */
type Kept = readonly [scope: string, value: unknown];
type Row = readonly [key: string, kept: Kept];
type FindKeys<Item> = (fingerprints: Fingerprints) => Promise<Map<Item, string | null>>;

const NOTE_KIND = 'results';
/** Beside this run's, a shelf keeps this many results of other seeds, branches and problems. */
const MOST_OLD_ROWS = 5000;
const NO_SHELF = { find: (): undefined => undefined, keep: (): void => {} };

function describeMachine(): string[] {
  const cores = cpus();
  return [hostname(), release(), `${cores.length} ${cores[0]?.model}`, String(totalmem())];
}

/** Keeps one problem's results for later runs, each under the fingerprint of all that it depends on. */
export class ResultStore {
  readonly #scopes = new Map<Reach, string>();
  readonly #writes: ((current: Fingerprints) => Promise<void>)[] = [];
  #harness: Fingerprint | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly tools: Tools,
    private readonly fingerprints: Fingerprints,
  ) {}

  /** A shelf for one result. */
  open<Value>(basis: Basis): Promise<Shelf<Value>> {
    return this.#open<Value, void>(basis, async () => new Map([[undefined, '']]));
  }

  /** A shelf with a result for each case, which depends on that case and on how it is judged too. */
  openForCases<Value>(basis: Basis, cases: readonly TestCase[]): Promise<Shelf<Value, TestCase>> {
    return this.#open(basis, async (fingerprints) => {
      const keys = (await fingerprints.eachCase(cases)).map(cacheKey);
      return new Map(cases.map((testCase, index) => [testCase, keys[index] ?? null]));
    });
  }

  /** Writes what was kept, unless a file that it rests on was edited in the meantime. */
  async save(): Promise<void> {
    if (this.#writes.length === 0) return;
    const current = this.fingerprints.renew();
    for (const write of this.#writes.splice(0)) await write(current);
  }

  async #open<Value, Item>(basis: Basis, findKeys: FindKeys<Item>): Promise<Shelf<Value, Item>> {
    const { cache } = this.machine;
    const shelfKey = cache.isPersistent ? await this.#findShelfKey(basis, this.fingerprints) : null;
    if (shelfKey === null) return NO_SHELF;

    const keys = await findKeys(this.fingerprints);
    const readRows = (): Map<string, Kept> => new Map(cache.readNote<Row[]>(NOTE_KIND, shelfKey));
    const known = readRows();
    const changes = new Map<Item, Kept | null>();

    const write = async (current: Fingerprints): Promise<void> => {
      if (shelfKey !== (await this.#findShelfKey(basis, current))) return;
      const currentKeys = await findKeys(current);
      // Another problem or run may have written to this shelf since it was opened.
      const rows = readRows();
      for (const [item, key] of keys) {
        if (key === null || key !== currentKeys.get(item)) continue;
        const kept = changes.has(item) ? changes.get(item) : rows.get(key);
        rows.delete(key);
        if (kept) rows.set(key, kept);
      }
      cache.writeNote(NOTE_KIND, shelfKey, [...rows].slice(-(keys.size + MOST_OLD_ROWS)));
    };

    return {
      find: (item): Value | undefined => {
        const key = keys.get(item);
        const kept = typeof key === 'string' ? known.get(key) : undefined;
        return kept !== undefined && this.#isInScope(kept[0]) ? (kept[1] as Value) : undefined;
      },
      keep: (value, reach, item): void => {
        if (changes.size === 0) this.#writes.push(write);
        changes.set(item, reach === 'never' ? null : [this.#findScope(reach), value]);
      },
    };
  }

  async #findShelfKey(basis: Basis, fingerprints: Fingerprints): Promise<string | null> {
    const { cache, launcher } = this.machine;
    this.#harness ??= combineFingerprints([
      fingerprintOwnCode(cache),
      fingerprintLocal(launcher.confines, launcher.unenforcedLimits),
    ]);
    return cacheKey(combineFingerprints([this.#harness, ...(await Promise.all(basis(fingerprints)))]));
  }

  #isInScope(scope: string): boolean {
    return (
      scope === '' || scope === this.#findScope('same-place') || scope === this.#findScope('same-machine')
    );
  }

  #findScope(reach: Reach): string {
    if (reach === 'anywhere') return '';
    return memoize(this.#scopes, reach, () =>
      hashParts(...(reach === 'same-place' ? [process.cwd(), this.tools.problem.folder] : describeMachine())),
    );
  }
}
