import { execaSync } from 'execa';
import type { Side } from '../launcher.ts';

// Asking costs a process, so an answer is kept for this long.
const ANSWER_LIFE_MS = 100;

/** False where there is no `ps` to ask, as on Windows. */
function isGroupRunning(groupId: number): boolean {
  const { stdout = '' } = execaSync('ps', ['-A', '-o', 'pgid=', '-o', 'stat='], { reject: false });
  return new RegExp(`^ *${groupId} +[RDU]`, 'm').test(stdout);
}

/** Tells how much of an interactive run was the interactor's time, where CPU time cannot be measured. */
export class InteractorClock {
  #lastWriteMs = performance.now();
  #spentMs = 0;
  #answer = { isBusy: false, expiryMs: 0 };

  constructor(private readonly groupId: number | undefined) {}

  /** The sum of the silences that the interactor ended by writing. */
  get spentMs(): number {
    return this.#spentMs;
  }

  recordWrite(side: Side): void {
    const nowMs = performance.now();
    if (side === 'interactor') this.#spentMs += nowMs - this.#lastWriteMs;
    this.#lastWriteMs = nowMs;
  }

  isBusy(): boolean {
    if (this.groupId !== undefined && performance.now() >= this.#answer.expiryMs)
      this.#answer = { isBusy: isGroupRunning(this.groupId), expiryMs: performance.now() + ANSWER_LIFE_MS };
    return this.#answer.isBusy;
  }
}
