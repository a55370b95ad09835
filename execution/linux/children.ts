import { constants } from 'node:os';
import { type Reaped, reap } from '../unix/reap.ts';
import { libc, O_CLOEXEC } from './libc.ts';
import { readPids, walkProcesses } from './procfs.ts';
import { getResourceLimit } from './resource-limits.ts';

const PR_SET_CHILD_SUBREAPER = 36;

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
    const pids = readPids(this.#listDescriptor);
    return pids.filter((pid) => !this.known.has(pid) && getResourceLimit(pid, 'marker') === marker);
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
  }
}
