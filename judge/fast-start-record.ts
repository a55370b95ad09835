import type { Execution } from '../model/execution.ts';
import type { Limits } from '../model/limits.ts';
import type { CaseResult, Verdict } from '../model/result.ts';
import { chargedMs, type Ruling } from './verdict.ts';

interface JudgedRun extends Ruling {
  readonly execution: Execution;
  readonly limits: Limits;
}

const AGREEMENTS_NEEDED = 3;
const NEAR_LIMIT_SHARE = 0.8;

function isNearLimit({ execution, limits }: JudgedRun): boolean {
  if (execution.ending.kind === 'stopped') return false;
  return (
    chargedMs(execution) > NEAR_LIMIT_SHARE * limits.cpuMs ||
    (execution.peakBytes ?? 0) > NEAR_LIMIT_SHARE * limits.memoryBytes
  );
}

/** What plain runs of one solution have shown about its fast starts, and so which of those still need a plain run. */
export class FastStartRecord {
  readonly #agreements = new Map<Verdict, number>();
  readonly #plainVerdicts = new Set<Verdict>();
  #firstRun: 'ahead' | 'under-way' | 'over' = 'ahead';
  #hasDisagreed = false;

  /** After one different verdict, the solution always starts plainly. */
  get hasDisagreed(): boolean {
    return this.#hasDisagreed;
  }

  /** Makes one run. The solution's first is plain, and so is any that `wantsPlain`. */
  async start<Run extends JudgedRun>(
    wantsPlain: boolean,
    run: (isPlain: boolean) => Promise<Run>,
  ): Promise<Run> {
    const isFirst = this.#firstRun === 'ahead';
    if (isFirst) this.#firstRun = 'under-way';
    try {
      const result = await run(wantsPlain || isFirst || this.#hasDisagreed);
      if (!result.execution.warm) this.#plainVerdicts.add(result.verdict);
      return result;
    } finally {
      if (isFirst) this.#firstRun = 'over';
    }
  }

  /** A fast verdict stands only if a plain run has given it too, and none has contradicted a fast one. */
  trusts({ verdict, warm }: Pick<CaseResult, 'verdict' | 'warm'>): boolean {
    return !warm || (!this.#hasDisagreed && this.#plainVerdicts.has(verdict));
  }

  /** Without `isThorough`, only a verdict that cannot be trusted at all does. */
  needsPlainRun(run: JudgedRun, isThorough: boolean): boolean {
    const { verdict, execution } = run;
    if (!execution.warm) return false;
    if (this.#hasDisagreed || (isThorough && isNearLimit(run))) return true;

    // The first run will most likely pass too, so other slots go on meanwhile. `trusts` tells later whether it did.
    if (verdict === 'AC') return !this.#plainVerdicts.has(verdict) && this.#firstRun === 'over';
    if (!this.#plainVerdicts.has(verdict)) return true;
    return isThorough && (this.#agreements.get(verdict) ?? 0) < AGREEMENTS_NEEDED;
  }

  /** Takes note of a fast and a plain run of the same case. */
  compare(fast: JudgedRun, plain: JudgedRun): void {
    if (fast.verdict !== plain.verdict) {
      // Near a limit, two runs may differ by chance.
      this.#hasDisagreed ||= !isNearLimit(fast);
      return;
    }
    // The same verdict for another cause would not show that the fast start can be trusted.
    if (fast.message === plain.message && fast.execution.stderr === plain.execution.stderr)
      this.#agreements.set(fast.verdict, (this.#agreements.get(fast.verdict) ?? 0) + 1);
  }
}
