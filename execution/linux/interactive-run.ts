import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Execution } from '../../model/execution.ts';
import type { InteractiveExecution, InteractiveRequest, Side } from '../launcher.ts';
import { type Participant, superviseInteractiveRun } from '../supervision/interactive-run.ts';
import { LONGEST_TICK_MS } from '../supervision/stopwatch.ts';
import { Transcript } from '../supervision/transcript.ts';
import { type Activity, sampleActivity } from './activity.ts';
import { Channel } from './channel.ts';
import type { Sandbox } from './sandbox.ts';
import type { SupervisedRun } from './supervised-run.ts';

const CLOSED_OUTPUT_CHECK_MS = 25;
const BUSY_CHECK_MS = 50;
const WAITING_CHECK_MS = 2;
// Threads are sampled one by one, so a single sample could miss work that passes from one to another.
const SAMPLES_NEEDED: Readonly<Record<Activity, number>> = { reading: 2, idle: 100, busy: Infinity };

/**
 * A process that is exiting also has no output, for a moment before its exit is reported. To tell the two apart, the
 * output must be found closed at two checks in a row.
 */
function watchForClosedOutput(run: SupervisedRun, onClosed: () => void): () => void {
  let wasClosed = false;
  const timer = setInterval((): void => {
    const isClosed = !run.hasEnded && run.pid !== null && !existsSync(`/proc/${run.pid}/fd/1`);
    if (isClosed && wasClosed) {
      clearInterval(timer);
      onClosed();
    }
    wasClosed = isClosed;
  }, CLOSED_OUTPUT_CHECK_MS);

  return (): void => clearInterval(timer);
}

function watchForWaiting(sample: () => Activity, onWaiting: () => void): () => void {
  let lastActivity: Activity = 'busy';
  let sampleCount = 0;
  const timer = setInterval((): void => {
    const activity = sample();
    sampleCount = activity === lastActivity ? sampleCount + 1 : 1;
    lastActivity = activity;
    if (sampleCount < SAMPLES_NEEDED[activity]) return;

    clearInterval(timer);
    onWaiting();
  }, WAITING_CHECK_MS);

  return (): void => clearInterval(timer);
}

/** Keeps the time in which the interactor is busy off the solution's wall clock, until the result is called. */
function excuseBusyTime(solution: SupervisedRun, sampleInteractor: () => Activity): () => void {
  let lastCheckMs = performance.now();
  const timer = setInterval((): void => {
    const nowMs = performance.now();
    if (sampleInteractor() === 'busy') solution.excuse(Math.min(nowMs - lastCheckMs, LONGEST_TICK_MS));
    lastCheckMs = nowMs;
  }, BUSY_CHECK_MS);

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

  const sample = (side: Side, { pid, hasEnded }: SupervisedRun): Activity => {
    if (hasEnded) return 'idle';
    const input = outputs[side === 'solution' ? 'interactor' : 'solution'];
    return pid === null ? 'busy' : sampleActivity(pid, input.readerPath);
  };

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
    watchForWaiting: (onWaiting) => watchForWaiting(() => sample(side, run), onWaiting),
    endOutput: (): void => outputs[side].endWriting(),
    discardOutput(onCutOff): void {
      if (!run.hasEnded) outputs[side].discardUnread(onCutOff);
    },
  });

  let stopExcusing: (() => void) | undefined;
  try {
    const interactorRun = start('interactor', 'solution');
    const solutionRun = start('solution', 'interactor');
    stopExcusing = excuseBusyTime(solutionRun, () => sample('interactor', interactorRun));
    const { solution, interactor, sawSolutionLeave } = await superviseInteractiveRun(request, {
      interactor: toParticipant('interactor', interactorRun, solutionRun),
      solution: toParticipant('solution', solutionRun, interactorRun),
    });
    if (solution === null || interactor === null) return null;

    // The last lines may still be in a pipe, so the event loop gets a turn to read them.
    if (transcript !== null) await sleep(1);
    return { solution, interactor, sawSolutionLeave, transcript: transcript?.toString() ?? null };
  } finally {
    stopExcusing?.();
    outputs.solution.close();
    outputs.interactor.close();
  }
}
