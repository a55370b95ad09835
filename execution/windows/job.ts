import { PROCESS_LIMIT } from '../../model/limits.ts';
import type { Reading } from '../driver.ts';
import type { SuspendedProcess } from './create-process.ts';
import { checkCall, type Handle, hasEnded, kernel32 } from './kernel32.ts';

const JOB_OBJECT_LIMIT_ACTIVE_PROCESS = 0x8;
const JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION = 0x400;
const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000;
const PROCESS_VM_READ = 0x10;
const PROCESS_QUERY_INFORMATION = 0x400;
const SYNCHRONIZE = 0x100000;

// For each structure: its class of information, its size, and the offsets of the fields that are used.
const BASIC_ACCOUNTING = { infoClass: 1, bytes: 48, TotalUserTime: 0, TotalKernelTime: 8 };
const PROCESS_ID_LIST = { infoClass: 3, NumberOfProcessIdsInList: 4, ProcessIdList: 8 };
const EXTENDED_LIMITS = { infoClass: 9, bytes: 144, LimitFlags: 16, ActiveProcessLimit: 40 };
const MEMORY_COUNTERS = { bytes: 72, PeakWorkingSetSize: 8, WorkingSetSize: 16 };

const TICKS_PER_MS = 10_000;
// The system's limit lies above ours, so that a sample sees ours passed.
const MOST_PROCESSES = 2 * PROCESS_LIMIT;

function readThreadTicks(thread: Handle): bigint {
  const [unused, kernel, user] = [Buffer.alloc(8), Buffer.alloc(8), Buffer.alloc(8)];
  kernel32.GetThreadTimes(thread, unused, unused, kernel, user);
  return kernel.readBigUInt64LE() + user.readBigUInt64LE();
}

/** Holds one program and all that it starts. They end when it is closed, as it is when the harness dies. */
export class Job {
  readonly handle: Handle = checkCall('CreateJobObjectW', kernel32.CreateJobObjectW(null, null));
  /** By process id. While a handle is open, the id is not used again and the figures can be read. */
  readonly #members = new Map<number, Handle>();
  #main: SuspendedProcess | null = null;
  #cpuMs = 0;
  #peakBytes = 0;

  constructor() {
    const limits = Buffer.alloc(EXTENDED_LIMITS.bytes);
    const flags =
      JOB_OBJECT_LIMIT_ACTIVE_PROCESS |
      JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    limits.writeUInt32LE(flags, EXTENDED_LIMITS.LimitFlags);
    limits.writeUInt32LE(MOST_PROCESSES, EXTENDED_LIMITS.ActiveProcessLimit);
    checkCall(
      'SetInformationJobObject',
      kernel32.SetInformationJobObject(this.handle, EXTENDED_LIMITS.infoClass, limits, limits.length),
    );
  }

  #holds(process: Handle): boolean {
    const isInJob = new Int32Array(1);
    kernel32.IsProcessInJob(process, this.handle, isInJob);
    return isInJob[0] !== 0;
  }

  /** Lets the program run, and takes over its handles. False if it could not be run inside the job. */
  resume(main: SuspendedProcess): boolean {
    this.#main = main;
    this.#members.set(main.pid, main.process);
    if (this.#holds(main.process) && kernel32.ResumeThread(main.mainThread) !== -1) return true;

    kernel32.TerminateProcess(main.process, 1);
    return false;
  }

  #findNewMembers(): void {
    const list = Buffer.alloc(PROCESS_ID_LIST.ProcessIdList + 8 * MOST_PROCESSES);
    kernel32.QueryInformationJobObject(this.handle, PROCESS_ID_LIST.infoClass, list, list.length, null);
    const count = list.readUInt32LE(PROCESS_ID_LIST.NumberOfProcessIdsInList);

    for (const pid of Array.from(
      new BigUint64Array(list.buffer, PROCESS_ID_LIST.ProcessIdList, count),
      Number,
    )) {
      if (this.#members.has(pid)) continue;
      const process = kernel32.OpenProcess(SYNCHRONIZE | PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, pid);
      if (process === 0) continue;

      // The id may have passed to a stranger since it was listed.
      if (this.#holds(process)) this.#members.set(pid, process);
      else kernel32.CloseHandle(process);
    }
  }

  /** The job's own total covers every thread and process. Wine leaves it at zero, so the main thread is read too. */
  #readCpuMs(): number {
    const totals = Buffer.alloc(BASIC_ACCOUNTING.bytes);
    kernel32.QueryInformationJobObject(this.handle, BASIC_ACCOUNTING.infoClass, totals, totals.length, null);
    const jobTicks =
      totals.readBigInt64LE(BASIC_ACCOUNTING.TotalUserTime) +
      totals.readBigInt64LE(BASIC_ACCOUNTING.TotalKernelTime);
    const threadTicks = this.#main === null ? 0 : readThreadTicks(this.#main.mainThread);
    return Math.max(Number(jobTicks), Number(threadTicks)) / TICKS_PER_MS;
  }

  /**
   * Memory is the working set, as it is resident memory on Linux. The job's own peak is of committed memory, which
   * counts an array that is never touched and the JVM's empty heap, so it would fail solutions that fit.
   */
  read(): Reading {
    this.#findNewMembers();

    let totalBytes = 0;
    let processCount = 0;
    for (const [pid, process] of this.#members) {
      const isAlive = !hasEnded(process);
      const counters = Buffer.alloc(MEMORY_COUNTERS.bytes);
      kernel32.K32GetProcessMemoryInfo(process, counters, counters.length);
      this.#peakBytes = Math.max(
        this.#peakBytes,
        Number(counters.readBigUInt64LE(MEMORY_COUNTERS.PeakWorkingSetSize)),
      );

      if (isAlive) {
        totalBytes += Number(counters.readBigUInt64LE(MEMORY_COUNTERS.WorkingSetSize));
        processCount++;
      } else if (pid !== this.#main?.pid) {
        kernel32.CloseHandle(process);
        this.#members.delete(pid);
      }
    }

    this.#peakBytes = Math.max(this.#peakBytes, totalBytes);
    this.#cpuMs = Math.max(this.#cpuMs, this.#readCpuMs());
    return { cpuMs: this.#cpuMs, peakBytes: this.#peakBytes, processCount };
  }

  /** Processes end a little after this returns. */
  kill(): void {
    kernel32.TerminateJobObject(this.handle, 1);
  }

  close(): void {
    for (const process of this.#members.values()) kernel32.CloseHandle(process);
    if (this.#main !== null) kernel32.CloseHandle(this.#main.mainThread);
    kernel32.CloseHandle(this.handle);
  }
}
