import { hashContent } from '../../cache/hash.ts';
import { memoize } from '../../cache/memoize.ts';
import type { Slot } from '../../execution/launcher.ts';
import type { ShrinkJudge } from '../../generator/shrink/progress.ts';
import { type Attempt, attempt } from '../../judge/attempt.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Solution } from '../../judge/solution.ts';
import {
  type Content,
  contentSizeBytes,
  readContentText,
  readHeadText,
  textContent,
} from '../../model/content.ts';
import { Examiner } from '../../search/examiner.ts';
import { shrinkAlongRoutes } from '../../search/shrink-routes.ts';
import { attemptBounded, isShownWrong } from './bounded-run.ts';
import type { Probe, ProbeMaker } from './probes.ts';
import type { InputSpace } from './targets.ts';
import type { ProvenHole, Trial } from './trial.ts';
import type { Witnesses } from './witnesses.ts';

/** For each hole. There may be dozens. */
const SHRINK_MS = 3000;
const KEPT_OUTPUT_BYTES = 4096;
/** Only an input this small is worth showing for a second hole, in place of shrinking that one's own. */
const REUSED_INPUT_BYTES = 200;

/** Turns a failure in the search into a hole with a small input, or refutes it. */
export class Prover {
  readonly #shrunkInputs = new Map<string, Content>();
  readonly #reusedProbes = new Map<InputSpace, Map<string, Promise<Probe | null>>>();

  constructor(
    private readonly judge: ProblemJudge,
    private readonly maker: ProbeMaker,
    private readonly witnesses: Witnesses,
    private readonly isOver: () => boolean,
  ) {}

  /** Whether the mutant fails, or is far slower than its original. */
  async seemsWrong(slot: Slot, { solution, original, refutedCount }: Trial, probe: Probe): Promise<boolean> {
    const { data, timesMs } = probe;
    // A mutant that was refuted may be slow and yet in time, so it gets the true limit.
    const originalMs =
      refutedCount > 0
        ? Number.POSITIVE_INFINITY
        : (timesMs.get(original) ?? Math.max(original.startMs, ...timesMs.values()));
    return isShownWrong(await attemptBounded(this.judge, slot, solution as Solution, data, originalMs));
  }

  /** The second of two failures in plain starts, under the problem's own limits. */
  async failTwice(slot: Slot, { solution }: Trial, { data }: Probe): Promise<Attempt | null> {
    const run = (): Promise<Attempt> => attempt(this.judge, slot, solution as Solution, data, { cold: true });
    if (!isShownWrong(await run())) return null;
    const second = await run();
    return isShownWrong(second) ? second : null;
  }

  async prove(slot: Slot, trial: Trial, found: Probe): Promise<void> {
    const { target } = found.space;
    await trial.runTestsPlainly(slot);
    if (!trial.openTargets.has(target)) return;

    const hole = (await this.#reuse(slot, trial, found.space)) ?? (await this.#proveOwn(slot, trial, found));
    this.judge.signal.throwIfAborted();
    if (hole === null) {
      trial.refutedCount++;
      return;
    }

    trial.holes.push(hole);
    trial.openTargets.delete(target);
    const { input } = hole.probe.data;
    if (contentSizeBytes(input) <= REUSED_INPUT_BYTES) this.#shrunkInputs.set(hashContent(input), input);
  }

  /** One gap in the tests often lets several mutants through, in several subtasks. */
  async #reuse(slot: Slot, trial: Trial, space: InputSpace): Promise<ProvenHole | null> {
    if (!space.isChecked) return null;
    const probes = memoize(this.#reusedProbes, space, () => new Map<string, Promise<Probe | null>>());
    for (const [key, input] of [...this.#shrunkInputs]) {
      const probe = await memoize(probes, key, () => this.maker.make(slot, space, input, [trial.original]));
      const isWrong = probe !== null && (await this.seemsWrong(slot, trial, probe));
      const hole = isWrong ? await this.#confirm(slot, trial, probe) : null;
      if (hole !== null) return hole;
    }
    return null;
  }

  async #proveOwn(slot: Slot, trial: Trial, found: Probe): Promise<ProvenHole | null> {
    const unshrunk = await this.#confirm(slot, trial, found);
    if (unshrunk === null) return null;

    const shrunk = await this.#shrink(slot, trial, found);
    return (shrunk === found ? null : await this.#confirm(slot, trial, shrunk)) ?? unshrunk;
  }

  async #confirm(slot: Slot, trial: Trial, probe: Probe): Promise<ProvenHole | null> {
    const failure = await this.failTwice(slot, trial, probe);
    if (failure === null) return null;

    const { verdict, message, execution } = failure;
    const actual = readHeadText(execution.output, KEPT_OUTPUT_BYTES);
    const isAgreed = await this.witnesses.agreeOn(slot, probe);
    return isAgreed ? { probe, verdict, message, actual, savedPath: null } : null;
  }

  async #shrink(slot: Slot, trial: Trial, found: Probe): Promise<Probe> {
    const { judge, maker } = this;
    const { space, data, drawn = null } = found;
    const deadlineMs = performance.now() + SHRINK_MS;
    let best = found;
    const tester: ShrinkJudge = {
      shouldStop: () => this.isOver() || performance.now() > deadlineMs,
      fails: async (text): Promise<boolean> => {
        const probe = await maker.make(slot, space, textContent(text), [trial.original]);
        if (probe === null || !(await this.seemsWrong(slot, trial, probe))) return false;
        best = probe;
        return true;
      },
    };

    const examiner = new Examiner(judge, { solutions: [], inputSources: [], seed: judge.seed });
    await shrinkAlongRoutes(
      examiner,
      slot,
      readContentText(data.input),
      drawn,
      () => tester,
      !space.isChecked,
    );
    return best;
  }
}
