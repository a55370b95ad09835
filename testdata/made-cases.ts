import { randomUUID } from 'node:crypto';
import { cacheKey } from '../cache/fingerprint.ts';
import { hashContent } from '../cache/hash.ts';
import { memoize } from '../cache/memoize.ts';
import { type Cache, openCache } from '../cache/store.ts';
import { TextStore } from '../cache/text-store.ts';
import type { Slot } from '../execution/launcher.ts';
import type { Content } from '../model/content.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import type { GeneratedOrigin, TestCase } from '../model/problem.ts';
import { drawCase } from './draw.ts';
import { generatorFault, SetterFault } from './fault.ts';
import { Fingerprints } from './fingerprints.ts';
import { solveInput } from './solve.ts';
import type { Tools } from './tools.ts';
import { validateInput } from './validate.ts';

type AskFingerprint = (fingerprints: Fingerprints) => Promise<Fingerprint>;

/** Where the texts with one fingerprint are kept. A later run finds the shelf by a note under `lastingKey`. */
interface Shelf {
  readonly id: string;
  readonly lastingKey: string | null;
  readonly ask: AskFingerprint;
  hasNewTexts: boolean;
}

const NOTE_KIND = 'case-shelves';
const CASES_PER_PACK = 250;

/** Generated inputs and the reference's answers. Each is made once, and after that found in the cache. */
export class MadeCases {
  readonly #lasting: TextStore;
  /** For what may rest on files that we cannot list, and so must not outlast this run. */
  readonly #temporary: TextStore;
  readonly #shelves = new Map<string, Shelf>();

  constructor(
    private readonly tools: Tools,
    private readonly fingerprints: Fingerprints,
    private readonly seed: string,
    private readonly machine: { readonly cache: Cache; readonly workFolder: string },
  ) {
    this.#lasting = new TextStore(machine.cache);
    this.#temporary = new TextStore(openCache({ enabled: false, workFolder: machine.workFolder }));
  }

  /** The input is valid. Throws a SetterFault where the generator is at fault. */
  async generate(slot: Slot, testCase: TestCase, origin: GeneratedOrigin): Promise<Content> {
    const ask: AskFingerprint = (fingerprints) => fingerprints.recipe(origin.recipe);
    return this.#remember(ask, testCase, origin.seed, () => this.#makeInput(slot, testCase, origin));
  }

  /** Throws a SetterFault where the reference is at fault. */
  async solve(slot: Slot, testCase: TestCase, input: Content): Promise<Content> {
    const { name, settings } = testCase;
    const ask: AskFingerprint = (fingerprints) => fingerprints.answering(settings);
    return this.#remember(ask, testCase, hashContent(input), async (): Promise<Content> => {
      const solved = await solveInput(this.tools, slot, input, { settings });
      if (solved.kind === 'fault') throw new SetterFault(solved, name);
      return solved.answer;
    });
  }

  /** Keeps what was made for later runs, unless a file that it rests on was edited in the meantime. */
  async save(): Promise<void> {
    const { cache } = this.machine;
    if (!cache.isPersistent) return;

    const current = new Fingerprints(this.tools, cache);
    for (const { id, lastingKey, ask, hasNewTexts } of this.#shelves.values()) {
      if (lastingKey === null || !hasNewTexts) continue;
      const isSound = cacheKey(await ask(current)) === lastingKey;
      cache.writeNote(NOTE_KIND, lastingKey, isSound ? id : randomUUID());
    }
    await this.#lasting.release();
  }

  /** `key` tells this text from the others that the same programs make. */
  async #remember(
    ask: AskFingerprint,
    { name, group }: TestCase,
    key: string,
    make: () => Promise<Content>,
  ): Promise<Content> {
    const fingerprint = await ask(this.fingerprints);
    const shelf = memoize(this.#shelves, fingerprint.portable + fingerprint.local, (): Shelf => {
      const lastingKey = cacheKey(fingerprint);
      const knownId = lastingKey === null ? null : this.machine.cache.readNote<string>(NOTE_KIND, lastingKey);
      return { id: knownId ?? randomUUID(), lastingKey, ask, hasNewTexts: false };
    });

    const caseNumber = Number(/(\d{0,9})$/.exec(name)?.[1]);
    const pack = JSON.stringify([shelf.id, this.seed, group, Math.floor(caseNumber / CASES_PER_PACK)]);
    const store = shelf.lastingKey === null ? this.#temporary : this.#lasting;
    return store.remember({ pack, name, key }, (): Promise<Content> => {
      shelf.hasNewTexts = true;
      return make();
    });
  }

  async #makeInput(slot: Slot, { name, group }: TestCase, origin: GeneratedOrigin): Promise<Content> {
    const { recipe } = origin;
    const drawn = await drawCase(this.tools, slot, group, origin);
    if (drawn.kind === 'fault') throw new SetterFault(drawn, name);

    const validated = await validateInput(this.tools, slot, drawn.input, {
      group,
      validators: this.tools.listValidatorsOfGenerated(),
      whitespace: recipe.kind === 'description' ? 'skip' : 'loose',
    });
    if (validated.kind === 'valid') return drawn.input;

    const fault =
      validated.kind === 'fault'
        ? validated
        : generatorFault(recipe, 'invalid-input', `made an invalid input. ${validated.message}`);
    throw new SetterFault(drawn.input.kind === 'bytes' ? { ...fault, input: drawn.input } : fault, name);
  }
}
