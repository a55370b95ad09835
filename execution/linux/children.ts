import { constants } from 'node:os';
import { type Reaped, reap } from '../unix/reap.ts';
import { libc, O_CLOEXEC } from './libc.ts';
import { readPids, walkProcesses } from './procfs.ts';
import { getResourceLimit } from './resource-limits.ts';

const PR_SET_CHILD_SUBREAPER = 36;
/** Asking about more new processes than this costs more than listing the children. */
const MOST_NEW_PIDS = 32;
/** No machine uses up all its pids, and starts again from the lowest, in this time. */
const UNWRAPPED_MS = 20;

export function kill(pid: number): void {
  libc.kill(pid, constants.signals.SIGKILL);
}

export function killTrees(roots: readonly number[]): void {
  walkProcesses(roots, ({ pid }): boolean => {
    kill(pid);
    return true;
  });
}

/**
 * The harness's child processes. The kernel makes the harness the parent of every orphan that a program leaves. Such
 * a process is a stray, and its marker (see resource-limits.ts) tells which forker it came from.
 */
export class Children {
  /** The launcher's own processes, which never count as strays. */
  readonly known = new Set<number>();
  readonly #listDescriptor: number;
  readonly #newestPidDescriptor = libc.open('/proc/sys/kernel/ns_last_pid', O_CLOEXEC);
  readonly #pidAtAdoption = this.readNewestPid();

  /** Makes this process adopt orphans. Null where the kernel cannot do that, or cannot list children. */
  static adopt(): Children | null {
    const descriptor = libc.open(`/proc/self/task/${process.pid}/children`, O_CLOEXEC);
    return descriptor >= 0 && libc.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) === 0
      ? new Children(descriptor)
      : null;
  }

  private constructor(listDescriptor: number) {
    this.#listDescriptor = listDescriptor;
  }

  findStrays(marker: number): number[] {
    return readPids(this.#listDescriptor).filter((pid) => this.#isStray(pid, marker));
  }

  #isStray(pid: number, marker: number): boolean {
    return !this.known.has(pid) && getResourceLimit(pid, 'marker') === marker;
  }

  /** The pid that the kernel gave out last, to any process. Undefined where it does not tell. */
  readNewestPid(): number | undefined {
    return readPids(this.#newestPidDescriptor)[0];
  }

  /**
   * False only if a run that has just been reaped has certainly left nothing. `pidBefore` was the newest at its start.
   *
   * Listing a hundred parked children after each tiny run is a fifth of the harness's work. But the kernel gives out
   * pids in order, and a stray stays visible until we reap it, so it is enough to ask about the few that are new.
   */
  mayHaveStrays(marker: number, pidBefore: number | undefined, elapsedMs: number): boolean {
    const newestPid = this.readNewestPid();
    if (pidBefore === undefined || newestPid === undefined || elapsedMs > UNWRAPPED_MS) return true;
    if (newestPid < pidBefore || newestPid > pidBefore + MOST_NEW_PIDS) return true;
    // Starting a forker has used pids. A container that emulates /proc/sys, as Sysbox does, may repeat its first answer.
    if (newestPid === this.#pidAtAdoption) return true;

    for (let pid = pidBefore + 1; pid <= newestPid; pid++) if (this.#isStray(pid, marker)) return true;
    return false;
  }

  /** Kills the strays with this marker. It repeats, since the children of a killed process become strays in turn. */
  endStrays(marker: number): Reaped[] {
    const ended: Reaped[] = [];
    for (let strays = this.findStrays(marker); strays.length > 0; strays = this.findStrays(marker)) {
      killTrees(strays);
      for (const pid of strays) {
        const reaped = reap(pid, 'block');
        if (reaped !== null) ended.push(reaped);
      }
    }
    return ended;
  }

  close(): void {
    libc.close(this.#listDescriptor);
    libc.close(this.#newestPidDescriptor);
  }
}
