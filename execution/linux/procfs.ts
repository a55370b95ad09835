import { readdirSync } from 'node:fs';
import { libc, O_CLOEXEC } from './libc.ts';

const SC_PAGESIZE = 30;
export const PAGE_BYTES: number = libc.sysconf(SC_PAGESIZE);
// USER_HZ is 100 on x64 and arm64.
const MS_PER_TICK = 10;
const DIGIT_ZERO = 0x30;

const chunk = Buffer.allocUnsafeSlow(4 * PAGE_BYTES);

/** Reads from the descriptor's offset to the end. */
function readToEnd(descriptor: number): string {
  let text = '';
  for (;;) {
    const length = libc.read(descriptor, chunk, chunk.length);
    if (length <= 0) return text;
    text += chunk.toString('latin1', 0, length);
  }
}

/** Empty if the process is gone. */
export function readProcessFile(pid: number, name: string): string {
  const descriptor = libc.open(`/proc/${pid}/${name}`, O_CLOEXEC);
  if (descriptor < 0) return '';

  const text = readToEnd(descriptor);
  libc.close(descriptor);
  return text;
}

/** The pids in an open `children` file. It is read after every run, so no strings are made. */
export function readPids(descriptor: number): number[] {
  const pids: number[] = [];
  for (let offset = 0, pid = 0; ; ) {
    const length = libc.pread(descriptor, chunk, chunk.length, offset);
    for (let index = 0; index < length; index++) {
      const digit = (chunk[index] as number) - DIGIT_ZERO;
      if (digit < 0) pids.push(pid);
      pid = digit < 0 ? 0 : 10 * pid + digit;
    }

    // The kernel fills a page before it stops, so a read well short of that has reached the end.
    if (length < PAGE_BYTES / 2) return pids;
    offset += length;
  }
}

function listChildren(pid: number, thread: number | string): number[] {
  const descriptor = libc.open(`/proc/${pid}/task/${thread}/children`, O_CLOEXEC);
  if (descriptor < 0) return [];

  const pids = readPids(descriptor);
  libc.close(descriptor);
  return pids;
}

export interface ProcessSample {
  readonly pid: number;
  /** Includes its threads, and the children that it has waited for. */
  readonly cpuMs: number;
  readonly residentBytes: number;
  readonly threadCount: number;
}

export function listThreads(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`);
  } catch {
    return [];
  }
}

/** Gives a field by its number in proc_pid_stat(5). Null if the process is gone. */
function readStat(pid: number, name: string): ((number: number) => number) | null {
  const stat = readProcessFile(pid, name);
  // The fields start after the last parenthesis, since the name before it may hold spaces and parentheses.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return stat === '' ? null : (number): number => Number(fields[number - 3]);
}

/** Visits these processes and their descendants, parents first, until `visit` returns false. */
export function walkProcesses(roots: readonly number[], visit: (sample: ProcessSample) => boolean): void {
  const pending = new Set(roots);
  for (const pid of pending) {
    const field = readStat(pid, 'stat');
    if (field === null) continue;

    const threadCount = field(20);
    const cpuMs = (field(14) + field(15) + field(16) + field(17)) * MS_PER_TICK;
    let residentPages = field(24);

    for (const thread of threadCount > 1 ? listThreads(pid) : [pid]) {
      // A process whose first thread has ended shows its memory only through the others.
      residentPages ||= readStat(pid, `task/${thread}/stat`)?.(24) ?? 0;
      for (const child of listChildren(pid, thread)) pending.add(child);
    }

    if (!visit({ pid, cpuMs, residentBytes: residentPages * PAGE_BYTES, threadCount })) return;
  }
}

/** Resident memory with each shared page split among its users. Slow for a large process. */
export function proportionalBytes({ pid, residentBytes }: ProcessSample): number {
  const kibibytes = /^Pss: +(\d+)/m.exec(readProcessFile(pid, 'smaps_rollup'))?.[1];
  return kibibytes === undefined ? residentBytes : Number(kibibytes) * 1024;
}

/** How long the live threads of these processes and their descendants were ready to run but had no core. */
export function runQueueMs(roots: readonly number[]): number {
  let totalNs = 0;
  walkProcesses(roots, ({ pid }): boolean => {
    for (const thread of listThreads(pid))
      totalNs += Number(readProcessFile(pid, `task/${thread}/schedstat`).split(' ')[1] ?? 0);
    return true;
  });
  return totalNs / 1e6;
}
