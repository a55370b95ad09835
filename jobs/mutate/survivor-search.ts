import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { formatCount } from '../../model/units.ts';
import { InputStream } from './input-stream.ts';
import type { Probe, ProbeMaker } from './probes.ts';
import type { Prover } from './prover.ts';
import type { Test } from './suite.ts';
import type { InputSpace } from './targets.ts';
import type { Trial } from './trial.ts';

export interface SearchBudget {
  /** New valid inputs, for each space. */
  readonly inputCount: number;
  /** Not counting the proofs, most of whose time is a compiler's. */
  readonly searchMs: number;
  /** Ends the proofs too. */
  readonly isOver: () => boolean;
}

/** Inputs come in batches, so that a mutant is set up once for many. The first are small, to reach every space soon. */
const BATCH_SIZES = { first: 16, largest: 128 } as const;
/** Every space gets this many batches before `searchMs` counts, so that a slow machine leaves none out. */
const LEAST_ROUNDS = 3;
/** Most changed tests are invalid, and a small space has few inputs to give. */
const MOST_DRAWS_PER_INPUT = 10;
const MOST_REFUTATIONS = 5;

/** Looks for inputs that show the survivors wrong, and has each find proved. */
export class SurvivorSearch {
  /** Valid inputs that were tried. */
  runs = 0;
  #deadlineMs = 0;
  #roundCount = 0;

  constructor(
    private readonly judge: ProblemJudge,
    private readonly trials: readonly Trial[],
    private readonly maker: ProbeMaker,
    private readonly prover: Prover,
    private readonly budget: SearchBudget,
  ) {}

  readonly #isOver = (): boolean =>
    this.budget.isOver() || (this.#roundCount >= LEAST_ROUNDS && performance.now() > this.#deadlineMs);

  #listSurvivors({ target }: InputSpace): Trial[] {
    return this.trials.filter(
      ({ openTargets, refutedCount }) => openTargets.has(target) && refutedCount < MOST_REFUTATIONS,
    );
  }

  async run(spaces: readonly InputSpace[], tests: readonly Test[]): Promise<void> {
    const { judge, budget } = this;
    const needed = spaces.filter((space) => this.#listSurvivors(space).length > 0);
    const streams = needed.map((space) => new InputStream(judge, this.maker, space));
    if (streams.length === 0) return;
    judge.emit({ type: 'hunting', runs: 0 });
    for (const stream of streams) await stream.open(tests);

    this.#deadlineMs = performance.now() + budget.searchMs;
    const listUnfinished = (): InputStream[] =>
      streams.filter(
        ({ probeCount, drawCount, space }) =>
          probeCount < budget.inputCount &&
          drawCount < MOST_DRAWS_PER_INPUT * budget.inputCount &&
          this.#listSurvivors(space).length > 0,
      );
    for (; !this.#isOver() && listUnfinished().length > 0; this.#roundCount++) {
      const size = Math.min(BATCH_SIZES.first * 2 ** this.#roundCount, BATCH_SIZES.largest);
      for (const stream of listUnfinished())
        if (!this.#isOver())
          await this.#runBatch(stream, Math.min(size, budget.inputCount - stream.probeCount));
    }
    this.#noticeGaps(listUnfinished().length > 0);
  }

  async #runBatch(stream: InputStream, size: number): Promise<void> {
    const { judge, prover, budget } = this;
    const { pool } = judge.machine;
    const survivors = this.#listSurvivors(stream.space);
    const [first, ...others] = new Set(survivors.map(({ original }) => original));
    if (first === undefined) return;

    for (const { solution } of [first, ...others])
      solution.fastStartRecord.expectCases(stream.drawCount + size);
    const probes = await stream.drawProbes(size, [first, ...others], this.#isOver);
    const finds = new Map<Trial, Probe>();
    const tryProbes = async (trial: Trial, slot: Slot): Promise<void> => {
      trial.solution?.fastStartRecord.expectCases(probes.length);
      for (const probe of probes) {
        if (finds.has(trial) || budget.isOver()) break;
        if (await prover.seemsWrong(slot, trial, probe)) finds.set(trial, probe);
      }
      trial.rest();
    };
    await pool.each(survivors, tryProbes, budget.isOver);
    if (!budget.isOver()) this.runs += probes.length;
    judge.emit({ type: 'hunting', runs: this.runs });

    const proofStartMs = performance.now();
    const prove = async ([trial, probe]: [Trial, Probe], slot: Slot): Promise<void> => {
      const { file, line } = trial.mutant;
      judge.emit({ type: 'activity', text: `Confirming a hole at ${file}:${line}` });
      await prover.prove(slot, trial, probe);
      finds.delete(trial);
      trial.rest();
    };
    await pool.each([...finds], prove, budget.isOver);
    this.#deadlineMs += performance.now() - proofStartMs;

    // A mutant that seems wrong must not be reported as killed, or as one that no input showed wrong.
    for (const trial of finds.keys()) if (trial.holes.length === 0) trial.state = 'unreached';
    if (finds.size > 0)
      judge.notices.push(`Time ran out before ${formatCount(finds.size, 'likely hole')} could be confirmed.`);
  }

  #noticeGaps(isUnfinished: boolean): void {
    const { judge, budget, runs } = this;
    if (judge.signal.aborted) return;

    if (runs === 0) judge.notices.push('No survivor was searched: no new valid input was made in time.');
    else if (isUnfinished && Number.isFinite(budget.searchMs))
      judge.notices.push(
        `The search ran out of time after ${formatCount(runs, 'input')}. Give it longer with --duration.`,
      );

    const refuted = this.trials.filter(({ refutedCount }) => refutedCount >= MOST_REFUTATIONS);
    if (refuted.length > 0)
      judge.notices.push(
        `The search gave up on ${formatCount(refuted.length, 'mutant')} whose failures did not hold up.`,
      );
  }
}
