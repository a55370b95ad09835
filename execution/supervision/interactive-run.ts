import type { Execution } from '../../model/execution.ts';
import type { InteractiveRequest, Side } from '../launcher.ts';

/**
 * One running program of an interactive run, as its launcher presents it. The launcher must keep the partner from
 * seeing the end of this program's output until `endOutput` is called. The partner then cannot react to an exit
 * before the harness has recorded it, so the order of the two endings is certain.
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
  /** Lets the partner see the end of its input, after all that was written. May be called many times. */
  endOutput(): void;
  /** Drops whatever it writes from now on, since the partner has ended. */
  discardOutput(): void;
}

/** A decisive interactor makes the rest of the run pointless, and so does a solution that hit a limit. */
function shouldStopPartner(request: InteractiveRequest, side: Side, execution: Execution | null): boolean {
  if (execution === null) return true;
  return side === 'interactor' ? request.isDecisive(execution) : execution.ending.kind === 'stopped';
}

/**
 * Follows two started programs until both have ended. It records which ended first, and decides when the other is
 * stopped and when it sees the end of its input. An error is thrown only after both have ended.
 */
export async function superviseInteractiveRun<Result extends Execution | null>(
  request: InteractiveRequest,
  participants: Readonly<Record<Side, Participant<Result>>>,
): Promise<{ solution: Result; interactor: Result; endedFirst: Side }> {
  let endedFirst: Side | undefined;

  async function follow(side: Side, partner: Participant<Result>): Promise<Result> {
    const own = participants[side];
    // A program may close its output and then wait for its partner to notice.
    const isCloseHidden = side === 'solution' && request.hidesClosedOutput;
    const stopWatching = isCloseHidden ? null : own.watchForClosedOutput(() => own.endOutput());
    let stopsPartner = true;

    try {
      await own.ended;
      endedFirst ??= side;

      const execution = await own.finish();
      stopsPartner = shouldStopPartner(request, side, execution);
      return execution;
    } finally {
      stopWatching?.();
      // The partner is stopped first, so that it cannot react to the end of its input.
      if (stopsPartner) partner.stop();
      own.endOutput();
      partner.discardOutput();
    }
  }

  const interactor = follow('interactor', participants.solution);
  const solution = follow('solution', participants.interactor);
  await Promise.allSettled([interactor, solution]);

  return { interactor: await interactor, solution: await solution, endedFirst: endedFirst ?? 'solution' };
}
