import { spawnSync } from 'node:child_process';
import type { DrivenProcess } from '../driver.ts';
import type { Side } from '../launcher.ts';

// Asking costs a process, so an answer is kept for this long.
const ANSWER_LIFE_MS = 100;
const IS_WINDOWS = process.platform === 'win32';
// CPU time also stands still while a program waits for a core. Without `ps`, only a long rest tells that from idleness.
const LEAST_REST_MS = IS_WINDOWS ? 1000 : 100;

/** False where there is no `ps` to ask. */
function isGroupRunning(groupId: number): boolean {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pgid=', '-o', 'stat='], { encoding: 'utf8' });
  return new RegExp(`^ *${groupId} +[RDU]`, 'm').test(stdout ?? '');
}

/** Tells how much of an interactive run was the interactor's time. */
export class InteractorClock {
  #lastWriteMs = performance.now();
  #spentMs = 0;
  #answer = { isBusy: false, expiryMs: 0 };

  constructor(
    private readonly interactor: {
      readonly lastWorkMs: number;
      readonly process: Pick<DrivenProcess, 'pid'>;
    },
  ) {}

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
    if (performance.now() - this.interactor.lastWorkMs < LEAST_REST_MS) return true;

    const { pid } = this.interactor.process;
    if (!IS_WINDOWS && pid !== undefined && performance.now() >= this.#answer.expiryMs)
      this.#answer = { isBusy: isGroupRunning(pid), expiryMs: performance.now() + ANSWER_LIFE_MS };
    return this.#answer.isBusy;
  }
}
