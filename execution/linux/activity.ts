import { readlinkSync } from 'node:fs';
import { listThreads, readProcessFile, walkProcesses } from './procfs.ts';

/**
 * - `busy`: it computes, waits for a core or sleeps for a set time, and so will go on by itself.
 * - `reading`: it is blocked in a read of its input.
 * - `idle`: it is blocked in another call. An event loop waits for input so, but also for its timers.
 */
export type Activity = 'busy' | 'reading' | 'idle';

// `read` has readv with it, `sleep` clock_nanosleep, and `select` pselect6.
const CALLS: Readonly<Record<'read' | 'sleep' | 'select' | 'futex', readonly string[]>> =
  process.arch === 'x64'
    ? { read: ['0', '19'], sleep: ['35', '230'], select: ['23', '270'], futex: ['202'] }
    : { read: ['63', '65'], sleep: ['101', '115'], select: ['72'], futex: ['98'] };

function isOpenAs(pid: number, descriptor: number, path: string): boolean {
  try {
    return readlinkSync(`/proc/${pid}/fd/${descriptor}`) === path;
  } catch {
    // The process has just ended or closed it.
    return false;
  }
}

/** What a program, with all its threads and processes, is doing at this moment. */
export function sampleActivity(rootPid: number, inputPath: string): Activity {
  let isRunning = false;
  let isReading = false;
  let isSleeping = false;
  // The JVM sleeps on a futex, which no input can wake.
  let isOnlyOnFutexes = true;

  walkProcesses([rootPid], ({ pid, threadCount }): boolean => {
    for (const thread of listThreads(pid)) {
      const stat = readProcessFile(pid, `task/${thread}/stat`);
      const state = stat[stat.lastIndexOf(')') + 2];
      // A program that has just ended waits for nothing.
      isRunning = state === 'R' || state === 'D' || (state === 'Z' && pid === rootPid && threadCount === 1);
      if (isRunning) return false;

      const [call = '', firstArgument] = readProcessFile(pid, `task/${thread}/syscall`).split(' ');
      isRunning = call.startsWith('running');
      if (isRunning) return false;

      isReading ||= CALLS.read.includes(call) && isOpenAs(pid, Number(firstArgument), inputPath);
      isSleeping ||=
        CALLS.sleep.includes(call) || (CALLS.select.includes(call) && Number(firstArgument) === 0);
      isOnlyOnFutexes &&= CALLS.futex.includes(call);
    }
    return true;
  });

  if (isRunning) return 'busy';
  if (isReading) return 'reading';
  return isSleeping || isOnlyOnFutexes ? 'busy' : 'idle';
}
