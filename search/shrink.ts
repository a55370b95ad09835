import type { Slot } from '../execution/launcher.ts';
import type { ShrinkJudge } from '../generator/shrink/progress.ts';
import type { AttemptOptions } from '../judge/attempt.ts';
import { Candidates } from './candidates.ts';
import type { DrawnAttempt } from './draw-attempt.ts';
import { type Examiner, toCaseData } from './examiner.ts';
import { HuntFault } from './fault.ts';
import { measureFlakiness } from './flakiness.ts';
import { unlessInterrupted } from './interrupt.ts';
import type { Counterexample, Failure } from './request.ts';
import { shrinkAlongRoutes } from './shrink-routes.ts';

const SHRINK_MS = 20_000;
/** A step with no answer may run the checked build, whose report of a fault is slow. */
const UNANSWERED_SHRINK_MS = 10_000;
/** A fault that needs a large input leaves one that nobody reads, however long it is shrunk. */
const LARGE_INPUT = { bytes: 1024, shrinkMs: 5000 } as const;
const RECHECKS = { before: { runs: 6, ms: 50 }, after: { runs: 20, ms: 300 } } as const;
const MOST_REPEATS = 10;
/** An endless loop fails under a short time limit too, and a short limit makes shrinking much quicker. */
const HANG_LIMIT = { leastMs: 50, unknownMs: 300, timesQuickest: 4, shareOfTime: 1 / 2 } as const;
/** A slow input must exceed the limit by this factor, so that it still fails the next time. */
const SLOWNESS_MARGIN = 1.25;
const NO_ROUTE =
  'The input was not shrunk, as nothing tells which smaller inputs are valid. Add --input or --validator.';

/** One run of the shrinker, which tries every route to a smaller input. */
interface Pass {
  readonly deadlineMs: number;
  /** In place of the time limit. */
  readonly cpuMs?: number;
  /** Sees each failure, the smallest last. */
  readonly onFailure: (failure: Failure) => void;
}

function readInputText({ input }: Failure): string {
  return new TextDecoder().decode(input);
}

function isLargeAndUnanswered({ answer, input }: Failure): boolean {
  return answer === null && input.length > LARGE_INPUT.bytes;
}

class Shrinker {
  readonly #examiner: Examiner;
  readonly #slot: Slot;
  readonly #original: Failure;
  readonly #drawn: DrawnAttempt | null;
  readonly candidates: Candidates;
  best: Failure;
  flaky: Counterexample['flaky'] = null;

  constructor(examiner: Examiner, slot: Slot, original: Failure, drawn: DrawnAttempt | null) {
    this.#examiner = examiner;
    this.#slot = slot;
    this.#original = original;
    this.#drawn = drawn;
    this.candidates = new Candidates(examiner, slot, original);
    this.best = original;
  }

  /**
   * True if no smaller input was left to try; false if time, an interrupt or the lack of a route ended it.
   * The steps trust a fast start, as a plain one each time would be slow. A plain start confirms the last step, and if
   * it does not, the pass is made again. It also confirms each step that halves the input, for an interrupt to keep.
   */
  async #pass(pass: Pass): Promise<boolean> {
    const { judge } = this.#examiner;
    const { solution } = this.#original;
    const { cpuMs } = pass;
    const options: AttemptOptions =
      cpuMs === undefined
        ? { skipsCrashCause: true }
        : { limits: { ...judge.limits, cpuMs: Math.ceil(cpuMs) }, unconfirmed: true };
    if (solution.program.fastStart === null || judge.options.cold || this.flaky !== null)
      return this.#followRoutes(pass, () => options);

    let smallest = this.#original;
    let lastConfirmed = this.#original;
    const isTentative = (inputBytes: number): boolean => inputBytes > lastConfirmed.input.length / 2;
    const onFailure = (failure: Failure): void => {
      smallest = failure;
      if (!isTentative(failure.input.length)) lastConfirmed = failure;
      pass.onFailure(failure);
    };
    try {
      const isComplete = await this.#followRoutes({ ...pass, onFailure }, (text) => ({
        ...options,
        tentative: isTentative(Buffer.byteLength(text)),
      }));
      if (smallest === lastConfirmed || judge.signal.aborted) return isComplete;

      const input = readInputText(smallest);
      const confirmed = await this.candidates.findFailure(input, true, options);
      lastConfirmed = confirmed ?? this.#original;
      if (confirmed !== null) return isComplete;
    } finally {
      if (smallest !== this.#original) pass.onFailure(lastConfirmed);
    }
    return this.#followRoutes(pass, () => options);
  }

  async #followRoutes(
    { deadlineMs, onFailure }: Pass,
    chooseOptions: (text: string) => AttemptOptions,
  ): Promise<boolean> {
    const { signal, emit } = this.#examiner.judge;
    const startMs = performance.now();
    let smallestBytes = this.#original.input.length;
    const staysLarge = (): boolean =>
      this.#original.answer === null &&
      smallestBytes > LARGE_INPUT.bytes &&
      performance.now() - startMs > LARGE_INPUT.shrinkMs;
    const shouldStop = (): boolean => signal.aborted || performance.now() > deadlineMs || staysLarge();

    const makeTester = (isDescribed: boolean): ShrinkJudge => ({
      shouldStop,
      fails: async (text: string): Promise<boolean> => {
        const failure = await this.candidates.findFailure(text, isDescribed, chooseOptions(text));
        if (failure !== null) onFailure(failure);
        smallestBytes = failure?.input.length ?? smallestBytes;
        emit({ type: 'shrinking', runs: this.candidates.runs, bestBytes: this.best.input.length });
        return failure !== null;
      },
    });

    const input = readInputText(this.#original);
    const shrunk = await shrinkAlongRoutes(this.#examiner, this.#slot, input, this.#drawn, makeTester);
    if (shrunk === null) this.#examiner.judge.addNotice(NO_ROUTE);
    return shrunk !== null && !shouldStop();
  }

  /** The steps leave this out, since the checked build takes long to report a fault. */
  async #addCrashCause(): Promise<void> {
    const { solution, verdict, group, diagnosis: known } = this.best;
    if (this.best === this.#original || verdict !== 'RE' || known || solution.debugBuilds === null) return;

    const subject = { input: toCaseData(this.best).input, group };
    const { diagnosis } = await this.#examiner.attemptUnanswered(this.#slot, subject, solution);
    this.best = { ...this.best, diagnosis };
  }

  /** Shrinks under a short limit. Null where that was no hang, and shrinking under the real limit is worth its time. */
  async #shrinkHang(deadlineMs: number): Promise<boolean | null> {
    const { judge, quickestMs } = this.#examiner;
    const startMs = quickestMs.get(this.#original.solution);
    const cpuMs =
      startMs === undefined
        ? HANG_LIMIT.unknownMs
        : Math.max(HANG_LIMIT.leastMs, HANG_LIMIT.timesQuickest * startMs);
    if (cpuMs >= judge.limits.cpuMs) return null;

    let smallest = this.#original;
    const onFailure = (failure: Failure): void => {
      smallest = failure;
    };
    const isComplete = await this.#pass({ deadlineMs, cpuMs, onFailure });
    if (smallest === this.#original) return isComplete;

    const confirmed = await this.candidates.findFailure(readInputText(smallest), false);
    this.best = confirmed ?? this.best;
    if (confirmed !== null) return isComplete;
    // If even the short limit needs a large input, steps that each take the whole limit would end on a larger one.
    return isLargeAndUnanswered(smallest) ? false : null;
  }

  /** True if no smaller input was left to try; false if time, an interrupt or the lack of a route ended it. */
  async shrink(): Promise<boolean> {
    const { judge, request } = this.#examiner;
    const { verdict, message } = this.#original;
    const budgetMs = request.shrinkMs ?? (this.#original.answer === null ? UNANSWERED_SHRINK_MS : SHRINK_MS);
    const startMs = performance.now();
    const isLate = verdict === 'TLE';
    if (isLate) {
      const isHangShrunk = await this.#shrinkHang(startMs + budgetMs * HANG_LIMIT.shareOfTime);
      if (isHangShrunk !== null) return isHangShrunk;
    } else {
      this.flaky = await measureFlakiness(this.#examiner, this.#slot, this.best, RECHECKS.before);
      const { runs = 0, failures = 1 } = this.flaky ?? {};
      this.candidates.repeats = Math.min(MOST_REPEATS, Math.ceil((3 * runs) / failures) || 1);
    }

    const isComplete = await this.#pass({
      deadlineMs: startMs + budgetMs,
      cpuMs: isLate ? judge.limits.cpuMs * SLOWNESS_MARGIN : undefined,
      onFailure: (failure: Failure): void => {
        // This run had a raised time limit, so the original's message, which names the real one, is kept.
        this.best = isLate ? { ...failure, message } : failure;
        this.flaky = null;
      },
    });

    await this.#addCrashCause();

    // A run on a large input is slow, and this failure has already been repeated.
    if (!isLate && this.candidates.repeats === 1 && isLargeAndUnanswered(this.best)) return isComplete;

    const flaky = await measureFlakiness(this.#examiner, this.#slot, this.best, RECHECKS.after);
    this.flaky = flaky ?? this.flaky;
    return isComplete;
  }
}

/** The failure with only such an answer as can be trusted. Throws a HuntFault where nothing then shows it wrong. */
async function checkAnswer(examiner: Examiner, slot: Slot, failure: Failure): Promise<Failure> {
  const { signal, notices } = examiner.judge;
  const fault = await unlessInterrupted(signal, examiner.doubtAnswer(slot, failure));
  if (fault === null) return failure;
  if (failure.verdict === 'WA') throw new HuntFault(fault, 'a shrunk input', toCaseData(failure).input);
  notices.push(fault.message);
  return { ...failure, answer: null };
}

/** Shrinks a failure and keeps its verdict. After an interrupt it gives the best so far. */
export function shrinkFailure(
  examiner: Examiner,
  failure: Failure,
  drawn: DrawnAttempt | null,
  attempt: number,
): Promise<Counterexample> {
  const { machine, signal, emit } = examiner.judge;
  const originalBytes = failure.input.length;
  emit({ type: 'shrinking', runs: 0, bestBytes: originalBytes });
  return machine.pool.use(async (slot): Promise<Counterexample> => {
    const shrinker = new Shrinker(examiner, slot, failure, drawn);
    const isFullyShrunk = (await unlessInterrupted(signal, shrinker.shrink())) ?? false;
    const { best, flaky, candidates } = shrinker;
    // A wrong answer was confirmed when it was found.
    const isChecked = best === failure && best.verdict === 'WA';
    const checked = isChecked || signal.aborted ? best : await checkAnswer(examiner, slot, best);
    return { failure: checked, attempt, originalBytes, shrinkRuns: candidates.runs, isFullyShrunk, flaky };
  });
}
