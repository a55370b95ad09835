import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Solution } from '../../judge/solution.ts';
import type { Hole } from '../../model/mutate-report.ts';
import type { SourceMutant } from '../../mutation/change.ts';
import type { Original } from './originals.ts';
import type { Probe } from './probes.ts';
import { findKill, type Kill } from './suite.ts';
import type { Target } from './targets.ts';

export interface ProvenHole extends Pick<Hole, 'actual' | 'verdict' | 'message'> {
  readonly probe: Probe;
  savedPath: string | null;
}

/** All that is learnt about one mutant. */
export class Trial {
  /**
   * A `slow` mutant timed out in a quick trial, and waits for a plain run with the full time. An `uncompiled` one is
   * no mistake that a contestant could get past a judge, and is left out.
   */
  state: 'unreached' | 'slow' | 'uncompiled' | 'judged' = 'unreached';
  solution: Solution | null = null;
  killedBy: Kill | null = null;
  /** What it earns, and has not been shown to earn wrongly. */
  openTargets = new Set<Target>();
  readonly holes: ProvenHole[] = [];
  /** How many of its failures in the search did not hold up. */
  refutedCount = 0;
  #targets: readonly Target[] = [];
  #isPlain = false;

  constructor(
    private readonly judge: ProblemJudge,
    readonly original: Original,
    readonly mutant: SourceMutant,
    readonly index: number,
  ) {}

  /** With the cheapest program that acts as the mutant. `targets` starts with the whole problem. */
  runTests(slot: Slot, targets: readonly Target[]): Promise<void> {
    this.#targets = targets;
    return this.#runTests(slot, false, () => false);
  }

  /** As a contestant's program would: built alone, started plainly, with the full time. A hole or a TLE needs this. */
  async runTestsPlainly(slot: Slot, isOver = (): boolean => false): Promise<void> {
    if (!this.#isPlain) await this.#runTests(slot, true, isOver);
  }

  /** Frees the processes that wait to start it. */
  rest(): void {
    if (this.solution !== null) this.judge.machine.launcher.release(this.solution.program);
  }

  async #runTests(slot: Slot, isPlain: boolean, isOver: () => boolean): Promise<void> {
    const { judge, original, mutant } = this;
    const { programs, mayShare } = original;
    const built = await (isPlain || !mayShare ? programs.buildPlain(mutant) : programs.build(mutant));
    judge.signal.throwIfAborted();
    if (built === null) {
      this.state = 'uncompiled';
      this.openTargets.clear();
      return;
    }

    this.solution = original.adopt(built);
    const record = { original, solution: this.solution, outcomes: new Map(), cold: isPlain, isOver };
    const kills: (Kill | null)[] = [];
    for (const { subtask, tests } of this.#targets) {
      // Only the whole problem's verdict is reported. A subtask in which the mutant is far slower is just not searched.
      const hasFullTime = isPlain && subtask === null;
      kills.push(await findKill(judge, slot, { ...record, hasFullTime }, tests));
    }
    this.rest();
    if (isOver()) return;
    // Passes of a fast start that has since proved wrong show nothing.
    if (!isPlain && this.solution.fastStartRecord.hasDisagreed) return this.runTestsPlainly(slot);
    if (!isPlain && kills[0]?.verdict === 'TLE') {
      this.state = 'slow';
      return;
    }

    this.killedBy = kills[0] ?? null;
    this.openTargets = new Set(this.#targets.filter((_, position) => kills[position] === null));
    this.state = 'judged';
    this.#isPlain = isPlain;
  }
}
