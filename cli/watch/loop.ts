import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { runTest } from '../../jobs/test/job.ts';
import type { JudgeEvent } from '../../model/event.ts';
import type { TestOptions } from '../../model/options.ts';
import { isFailure } from '../../model/result.ts';
import { printRerun, printWaiting } from '../../report/terminal/display.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { withInterrupt } from '../interrupt.ts';
import { type OutputFlags, openOutputs } from '../outputs.ts';
import { isStdoutClosed } from '../streams.ts';
import { CHANGED, watchChanges } from './changes.ts';

/** An editor saves in several steps, so wait this long for the file to be complete. */
const SETTLE_MS = 20;

/** What one run hands to the next. */
interface WatchHistory {
  readonly usedFiles: Set<string>;
  readonly failedCases: Set<string>;
}

/** Judges once, and returns when that result is out of date or the user interrupts. */
async function judgeUntilChange(
  flags: OutputFlags,
  options: TestOptions,
  history: WatchHistory,
  interrupt: AbortSignal,
): Promise<void> {
  const watch = await watchChanges(options, [...history.usedFiles]);
  try {
    const controller = new AbortController();
    const { signal } = controller;
    for (const cause of [interrupt, watch.changed]) {
      if (cause.aborted) controller.abort();
      cause.addEventListener('abort', (): void => controller.abort(), { signal });
    }

    const outputs = openOutputs(flags);
    const firstCases = [...history.failedCases];
    const failedNow = new Set<string>();
    const emit = (event: JudgeEvent): void => {
      if (signal.aborted) return;
      outputs.emit(event);
      if (event.type === 'case-judged') {
        const { name } = event.result;
        if (isFailure(event.result)) failedNow.add(name);
        history.failedCases[failedNow.has(name) ? 'add' : 'delete'](name);
      } else if (event.type === 'files-used') {
        for (const path of event.paths) history.usedFiles.add(path);
        watch.addFiles(event.paths);
      } else if (event.type === 'files-missed') watch.addMissingFiles(event.paths);
    };

    const report = await runTest({ ...options, firstCases }, { emit, signal });
    if (signal.aborted) outputs.discard();
    else {
      await outputs.publish(report);
      if (!flags.json) printWaiting(process.stdout);
    }

    if (!signal.aborted && !isStdoutClosed()) await once(signal, 'abort');
    if (watch.changed.aborted && watch.changed.reason !== CHANGED) throw watch.changed.reason;
  } finally {
    watch.close();
  }
}

export function watchTest(flags: OutputFlags, options: TestOptions): Promise<number> {
  return withInterrupt(async (interrupt: AbortSignal): Promise<number> => {
    const history: WatchHistory = { usedFiles: new Set(), failedCases: new Set() };
    for (;;) {
      await judgeUntilChange(flags, options, history, interrupt);
      if (interrupt.aborted || isStdoutClosed()) return EXIT_CODES.interrupted;
      await sleep(SETTLE_MS);
      if (!flags.json) printRerun(process.stdout);
    }
  });
}
