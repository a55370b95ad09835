import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Execution } from '../../model/execution.ts';
import type { InteractiveExecution, InteractiveRequest } from '../launcher.ts';
import { type Speaker, Transcript } from '../transcript.ts';
import { Channel } from './channel.ts';
import type { Sandbox } from './sandbox.ts';
import type { SupervisedRun } from './supervised-run.ts';

const CLOSED_OUTPUT_CHECK_MS = 25;

/** A program may close its output and then wait for the other to see that. A dying one is not seen twice. */
function watchForClosedOutput(run: SupervisedRun, channel: Channel): NodeJS.Timeout {
  let wasClosed = false;
  return setInterval((): void => {
    const isClosed = !run.hasEnded && run.pid !== null && !existsSync(`/proc/${run.pid}/fd/1`);
    if (isClosed && wasClosed) channel.writerEnded();
    wasClosed = isClosed;
  }, CLOSED_OUTPUT_CHECK_MS);
}

/** Null if either program never started. */
export async function runInteractive(
  sandboxes: Readonly<Record<Speaker, Sandbox>>,
  pipeFolder: string,
  request: InteractiveRequest,
): Promise<InteractiveExecution | null> {
  const [solutionForker, interactorForker] = await Promise.all([
    sandboxes.solution.readyForker(request.solution),
    sandboxes.interactor.readyForker(request.interactor),
  ]);
  const forkers = { solution: solutionForker, interactor: interactorForker };
  const transcript = request.transcribe ? new Transcript() : null;
  const channelFrom = (speaker: Speaker): Channel =>
    new Channel(
      `${pipeFolder}/${speaker}`,
      transcript && ((chunk): void => transcript.record(speaker, chunk)),
    );
  const from = { solution: channelFrom('solution'), interactor: channelFrom('interactor') };
  const timers: NodeJS.Timeout[] = [];
  try {
    const start = (own: Speaker, other: Speaker): SupervisedRun => {
      const run = sandboxes[own].start(forkers[own], request[own], {
        input: from[other].readerPath,
        output: from[own].writerPath,
      });
      if (own === 'interactor' || !request.hidesClosedOutput)
        timers.push(watchForClosedOutput(run, from[own]));
      return run;
    };
    const runs = { interactor: start('interactor', 'solution'), solution: start('solution', 'interactor') };
    let endedFirst: Speaker | undefined;

    const follow = async (own: Speaker, other: Speaker): Promise<Execution | null> => {
      const figures = await runs[own].figures;
      endedFirst ??= own;
      // A pipe with no writer cannot be opened for reading.
      while (runs[other].pid === null && !runs[other].hasEnded) await sleep(1);
      let isOver = true;
      try {
        const execution = sandboxes[own].finish(forkers[own], request[own], figures);
        if (execution !== null)
          isOver = own === 'interactor' ? request.isDecisive(execution) : execution.ending.kind === 'stopped';
        return execution;
      } finally {
        if (isOver) runs[other].stop('wall');
        from[own].writerEnded();
        if (!runs[other].hasEnded) from[other].readerEnded();
      }
    };
    const outcomes = await Promise.allSettled([
      follow('interactor', 'solution'),
      follow('solution', 'interactor'),
    ]);
    const [interactor, solution] = outcomes.map((outcome) => {
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    });
    if (!interactor || !solution || !endedFirst) return null;
    // The last words may still be in the pipe.
    if (transcript !== null) await sleep(1);
    return { solution, interactor, endedFirst, transcript: transcript?.toString() ?? null };
  } finally {
    for (const timer of timers) clearInterval(timer);
    from.solution.close();
    from.interactor.close();
  }
}
