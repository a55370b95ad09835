import type { Execution } from '../model/execution.ts';
import type { Limits } from '../model/limits.ts';
import type { Verdict } from '../model/result.ts';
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
  #hasDisagreed = false;

  /** After one different verdict, the solution always starts plainly. */
  get hasDisagreed(): boolean {
    return this.#hasDisagreed;
  }

  needsPlainRun(run: JudgedRun): boolean {
    if (!run.execution.warm) return false;
    if (isNearLimit(run)) return true;
    if (run.verdict === 'AC') return false;
    return this.#hasDisagreed || (this.#agreements.get(run.verdict) ?? 0) < AGREEMENTS_NEEDED;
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
