import { FastStartPace, wasAbandoned } from '../execution/fast-start-pace.ts';
import type { FastStart, Resident } from '../model/program.ts';
import type { CaseResult } from '../model/result.ts';
import type { JudgedRun } from './verdict.ts';

/** Decides which runs of one solution start fast, and which of those count. Only a pass far below the limits can. */
export class FastStartRecord {
  readonly #pace: FastStartPace | null;
  #pays = false;
  #firstRun: 'ahead' | 'under-way' | 'over' = 'ahead';
  #hasPassedPlainly = false;
  #hasDisagreed = false;

  constructor(offer: FastStart | null) {
    this.#pace = offer && new FastStartPace(offer);
  }

  /** After one different verdict, the solution always starts plainly. */
  get hasDisagreed(): boolean {
    return this.#hasDisagreed;
  }

  get preparingMs(): number {
    return this.#pace?.preparingMs ?? 0;
  }

  /** Until it is told of enough cases, all start plainly. */
  expectCases(count: number): void {
    this.#pays ||= this.#pace !== null && count >= this.#pace.offer.leastCases;
  }

  /** Makes one run. The solution's first is plain, and so is any that `wantsPlain`. */
  async start<Run extends JudgedRun>(
    wantsPlain: boolean,
    run: (resident?: Resident) => Promise<Run>,
    isTentative = false,
  ): Promise<Run> {
    const isFirst = this.#firstRun === 'ahead';
    if (isFirst) this.#firstRun = 'under-way';
    try {
      const mayBeFast = this.#pays && !(wantsPlain || isFirst || this.#hasDisagreed);
      const result = await run(mayBeFast ? await this.#pace?.takeResident() : undefined);

      const { verdict, execution, limits } = result;
      this.#hasPassedPlainly ||= verdict === 'AC' && !execution.warm;
      if (!isTentative) this.#pace?.note(execution, limits, verdict !== 'AC');
      return result;
    } finally {
      if (isFirst) this.#firstRun = 'over';
    }
  }

  /** A fast pass stands only if a plain run has passed too, and none has contradicted a fast one. */
  trusts({ warm, reused }: Pick<CaseResult, 'warm' | 'reused'>): boolean {
    return !warm || ((this.#hasPassedPlainly || reused === true) && !this.#hasDisagreed);
  }

  needsPlainRun({ verdict, execution, limits }: JudgedRun, isTentative = false): boolean {
    if (!execution.warm) return false;
    if (isTentative) return wasAbandoned(execution, limits);
    if (verdict !== 'AC' || this.#hasDisagreed || !this.#pace?.isFarBelow(execution, limits)) return true;
    // The first run will most likely pass too, so other slots go on meanwhile. `trusts` tells later whether it did.
    return !this.#hasPassedPlainly && this.#firstRun === 'over';
  }

  /** Takes note of a case's first run, and of the plain one that replaced it. */
  compare({ verdict, execution, limits }: JudgedRun, plain: JudgedRun): void {
    this.#hasDisagreed ||= execution.warm && !wasAbandoned(execution, limits) && verdict !== plain.verdict;
  }
}
