import type { Slot } from '../execution/launcher.ts';
import { keepInMemory, readContentText } from '../model/content.ts';
import { formatCount } from '../model/units.ts';
import { invalidInputFault } from '../testdata/fault.ts';
import { lowerCeiling } from './ceiling.ts';
import { chooseTurn, type DrawnAttempt, drawAttempt } from './draw-attempt.ts';
import { type Examination, type Examiner, isSlowReference } from './examiner.ts';
import { type Fault, HuntFault } from './fault.ts';
import { InvalidDraws } from './invalid-draws.ts';
import { OversizedInputs } from './oversized-inputs.ts';
import { RepeatedInputs } from './repeated-inputs.ts';
import type { Failure } from './request.ts';
import { ShapeRound } from './shape-round.ts';

export interface FirstFailure {
  readonly attempt: number;
  readonly drawn: DrawnAttempt;
  readonly failure: Failure;
}

/** An attempt that did not simply pass. */
interface Incident {
  readonly attempt: number;
  /** How many attempts came before it, since the search last started or resumed. */
  readonly passedBefore: number;
  readonly drawn: DrawnAttempt | null;
  readonly examination: Exclude<Examination, { kind: 'passed' }>;
}

const PROGRESS_INTERVAL_MS = 50;
/** A reference that is out of time on a tiny input gets this many times as long before it is said to hang. */
const PATIENCE_FACTOR = 3;
/** How many inputs may be dropped before the reference has answered any. A timeout costs far more than a crash. */
const MOST_UNANSWERED = { timeouts: 5, failures: 20 } as const;
/** The share of the duration that a search with a reference may spend on the largest inputs. */
const LARGE_SHARE = 0.4;
/**
 * Where the reference has answered every input, the largest ones follow this attempt, by when most small faults have
 * shown. A search of fewer than `leastRuns` never reaches the usual bounds, and is taken to be meant as a small one.
 */
const EARLY_LARGE = { attempt: 1000, leastRuns: 128 } as const;

/** Draws inputs until a solution fails on one. Attempts run on all slots, yet the result is that of running them in order. */
export class Search {
  readonly #examiner: Examiner;
  #deadlineMs: number;
  #nextProgressMs = 0;
  readonly #oversized = new OversizedInputs();
  readonly #repeated = new RepeatedInputs();
  readonly #invalid = new InvalidDraws();
  /** The first attempt that has not been handed out. */
  #nextAttempt = 1;
  #hasTriedLarge = false;
  #cleanLargeCount = 0;
  runs = 0;

  constructor(examiner: Examiner) {
    this.#examiner = examiner;
    this.#deadlineMs = performance.now() + (examiner.request.durationMs ?? Number.POSITIVE_INFINITY);
  }

  /** The first attempt that fails. Throws a HuntFault where a setter's program fails first. */
  async run(): Promise<FirstFailure | null> {
    // The first attempt may be an endless loop that takes the whole time limit.
    this.#examiner.judge.emit({ type: 'hunting', runs: 0 });
    try {
      for (let first = 1; ; ) {
        const incident = await this.#runFrom(first);
        if (incident === null) {
          if (!this.#owesLargeInputs()) break;
          const caught = await this.#tryLargeInputs();
          if (caught !== null) return caught;
          first = this.#nextAttempt;
          continue;
        }

        const { attempt, drawn } = incident;
        const examination = await this.#confirm(incident);
        if (examination.kind === 'failed' && drawn !== null)
          return { attempt, drawn, failure: examination.failure };
        first = await this.#recover(incident, examination as Fault);
      }
      if (this.runs === 0 && this.#oversized.count > 0) throw this.#oversized.faults.at(-1);
      if (this.runs === 0 && this.#invalid.count > 0)
        throw this.#invalid.refuse(this.#examiner.judge.problem.description);
      this.#examiner.judge.notices.push(...this.#repeated.listNotices());
      return null;
    } finally {
      this.#noticeLeftOut();
    }
  }

  #owesLargeInputs(): boolean {
    const { openUnanswered, runs = Number.POSITIVE_INFINITY } = this.#examiner.request;
    if (openUnanswered === undefined || this.#hasTriedLarge || this.runs === 0) return false;
    return this.#oversized.count > 0 || runs >= EARLY_LARGE.leastRuns;
  }

  /** A failure takes the number of an attempt such that a search of that many runs ends with these inputs too. */
  async #tryLargeInputs(): Promise<FirstFailure | null> {
    const { openUnanswered, solutions, durationMs = Number.POSITIVE_INFINITY } = this.#examiner.request;
    const mayBeAnswered = this.#oversized.count === 0;
    const attempt = Math.max(this.#nextAttempt - 1, mayBeAnswered ? EARLY_LARGE.leastRuns : 0);
    this.#hasTriedLarge = true;

    // They get their share even if waiting for the reference has overrun the duration.
    const round = new ShapeRound(this.#examiner, LARGE_SHARE * durationMs);
    if (mayBeAnswered) await round.runAnswered(solutions);
    if (round.caught === null && (!mayBeAnswered || round.hasUnanswered)) {
      const startMs = performance.now();
      const solution = await openUnanswered?.();
      this.#deadlineMs += performance.now() - startMs;
      if (solution !== undefined) this.#cleanLargeCount = await round.runUnanswered(solution);
    }

    if (round.caught === null) return null;
    this.#cleanLargeCount = 0;
    return { ...round.caught, attempt };
  }

  #isOutOfTime(): boolean {
    if (this.runs + this.#oversized.count + this.#invalid.count === 0) return false;
    const { durationMs = 0, solutions } = this.#examiner.request;
    const reservedMs = this.#owesLargeInputs() ? LARGE_SHARE * durationMs : 0;
    // Building a fast start is a compiler's time too, and is not taken from the search.
    const excusedMs = Math.max(0, ...solutions.map(({ fastStartRecord }) => fastStartRecord.preparingMs));
    return performance.now() > this.#deadlineMs + excusedMs - reservedMs;
  }

  /** The time that this takes, most of it a compiler's, is not taken from the search. */
  async #confirm({ examination }: Incident): Promise<Examination> {
    const startMs = performance.now();
    const confirmed = await this.#examiner.judge.machine.pool.use((slot) =>
      this.#examiner.confirm(slot, examination),
    );
    this.#deadlineMs += performance.now() - startMs;
    if (confirmed !== examination) this.runs--;
    return confirmed;
  }

  *#attemptsFrom(first: number): Generator<readonly [attempt: number, position: number]> {
    const { runs = Number.POSITIVE_INFINITY, shard } = this.#examiner.request;
    for (let [attempt, position] = [first, 0]; attempt <= runs; attempt++) {
      if (attempt > EARLY_LARGE.attempt && this.#oversized.count === 0 && this.#owesLargeInputs()) return;
      this.#nextAttempt = attempt + 1;
      if (shard === undefined || chooseTurn(attempt, shard.count) === shard.index - 1)
        yield [attempt, position++];
    }
  }

  /** Runs attempts until the earliest incident among them is known. */
  async #runFrom(first: number): Promise<Incident | null> {
    const { judge } = this.#examiner;
    this.#nextAttempt = first;
    const runsBefore = this.runs;
    const invalidBefore = this.#invalid.count;
    const incidents: Incident[] = [];

    const runOne = async ([attempt, passedBefore]: readonly [number, number], slot: Slot): Promise<void> => {
      const { drawn, examination } = await this.#attempt(slot, attempt);
      if (examination === null) return;
      if (examination.kind === 'passed') this.#count();
      else incidents.push({ attempt, passedBefore, drawn, examination });
    };

    // An attempt that was handed out always runs, so that no earlier one is missing when a later one fails.
    const attempts = this.#attemptsFrom(first);
    const isOver = (): boolean => incidents.length > 0 || this.#isOutOfTime();
    await judge.machine.pool.each(attempts, runOne, isOver);

    const [incident = null] = incidents.sort((left, right) => left.attempt - right.attempt);
    if (incident === null) return null;

    this.#invalid.forgetAfter(incident.attempt);
    const invalidCount = this.#invalid.count - invalidBefore;
    this.runs =
      runsBefore + incident.passedBefore - invalidCount + Number(incident.examination.kind === 'failed');
    return incident;
  }

  /** The examination is null for an input that was dropped as invalid. */
  async #attempt(
    slot: Slot,
    attempt: number,
  ): Promise<{ drawn: DrawnAttempt | null; examination: Examination | null }> {
    const examiner = this.#examiner;
    examiner.judge.signal.throwIfAborted();
    const drawn = await drawAttempt(examiner, slot, attempt, this.#oversized.ceiling);
    if (drawn.kind === 'fault') return { drawn: null, examination: drawn };

    if (drawn.recipe.kind === 'generator') this.#repeated.note(drawn.input);

    const validated = await examiner.validate(slot, drawn, drawn.recipe.kind === 'description');
    if (validated.kind === 'invalid' && examiner.request.dropsInvalid) {
      this.#invalid.note(attempt, validated.message);
      return { drawn: null, examination: null };
    }

    let examination: Examination;
    if (validated.kind === 'valid') examination = await examiner.examine(slot, drawn);
    else if (validated.kind === 'fault') examination = validated;
    else examination = invalidInputFault(drawn.recipe, validated.message);

    return {
      drawn: examination.kind === 'passed' ? null : { ...drawn, input: keepInMemory(drawn.input) },
      examination,
    };
  }

  #count(): void {
    this.runs++;
    const nowMs = performance.now();
    if (nowMs < this.#nextProgressMs) return;
    this.#nextProgressMs = nowMs + PROGRESS_INTERVAL_MS;
    this.#examiner.judge.emit({ type: 'hunting', runs: this.runs });
  }

  /**
   * After a reference failed, gives it more time or keeps later inputs smaller. Returns the attempt to go on from.
   * A fault that neither can mend is thrown.
   */
  async #recover({ attempt, drawn }: Incident, fault: Fault): Promise<number> {
    const examiner = this.#examiner;
    const { judge, request } = examiner;
    const args = drawn?.args?.length ? `, with the generator's arguments ${drawn.args.join(' ')}` : '';
    const placeFault = (what: Fault): HuntFault =>
      new HuntFault(what, `run ${attempt} of seed ${request.seed}${args}`, drawn?.input ?? null);
    if (drawn === null || !examiner.mayBeTooLarge(fault)) throw placeFault(fault);

    const again = await judge.machine.pool.use((slot) =>
      examiner.generate(slot, drawn.recipe, { ...drawn.plan, isRecorded: true }),
    );

    const record = again.kind === 'generated' ? (again.record ?? []) : [];
    const ceiling = lowerCeiling(readContentText(drawn.input), record, this.#oversized.ceiling, fault.cause);
    if (ceiling === 'tiny') {
      if (!isSlowReference(fault)) throw placeFault(fault);
      examiner.referenceMs *= PATIENCE_FACTOR;
      const examination = await judge.machine.pool.use((slot) => examiner.examine(slot, drawn, []));
      if (examination.kind === 'fault') throw placeFault(examination);
      return attempt;
    }

    this.#oversized.faults.push(placeFault(fault));
    const mostDropped = isSlowReference(fault) ? MOST_UNANSWERED.timeouts : MOST_UNANSWERED.failures;
    if (this.runs === 0 && this.#oversized.count >= mostDropped) throw placeFault(fault);
    if (ceiling !== 'large') this.#oversized.ceiling = ceiling;
    return attempt + 1;
  }

  #noticeLeftOut(): void {
    const { judge, referenceMs } = this.#examiner;
    judge.notices.push(...this.#oversized.listNotices(referenceMs));
    if (this.#cleanLargeCount > 0)
      judge.notices.push(
        `The solution also ran on ${formatCount(this.#cleanLargeCount, 'larger input')} with no answer, and showed no fault there.`,
      );
    judge.notices.push(...this.#invalid.listNotices());
  }
}
