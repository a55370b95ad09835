import { constants } from 'node:os';
import type { Ending } from '../../model/execution.ts';
import { decodeWaitStatus } from '../supervision/wait-status.ts';
import { lastErrorName, libc, O_CLOEXEC } from './libc.ts';
import { readPids, walkProcesses } from './procfs.ts';
import { getResourceLimit } from './resource-limits.ts';

const PR_SET_CHILD_SUBREAPER = 36;
const WNOHANG = 1;
const WAIT_FOR_ANY_KIND = 0x40000000;

export interface Reaped {
  readonly ending: Ending;
  readonly cpuMs: number;
  readonly peakBytes: number;
}

const status = new Int32Array(1);
// struct rusage: two timevals, then ru_maxrss in KiB.
const usage = new BigInt64Array(18);

/** Collects the exit status and usage of a child that has ended. Null while it runs, or if it is not our child. */
export function reap(pid: number, mode: 'poll' | 'block'): Reaped | null {
  const flags = WAIT_FOR_ANY_KIND | (mode === 'poll' ? WNOHANG : 0);
  let result = libc.wait4(pid, status, flags, usage);
  while (result < 0 && lastErrorName() === 'EINTR') result = libc.wait4(pid, status, flags, usage);
  if (result <= 0) return null;

  return {
    ending: decodeWaitStatus(status[0] as number),
    cpuMs: (Number(usage[0]) + Number(usage[2])) * 1000 + (Number(usage[1]) + Number(usage[3])) / 1000,
    peakBytes: Number(usage[4]) * 1024,
  };
}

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
