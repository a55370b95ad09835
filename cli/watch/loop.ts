import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JobControl, JudgeEvent } from '../../model/event.ts';
import { printRerun, printWaiting } from '../../report/terminal/display.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { withInterrupt } from '../interrupt.ts';
import { isStdoutClosed } from '../streams.ts';
import { CHANGED, watchChanges } from './changes.ts';
import type { WatchSubject } from './survey.ts';

/** An editor saves in several steps, so wait this long for the file to be complete. */
const SETTLE_MS = 20;

export interface WatchedJob {
  readonly subject: WatchSubject;
  /** Gets the lines between two runs. Null for none. */
  readonly statusStream: NodeJS.WriteStream | null;
  /** Runs once and shows the result, unless the signal is aborted first. */
  run(control: JobControl): Promise<unknown>;
}

/** Runs once, and returns when that result is out of date or the user interrupts. */
async function runUntilChange(
  job: WatchedJob,
  usedFiles: Set<string>,
  interrupt: AbortSignal,
): Promise<void> {
  const watch = await watchChanges(job.subject, [...usedFiles]);
  try {
    const controller = new AbortController();
    const { signal } = controller;
    for (const cause of [interrupt, watch.changed]) {
      if (cause.aborted) controller.abort();
      cause.addEventListener('abort', (): void => controller.abort(), { signal });
    }

    const emit = (event: JudgeEvent): void => {
      if (signal.aborted) return;
      if (event.type === 'files-used') {
        for (const path of event.paths) usedFiles.add(path);
        watch.addFiles(event.paths);
      } else if (event.type === 'files-missed') watch.addMissingFiles(event.paths);
      else if (event.type === 'case-saved') watch.acceptSavedCase();
    };

    await job.run({ emit, signal });
    if (!signal.aborted && job.statusStream !== null) printWaiting(job.statusStream);

    if (!signal.aborted && !isStdoutClosed()) await once(signal, 'abort');
    if (watch.changed.aborted && watch.changed.reason !== CHANGED) throw watch.changed.reason;
  } finally {
    watch.close();
  }
}

/** Runs a job at every change of its files, until the user interrupts. */
export function watchJob(job: WatchedJob): Promise<number> {
  return withInterrupt(async (interrupt: AbortSignal): Promise<number> => {
    const usedFiles = new Set<string>();
    for (;;) {
      await runUntilChange(job, usedFiles, interrupt);
      if (interrupt.aborted || isStdoutClosed()) return EXIT_CODES.interrupted;
      await sleep(SETTLE_MS);
      if (job.statusStream !== null) printRerun(job.statusStream);
    }
  });
}
