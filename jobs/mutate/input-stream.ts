import { hashContent } from '../../cache/hash.ts';
import type { Slot } from '../../execution/launcher.ts';
import { chooseReach, FULL_REACH } from '../../generator/search/schedule.ts';
import { SHAPES } from '../../generator/search/shapes.ts';
import { deriveSeed } from '../../generator/seed.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { type Content, contentSizeBytes, readContentText, textContent } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import type { Recipe } from '../../model/problem.ts';
import type { DrawnAttempt, SearchPlan } from '../../search/draw-attempt.ts';
import { InputEditor } from '../../search/edits/editor.ts';
import { makePalette } from '../../search/edits/grid.ts';
import { isValid } from '../../search/validity.ts';
import { generateInput } from '../../testdata/generate.ts';
import { guessDescription } from '../../testdata/guess-description.ts';
import type { Original } from './originals.ts';
import { copyToMemory, type Probe, type ProbeMaker } from './probes.ts';
import { readHead, type Test } from './suite.ts';
import type { InputSpace } from './targets.ts';

const SMALL_INPUT_BYTES = 4096;
const LARGEST_EDITED_BYTES = 256 * 1024;
const MOST_SMALL_TESTS = 100;
/** Every so many draws of a recipe, one is the largest input in an extreme shape. */
const DRAWS_PER_SHAPE = 12;
const WHOLE_DESCRIPTION: Recipe = { kind: 'description', narrowing: {} };

type Offer = { readonly input: Content; readonly drawn?: DrawnAttempt } | null;
type Source = (slot: Slot, turn: number) => Promise<Offer>;

/** The inputs that are tried for one space. They follow from the seed, whichever mutants are left. */
export class InputStream {
  /** With the invalid ones and the repeats. */
  drawCount = 0;
  probeCount = 0;
  readonly #sources: Source[] = [];
  readonly #seen = new Set<string>();
  /** The tests of other subtasks that are valid for this one too. They are tried first, as they are. */
  #borrowed: Content[] = [];
  #editor: InputEditor | null = null;

  constructor(
    private readonly judge: ProblemJudge,
    private readonly maker: ProbeMaker,
    readonly space: InputSpace,
  ) {}

  async open(tests: readonly Test[]): Promise<void> {
    const { problem } = this.judge;
    const { recipes, isChecked, group } = this.space;
    const narrowing = problem.groups.find(({ name }) => name === group)?.narrowing ?? {};
    const addsDescription =
      isChecked && problem.description !== null && recipes.every(({ kind }) => kind !== 'description');
    for (const recipe of addsDescription
      ? [...recipes, { kind: 'description', narrowing } as const]
      : recipes)
      this.#sources.push((slot, turn) => this.#generate(slot, recipe, turn));

    if (isChecked) await this.#openEditor(tests);
    if (isChecked && problem.description === null && recipes.length === 0) this.#openGuess();
  }

  /** Makes `count` draws, and gives those that are new and valid. */
  async drawProbes(
    count: number,
    originals: readonly [Original, ...Original[]],
    isOver: () => boolean,
  ): Promise<Probe[]> {
    const borrowed = this.#borrowed.splice(0);
    const first = this.drawCount;
    const sources = this.#sources;
    const probes: (Probe | undefined)[] = [];

    const drawAt = async (position: number, slot: Slot): Promise<void> => {
      const number = first + position - borrowed.length;
      const offer: Offer | undefined =
        position < borrowed.length
          ? { input: borrowed[position] as Content }
          : await sources[number % sources.length]?.(slot, 1 + Math.floor(number / sources.length));
      if (!offer) return;

      const key = hashContent(offer.input);
      if (this.#seen.has(key)) return;
      this.#seen.add(key);
      const probe = await this.maker.make(slot, this.space, offer.input, originals);
      if (probe !== null) probes[position] = { ...probe, drawn: offer.drawn };
    };
    await this.judge.machine.pool.each(Array(borrowed.length + count).keys(), drawAt, isOver);
    this.drawCount += count;

    const made = probes.filter((probe) => probe !== undefined);
    this.probeCount += made.length;
    const small = made.filter(({ data }) => contentSizeBytes(data.input) <= SMALL_INPUT_BYTES);
    for (const text of small.map(({ data }) => readContentText(data.input)).sort()) this.#editor?.keep(text);
    return made;
  }

  async #openEditor(tests: readonly Test[]): Promise<void> {
    const { judge, space } = this;
    const measure = ({ data }: Test): number => contentSizeBytes(data.input);
    const bySize = tests.toSorted((left, right) => measure(left) - measure(right));
    const isOwn = (test: Test): boolean => space.target.tests.includes(test);

    // A few larger tests join the small ones, for the mistakes that only size shows.
    const small = bySize.filter((test) => measure(test) <= SMALL_INPUT_BYTES).slice(0, MOST_SMALL_TESTS);
    const larger = bySize.filter(
      (test) => isOwn(test) && measure(test) > SMALL_INPUT_BYTES && measure(test) <= LARGEST_EDITED_BYTES,
    );
    const offered = [...new Set([...small, ...larger.slice(0, 1), ...larger.slice(-1)])];
    const areValid = await judge.machine.pool.map(offered, (test, slot) =>
      isValid(judge, slot, space, test.data.input),
    );
    const starts = offered.filter((_, index) => areValid[index]);
    if (starts.length === 0) return;
    this.#borrowed = starts.filter((test) => !isOwn(test)).map(({ data }) => copyToMemory(data.input));
    for (const { data } of starts.filter(isOwn)) this.#seen.add(hashContent(data.input));

    const palette = makePalette([...starts, ...bySize.filter(isOwn).slice(-MOST_SMALL_TESTS)].map(readHead));
    const editor = new InputEditor(
      starts.map(({ data }) => readContentText(data.input)),
      palette,
    );
    this.#editor = editor;
    this.#sources.push(async (_slot, turn) => ({ input: textContent(editor.edit(this.#deriveSeed(turn))) }));
  }

  /** A guessed description reaches sizes and shapes that small changes do not. The validators still decide. */
  #openGuess(): void {
    const { judge, space } = this;
    const cases = space.target.tests
      .filter(({ data }) => contentSizeBytes(data.input) <= LARGEST_EDITED_BYTES)
      .flatMap((test) => test.cases.slice(0, 1));
    try {
      const group = { name: space.group, isDefault: true, cases, generated: null };
      const { tools } = judge.vary({ description: guessDescription(judge.problem, [group]) });
      this.#sources.push(async (slot, turn): Promise<Offer> => {
        const offer = await this.#generate(slot, WHOLE_DESCRIPTION, turn, tools);
        // The shrinker knows only the problem's own description, so it gets no draws to start from.
        return offer && { input: offer.input };
      });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }

  #deriveSeed(turn: number): string {
    return deriveSeed(this.judge.seed, 'mutate', this.space.group, turn);
  }

  async #generate(slot: Slot, recipe: Recipe, turn: number, tools = this.judge.tools): Promise<Offer> {
    const seed = this.#deriveSeed(turn);
    const shape = SHAPES[turn / DRAWS_PER_SHAPE - 1];
    const plan: SearchPlan =
      shape === undefined
        ? { kind: 'search', seed, reach: chooseReach(turn, FULL_REACH) }
        : { kind: 'shape', seed, shape };

    const generated = await generateInput(tools, slot, recipe, plan);
    if (generated.kind === 'fault') this.maker.notice('generator', generated.message);
    if (generated.kind !== 'generated') return null;

    const input = copyToMemory(generated.input);
    const { group } = this.space;
    return { input, drawn: { kind: 'drawn', group, recipe, input, plan, args: generated.args } };
  }
}
