import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Execution } from '../../model/execution.ts';
import type { InteractiveExecution, InteractiveRequest, Side } from '../launcher.ts';
import { type Participant, superviseInteractiveRun } from '../supervision/interactive-run.ts';
import { Transcript } from '../supervision/transcript.ts';
import { Channel } from './channel.ts';
import type { Sandbox } from './sandbox.ts';
import type { SupervisedRun } from './supervised-run.ts';

const CLOSED_OUTPUT_CHECK_MS = 25;

/**
 * A process that is exiting also has no output, for a moment before its exit is reported. To tell the two apart, the
 * output must be found closed at two checks in a row.
 */
function watchForClosedOutput(run: SupervisedRun, onClosed: () => void): () => void {
  let wasClosed = false;
  const timer = setInterval((): void => {
    const isClosed = !run.hasEnded && run.pid !== null && !existsSync(`/proc/${run.pid}/fd/1`);
    if (isClosed && wasClosed) onClosed();
    wasClosed = isClosed;
  }, CLOSED_OUTPUT_CHECK_MS);

  return (): void => clearInterval(timer);
}

/** Connects the two programs by named pipes in `pipeFolder`. Null if either program never started. */
export async function runInteractive(
  sandboxes: Readonly<Record<Side, Sandbox>>,
  pipeFolder: string,
  request: InteractiveRequest,
): Promise<InteractiveExecution | null> {
  const [solutionForker, interactorForker] = await Promise.all([
    sandboxes.solution.prepareForker(request.solution),
    sandboxes.interactor.prepareForker(request.interactor),
  ]);
  const forkers = { solution: solutionForker, interactor: interactorForker };

  const transcript = request.transcribe ? new Transcript() : null;
  const openChannel = (side: Side): Channel =>
    new Channel(`${pipeFolder}/${side}`, transcript && ((chunk): void => transcript.record(side, chunk)));
  const outputs = { solution: openChannel('solution'), interactor: openChannel('interactor') };

  const start = (side: Side, partner: Side): SupervisedRun =>
    sandboxes[side].start(forkers[side], request[side], {
      input: outputs[partner].readerPath,
      output: outputs[side].writerPath,
    });

  const toParticipant = (
    side: Side,
    run: SupervisedRun,
    partner: SupervisedRun,
  ): Participant<Execution | null> => ({
    ended: run.figures,
    async finish(): Promise<Execution | null> {
      // The partner must open its input before we close the write end, or its `open` would block for ever.
      while (partner.pid === null && !partner.hasEnded) await sleep(1);
      return sandboxes[side].finish(forkers[side], request[side], await run.figures);
    },
    stop: (): void => run.stop('wall'),
    watchForClosedOutput: (onClosed) => watchForClosedOutput(run, onClosed),
    endOutput: (): void => outputs[side].endWriting(),
    discardOutput(): void {
      if (!run.hasEnded) outputs[side].discardUnread();
    },
  });

  try {
    const interactorRun = start('interactor', 'solution');
    const solutionRun = start('solution', 'interactor');
    const { solution, interactor, endedFirst } = await superviseInteractiveRun(request, {
      interactor: toParticipant('interactor', interactorRun, solutionRun),
      solution: toParticipant('solution', solutionRun, interactorRun),
    });
    if (solution === null || interactor === null) return null;

    // The last lines may still be in a pipe, so the event loop gets a turn to read them.
    if (transcript !== null) await sleep(1);
    return { solution, interactor, endedFirst, transcript: transcript?.toString() ?? null };
  } finally {
    outputs.solution.close();
    outputs.interactor.close();
  }
}
