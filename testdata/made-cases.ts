import { randomUUID } from 'node:crypto';
import { cacheKey } from '../cache/fingerprint.ts';
import { hashContent, hashParts } from '../cache/hash.ts';
import { memoize } from '../cache/memoize.ts';
import { type Cache, openCache } from '../cache/store.ts';
import { TextStore } from '../cache/text-store.ts';
import type { Slot } from '../execution/launcher.ts';
import { type Content, contentSizeBytes, textContent } from '../model/content.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import type { GeneratedOrigin, GeneratorCall, ScriptedOrigin, TestCase } from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';
import { drawCase } from './draw.ts';
import { invalidInputFault, SetterFault, type ToolFault } from './fault.ts';
import { Fingerprints } from './fingerprints.ts';
import { findGenerator } from './makers.ts';
import { type Called, callGenerator, requireHash } from './scripted.ts';
import { NO_ANSWER, needsReference, solveInput } from './solve.ts';
import type { TextCleaner } from './text-cleaner.ts';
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
  /** Groups may share a scripted case, and each solution asks for it again. It is made and hashed once. */
  readonly #scriptedFiles = new Map<ScriptedOrigin, Promise<Called>>();
  readonly #scriptedAnswers = new Map<TestCase, Promise<Content>>();

  constructor(
    private readonly tools: Tools,
    private readonly fingerprints: Fingerprints,
    private readonly seed: string,
    private readonly machine: { readonly cache: Cache; readonly workFolder: string },
    private readonly cleaner: TextCleaner,
  ) {
    this.#lasting = new TextStore(machine.cache);
    this.#temporary = new TextStore(openCache({ enabled: false, workFolder: machine.workFolder }));
  }

  /** The input is valid. Throws a SetterFault where the generator is at fault. */
  async generate(slot: Slot, testCase: TestCase, origin: GeneratedOrigin): Promise<Content> {
    const ask: AskFingerprint = (fingerprints) => fingerprints.recipe(origin.recipe);
    return this.#remember(ask, testCase, origin.seed, () => this.#makeInput(slot, testCase, origin));
  }

  /** The input of a scripted case, and its answer where no solver is needed for that. */
  runScript(slot: Slot, testCase: TestCase, origin: ScriptedOrigin): Promise<Called> {
    return memoize(this.#scriptedFiles, origin, async (): Promise<Called> => {
      const called = origin.call === null ? null : await this.#call(slot, testCase, origin.call);
      const input = this.#readGivenInput(origin) ?? called?.input;
      if (input === undefined) throw new Error(`${testCase.name} has neither an input nor a generator.`);

      const maker = origin.input === undefined ? findGenerator(origin) : null;
      return {
        kind: 'called',
        input: requireHash(testCase.name, origin, 'input', input, maker),
        answer: origin.answer ?? called?.answer ?? null,
      };
    });
  }

  answerScript(slot: Slot, testCase: TestCase, origin: ScriptedOrigin): Promise<Content> {
    return memoize(this.#scriptedAnswers, testCase, async (): Promise<Content> => {
      const { name, settings } = testCase;
      const { input, answer } = await this.runScript(slot, testCase, origin);
      if (answer !== null) return requireHash(name, origin, 'answer', answer, null);
      if (origin.solver === null || !needsReference(this.tools, settings)) return NO_ANSWER;

      const solved = await this.solve(slot, testCase, input, origin.solver);
      if (origin.solver === undefined && origin.hashes === undefined) this.tools.answerRecord.note(solved);
      return requireHash(name, origin, 'answer', solved, origin.solver ?? this.tools.reference);
    });
  }

  /** Throws a SetterFault where the reference, or the `solver` in its place, is at fault. */
  async solve(slot: Slot, testCase: TestCase, input: Content, solver?: ProgramSource): Promise<Content> {
    const { name, settings } = testCase;
    const ask: AskFingerprint = (fingerprints) => fingerprints.answering(settings, solver);
    return this.#remember(ask, testCase, hashContent(input), async (): Promise<Content> => {
      const solved = await solveInput(this.tools, slot, input, { settings, solver });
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

  /** Git on Windows checks a file out with CRLF, which the stated hash does not have. */
  #readGivenInput({ input, hashes }: ScriptedOrigin): Content | undefined {
    const isAsStated =
      input === undefined || hashes?.input === undefined || hashContent(input) === hashes.input;
    return isAsStated ? input : this.cleaner.clean(input);
  }

  /** `key` tells this text from the others that the same programs make. */
  async #remember(
    ask: AskFingerprint,
    { name, group }: Pick<TestCase, 'name' | 'group'>,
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

  /** One run gives all the texts of a call. Each is kept under the arguments, so a renumbered case is not made again. */
  async #call(slot: Slot, { name }: TestCase, call: GeneratorCall): Promise<Called> {
    const key = hashParts(JSON.stringify([call.args, call.retryArgs, call.fileStem]));
    const ask: AskFingerprint = (fingerprints) => fingerprints.generator(call.source);
    let running: Promise<Called | ToolFault> | undefined;
    const remember = (part: string, pick: (called: Called) => Content): Promise<Content> =>
      this.#remember(
        ask,
        { name: `${key}.${part}`, group: '' },
        `${key}.${part}`,
        async (): Promise<Content> => {
          running ??= callGenerator(this.tools, slot, call);
          const called = await running;
          if (called.kind === 'fault') throw new SetterFault(called, name);
          return pick(called);
        },
      );

    const input = await remember('in', (called) => called.input);
    // An empty answer is an answer too, so whether there is one is kept apart from it.
    const mark = await remember('has-ans', ({ answer }) => textContent(answer === null ? '' : 'yes'));
    const hasAnswer = contentSizeBytes(mark) > 0;
    const answer = hasAnswer ? await remember('ans', (called) => called.answer ?? NO_ANSWER) : null;
    return { kind: 'called', input, answer };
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

    const fault = validated.kind === 'fault' ? validated : invalidInputFault(recipe, validated.message);
    throw new SetterFault(drawn.input.kind === 'bytes' ? { ...fault, input: drawn.input } : fault, name);
  }
}
