import type { Execution } from '../../model/execution.ts';
import type { InteractiveRequest, Side } from '../launcher.ts';

/**
 * One running program of an interactive run, as its launcher presents it. The launcher must keep the partner from
 * seeing the end of this program's output until `endOutput` is called, so that only the harness can tell it of an exit.
 */
export interface Participant<Result extends Execution | null = Execution> {
  /** Settles as soon as the program has ended. */
  readonly ended: Promise<unknown>;
  /** Called once it has ended. A launcher that can try again gives null for a program that never started. */
  finish(): Promise<Result>;
  /** Kills it, as at its wall limit. Does nothing if it has ended. */
  stop(): void;
  /** Calls back if it closes its output and goes on running. The returned function ends the watch. */
  watchForClosedOutput(onClosed: () => void): () => void;
  /** Calls back once it has used up its input and waits for more. The returned function ends the watch. */
  watchForWaiting(onWaiting: () => void): () => void;
  /** Lets the partner see the end of its input, after all that was written. May be called many times. */
  endOutput(): void;
  /** Drops whatever it writes from now on, since the partner has ended. Calls back if it has to be cut off. */
  discardOutput(onCutOff?: () => void): void;
}

/**
 * Follows two started programs until both have ended. An error is thrown only after both have.
 *
 * Which of them ends first is a race, so it decides nothing. When a solution fails or closes its output, that is kept
 * from the interactor until it waits for more input. A wrong reply is so always rejected before the end is seen.
 */
export async function superviseInteractiveRun<Result extends Execution | null>(
  request: InteractiveRequest,
  { solution, interactor }: Readonly<Record<Side, Participant<Result>>>,
): Promise<{ solution: Result; interactor: Result; sawSolutionLeave: boolean }> {
  let sawSolutionLeave = false;
  let hasInteractorEnded = false;
  let stopWaiting: (() => void) | undefined;

  function revealEnd(): void {
    sawSolutionLeave ||= !hasInteractorEnded;
    solution.endOutput();
  }

  function stopInteractor(): void {
    // It is stopped first, so that it cannot react to the end of its input.
    interactor.stop();
    revealEnd();
  }

  function whenInteractorWaits(act: () => void): void {
    stopWaiting?.();
    if (!hasInteractorEnded) stopWaiting = interactor.watchForWaiting(act);
  }

  async function followSolution(): Promise<Result> {
    // A program may close its output and then wait for its partner to notice.
    const stopWatching = request.hidesClosedOutput
      ? null
      : solution.watchForClosedOutput((): void => whenInteractorWaits(revealEnd));
    let execution: Result | null = null;

    try {
      await solution.ended;
      execution = await solution.finish();
      return execution;
    } finally {
      stopWatching?.();
      if (execution === null) stopInteractor();
      else if (execution.ending.kind === 'stopped') whenInteractorWaits(stopInteractor);
      else if (request.hasFailed(execution)) whenInteractorWaits(revealEnd);
      else revealEnd();
      interactor.discardOutput(revealEnd);
    }
  }

  async function followInteractor(): Promise<Result> {
    const stopWatching = interactor.watchForClosedOutput((): void => interactor.endOutput());
    let stopsSolution = true;

    try {
      await interactor.ended;
      hasInteractorEnded = true;

      const execution = await interactor.finish();
      // A solution that only closed its output may yet crash, and that would come before the rejection.
      stopsSolution = execution === null || (!sawSolutionLeave && request.isDecisive(execution));
      return execution;
    } finally {
      hasInteractorEnded = true;
      stopWatching();
      stopWaiting?.();
      if (stopsSolution) solution.stop();
      interactor.endOutput();
      solution.discardOutput();
    }
  }

  const results = { interactor: followInteractor(), solution: followSolution() };
  await Promise.allSettled([results.interactor, results.solution]);

  return { interactor: await results.interactor, solution: await results.solution, sawSolutionLeave };
}
