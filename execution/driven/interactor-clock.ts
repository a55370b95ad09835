import { spawnSync } from 'node:child_process';
import type { DrivenProcess } from '../driver.ts';
import type { Side } from '../launcher.ts';

// Asking may cost a process, and CPU time advances in steps, so an answer is kept for this long.
const ANSWER_LIFE_MS = 100;

/** False where there is no `ps` to ask, as on Windows. */
function isGroupRunning(groupId: number): boolean {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pgid=', '-o', 'stat='], { encoding: 'utf8' });
  return new RegExp(`^ *${groupId} +[RDU]`, 'm').test(stdout ?? '');
}

/** Tells how much of an interactive run was the interactor's time. */
export class InteractorClock {
  #lastWriteMs = performance.now();
  #spentMs = 0;
  #answer = { isBusy: false, cpuMs: 0, expiryMs: 0 };

  constructor(
    private readonly interactor: {
      readonly cpuMs: number | null;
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
    const { cpuMs } = this.interactor;
    const { pid } = this.interactor.process;
    if (pid === undefined || performance.now() < this.#answer.expiryMs) return this.#answer.isBusy;

    const isBusy = cpuMs === null ? isGroupRunning(pid) : cpuMs > this.#answer.cpuMs;
    this.#answer = { isBusy, cpuMs: cpuMs ?? 0, expiryMs: performance.now() + ANSWER_LIFE_MS };
    return isBusy;
  }
}
