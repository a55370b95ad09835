import { hashContent } from '../cache/hash.ts';
import { FastStartPace, wasAbandoned } from '../execution/fast-start-pace.ts';
import type { InteractiveExecution, RunRequest, Slot } from '../execution/launcher.ts';
import type { Execution } from '../model/execution.ts';
import type { Limits } from '../model/limits.ts';
import type { FastStart, Resident } from '../model/program.ts';

/** How many runs are made both ways. A start that pays from the first run on is spared them, as they would cost too much. */
const TRIAL_COUNT = 3;

interface ToolRun {
  readonly execution: Execution;
  readonly limits: Limits;
}

function summarizeResult({ ending, output, collected }: Execution): string {
  return JSON.stringify([ending, ...[output, ...Object.values(collected)].map((file) => hashContent(file))]);
}

/**
 * Starts one of the setter's programs fast, once it has run often enough. A failure is confirmed by a plain run.
 * Nothing checks what a generator or a reference prints, so trials first show that both starts give the same bytes.
 * That keeps a generator that is seeded from an address, which all forks share, from repeating one input.
 */
export class ToolStarter {
  #pace: FastStartPace | null;
  #runCount = 0;
  #agreementCount = 0;

  constructor(offer: FastStart | null) {
    this.#pace = offer?.forks ? new FastStartPace(offer) : null;
  }

  /** `work` runs the program once on the slot that it is given: alone, or as the interactor. */
  async run<Result>(
    slot: Slot,
    work: (runner: Slot) => Promise<Result>,
    isSuccess: (result: Result) => boolean,
  ): Promise<Result> {
    const pace = this.#pace;
    if (pace === null || ++this.#runCount < pace.offer.leastCases) return work(slot);

    const runs: ToolRun[] = [];
    const result = await work(this.#wrapSlot(slot, pace.offer, await pace.takeResident(), runs));
    const [run] = runs;
    if (run === undefined) return result;

    const { execution, limits } = run;
    const hasSucceeded = isSuccess(result);
    pace.note(execution, limits, !hasSucceeded);
    if (!execution.warm || (hasSucceeded && pace.isFarBelow(execution, limits))) return result;

    const plain = await work(slot);
    if (isSuccess(plain) !== hasSucceeded && !wasAbandoned(execution, limits)) this.#pace = null;
    return plain;
  }

  #wrapSlot(slot: Slot, { leastCases }: FastStart, resident: Resident | undefined, runs: ToolRun[]): Slot {
    const isOnTrial = this.#agreementCount < Math.min(TRIAL_COUNT, leastCases - 1);
    return {
      run: async (request): Promise<Execution> => {
        const fast = await slot.run({ resident, ...request });
        const execution = isOnTrial && fast.warm ? await this.#compareWithPlain(slot, request, fast) : fast;
        runs.push({ execution, limits: request.limits });
        return execution;
      },
      async runInteractive(request): Promise<InteractiveExecution> {
        const { interactor } = request;
        const executions = await slot.runInteractive({ ...request, interactor: { ...interactor, resident } });
        runs.push({ execution: executions.interactor, limits: interactor.limits });
        return executions;
      },
    };
  }

  async #compareWithPlain(slot: Slot, request: RunRequest, fast: Execution): Promise<Execution> {
    if (wasAbandoned(fast, request.limits)) return fast;

    const fastResult = summarizeResult(fast);
    const plain = await slot.run(request);
    if (summarizeResult(plain) === fastResult) this.#agreementCount++;
    else this.#pace = null;
    return plain;
  }
}
