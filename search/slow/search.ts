import { hashContent } from '../../cache/hash.ts';
import type { Slot } from '../../execution/launcher.ts';
import { Random } from '../../generator/random.ts';
import type { Shape } from '../../generator/search/shapes.ts';
import { deriveSeed } from '../../generator/seed.ts';
import { contentSizeBytes } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { formatCount } from '../../model/units.ts';
import type { InputSource } from '../../testdata/draw.ts';
import { changeArguments, changeShape, limitPlan, listShapes, type SlowPlan } from './plans.ts';
import type { Sample, Stopwatch, Timing } from './stopwatch.ts';

export interface Trial extends Timing {
  readonly sample: Sample;
  /** From 1. */
  readonly attempt: number;
}

const LEADER_COUNT = 3;
/** A leader that took less than this share of the slowest's time is not slower by noise alone. */
const CONTENDER_SHARE = 0.7;
/** Leaders are timed again up to this often. Once this time is spent, only one that has had a single run is. */
const FINAL = { rounds: 3, budgetMs: 2000 } as const;
/** After this many attempts in a row that gave no new valid input, there is taken to be none. */
const MOST_IDLE_ATTEMPTS = 200;
const MOST_REACH = 2 ** 20;

/** Times every shape, and then changes to the slowest inputs so far, until time is up or the solution fails. */
export class SlowSearch {
  readonly #stopwatch: Stopwatch;
  readonly #shapes: readonly Shape[];
  readonly #seenHashes = new Set<string>();
  /** The slowest first. */
  #leaders: Trial[] = [];
  #failed: Trial | null = null;
  #attempts = 0;
  #lastTimedAttempt = 0;
  #objection: string | null = null;
  runs = 0;

  constructor(stopwatch: Stopwatch) {
    this.#stopwatch = stopwatch;
    this.#shapes = listShapes(stopwatch.solution.program.language);
  }

  /** The input that failed, or else the slowest so far. */
  get result(): Trial | null {
    return this.#failed ?? this.#leaders[0] ?? null;
  }

  async run(): Promise<void> {
    const { judge, request } = this.#stopwatch.examiner;
    const { runs = Number.POSITIVE_INFINITY, durationMs = Number.POSITIVE_INFINITY } = request;
    const deadlineMs = performance.now() + durationMs;
    const sweepCount = this.#shapes.length * request.inputSources.length;
    const isOver = (): boolean =>
      this.#failed !== null ||
      (this.runs > 0 && performance.now() > deadlineMs) ||
      this.#attempts > Math.max(sweepCount, this.#lastTimedAttempt + MOST_IDLE_ATTEMPTS);

    judge.emit({ type: 'hunting', runs: 0 });
    await judge.machine.pool.each(
      this.#countAttempts(runs),
      (attempt, slot) => this.#try(slot, attempt),
      isOver,
    );
    if (this.result === null) {
      throw new UserError(
        `No valid input could be made to time. ${this.#objection ?? "The generator's draws were rejected."}`,
        'Mend the description or the generator, so that its inputs keep the rules.',
      );
    }

    if (this.#failed === null) await judge.machine.pool.use((slot) => this.#confirmLeaders(slot));
    if (this.#failed === null) this.#noticeGaps(sweepCount);
  }

  *#countAttempts(mostAttempts: number): Generator<number> {
    while (this.#attempts < mostAttempts) yield ++this.#attempts;
  }

  async #plan(slot: Slot, attempt: number): Promise<readonly [InputSource, SlowPlan]> {
    const { inputSources, seed: searchSeed } = this.#stopwatch.examiner.request;
    const seed = deriveSeed(searchSeed, attempt);
    const random = new Random(seed);
    const shape = this.#shapes[Math.floor((attempt - 1) / inputSources.length)];
    if (shape !== undefined || this.#leaders.length === 0) {
      const source = inputSources[(attempt - 1) % inputSources.length] as InputSource;
      return [source, { kind: 'shape', seed, shape: shape ?? random.pick(this.#shapes) }];
    }

    const { sample } = random.oneIn(2) ? (this.#leaders[0] as Trial) : random.pick(this.#leaders);
    const { plan } = sample;
    if (plan.kind === 'replay' || sample.args !== undefined)
      return [sample, changeArguments(await this.#stopwatch.record(slot, sample), random)];
    // The leaders may be no more than the inputs that take longest to read, so some changes start elsewhere.
    if (random.oneIn(4))
      return [sample, { ...plan, seed, shape: changeShape(random.pick(this.#shapes), this.#shapes, random) }];

    // With the same seed, a change that means nothing to this input gives the same bytes, and is not run.
    const changed = changeShape(plan.shape, this.#shapes, random);
    return [sample, random.oneIn(8) ? { ...plan, seed } : { ...plan, shape: changed }];
  }

  /** An input that is turned away is made smaller, as a validator may have lower bounds than the description. */
  async #drawNew(slot: Slot, source: InputSource, plan: SlowPlan): Promise<Sample | null> {
    for (let [limited, reach] = [plan, MOST_REACH]; reach > 0; limited = limitPlan(plan, reach)) {
      this.#stopwatch.examiner.judge.signal.throwIfAborted();
      const sample = await this.#stopwatch.draw(slot, source, limited);
      if (sample !== null) {
        const hash = `${sample.group} ${hashContent(sample.input)}`;
        if (limited === plan && this.#seenHashes.has(hash)) return null;
        if (!this.#seenHashes.has(hash)) {
          this.#seenHashes.add(hash);
          const objection = await this.#stopwatch.findObjection(slot, sample);
          if (objection === null) return sample;
          this.#objection ??= objection;
        }
      }
      reach = Math.floor(Math.min(reach, sample === null ? reach : contentSizeBytes(sample.input)) / 2);
    }
    return null;
  }

  async #try(slot: Slot, attempt: number): Promise<void> {
    const sample = await this.#drawNew(slot, ...(await this.#plan(slot, attempt)));
    if (sample === null || this.#failed !== null) return;

    this.#rank({ ...(await this.#stopwatch.time(slot, sample)), sample, attempt });
    this.#lastTimedAttempt = this.#attempts;
    this.#stopwatch.examiner.judge.emit({ type: 'hunting', runs: ++this.runs });
  }

  #rank(trial: Trial): void {
    if (trial.failure !== null) {
      if (this.#failed === null || trial.attempt < this.#failed.attempt) this.#failed = trial;
      return;
    }

    const others = this.#leaders.filter(({ sample }) => sample !== trial.sample);
    this.#leaders = [...others, trial].sort((left, right) => right.cpuMs - left.cpuMs).slice(0, LEADER_COUNT);
  }

  /** Noise only adds time, so each leader keeps its least. No input is crowned on one run. */
  async #confirmLeaders(slot: Slot): Promise<void> {
    const deadlineMs = performance.now() + FINAL.budgetMs;
    const repeats = new Map<Sample, number>();
    const countRepeats = ({ sample }: Trial): number => repeats.get(sample) ?? 0;

    while (this.#failed === null) {
      const slowest = this.#leaders[0] as Trial;
      const hasTime = performance.now() < deadlineMs;
      const contenders = this.#leaders.filter(
        ({ cpuMs }) => hasTime && cpuMs >= slowest.cpuMs * CONTENDER_SHARE,
      );
      const [next = slowest] = contenders.sort((left, right) => countRepeats(left) - countRepeats(right));
      if (countRepeats(next) >= (hasTime ? FINAL.rounds : 1)) return;

      repeats.set(next.sample, countRepeats(next) + 1);
      const { cpuMs, failure } = await this.#stopwatch.time(slot, next.sample);
      this.#rank({ ...next, failure, cpuMs: failure === null ? Math.min(cpuMs, next.cpuMs) : cpuMs });
    }
  }

  #noticeGaps(sweepCount: number): void {
    const { notices } = this.#stopwatch.examiner.judge;
    if (this.#attempts < sweepCount) {
      notices.push(
        `The search ended after ${this.#attempts} of its ${formatCount(sweepCount, 'shape')}. Raise --duration or --runs to try them all.`,
      );
    }
    if (this.#objection !== null)
      notices.push(
        `Some inputs were turned away, and smaller ones were tried. The first: ${this.#objection}`,
      );
  }
}
