import type { JudgeEvent } from '../../model/event.ts';
import { isFailure } from '../../model/result.ts';
import { formatCount, formatDuration, formatSize } from '../../model/units.ts';
import { clip, printableName } from '../summary.ts';
import { paint } from './style.ts';

/** A run that ends sooner never loads the live display. */
const FIRST_FRAME_MS = 250;
const FRAME_MS = 100;
const BAR_CELLS = 24;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const UNSHOWN_EVENTS: readonly JudgeEvent['type'][] = [
  'compiler-warned',
  'files-used',
  'files-missed',
  'case-saved',
  'diagnosed',
  'finding',
  'solution-judged',
  'subtest-found',
  'verdicts-reached',
];

export interface Progress {
  note(event: JudgeEvent): void;
  /** Takes the line off the screen until the next frame. */
  hide(): void;
  stop(): void;
}

function bar(done: number, total: number): string {
  const filled = Math.min(BAR_CELLS, Math.floor((BAR_CELLS * done) / total));
  return paint.cyan('━'.repeat(filled)) + paint.dim('─'.repeat(BAR_CELLS - filled));
}

/** One line that is redrawn on a timer, so that an event costs only a count. */
export function startProgress(stream: NodeJS.WriteStream): Progress {
  const startMs = performance.now();
  /** The last is shown. When an activity ends, the one before it is shown again. */
  let ongoing: JudgeEvent[] = [];
  let total = 0;
  let done = 0;
  let failed = 0;
  /** With several problems, it counts those and shows nothing of their own events. */
  let countsProblems = false;
  let isStopped = false;
  let live: { (text: string): void; clear(): void } | null = null;

  function describe(): string {
    const latest = ongoing.at(-1);
    switch (latest?.type) {
      case 'activity':
        return clip(printableName(latest.text), 60);
      case 'mutating':
        return `${bar(latest.done, latest.total)} ${latest.done}/${latest.total} mutants`;
      case 'hunting':
        return `Hunting: ${formatCount(latest.runs, 'run')}`;
      case 'shrinking':
        return `Shrinking: ${formatSize(latest.bestBytes)} after ${formatCount(latest.runs, 'run')}`;
      default: {
        const count =
          total > 0
            ? `${bar(done, total)} ${done}/${total}`
            : done > 0
              ? formatCount(done, 'case')
              : 'Starting';
        return failed === 0 ? count : `${count}  ${paint.red(`${failed} failed`)}`;
      }
    }
  }

  async function draw(): Promise<void> {
    const { createLogUpdate } = await import('log-update');
    if (isStopped) return;

    // Hiding the cursor would add signal handlers of the library's own.
    live ??= createLogUpdate(stream, { showCursor: true });
    const elapsedMs = performance.now() - startMs;
    const spinner = SPINNER.charAt(Math.floor(elapsedMs / FRAME_MS) % SPINNER.length);
    live(
      `${paint.cyan(spinner)} ${describe()}  ${paint.dim(formatDuration(Math.round(elapsedMs / 100) * 100))}`,
    );
    timer = setTimeout(draw, FRAME_MS).unref();
  }
  let timer = setTimeout(draw, FIRST_FRAME_MS).unref();

  return {
    note(event: JudgeEvent): void {
      if (event.type === 'problems-found') {
        countsProblems = true;
        total = event.count;
      }
      if (event.type === 'problem-verified') {
        done += 1;
        if (!event.row.ok) failed += 1;
      }
      if (countsProblems || UNSHOWN_EVENTS.includes(event.type)) return;

      if (event.type === 'activity-ended')
        ongoing = ongoing.filter((other) => other.type !== 'activity' || other.text !== event.text);
      else if (event.type === 'activity') ongoing.push(event);
      else ongoing = [event];

      if (event.type === 'started' && event.job === 'test')
        total = (event.caseCount ?? 0) * event.solutions.length;
      if (event.type !== 'case-judged') return;

      done += 1;
      if (total > 0 && isFailure(event.result)) failed += 1;
    },
    hide(): void {
      live?.clear();
    },
    stop(): void {
      isStopped = true;
      clearTimeout(timer);
      live?.clear();
      live = null;
    },
  };
}
