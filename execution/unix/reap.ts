import { constants } from 'node:os';
import type { Ending } from '../../model/execution.ts';
import { bind, lastErrorName, type Pointer } from './ffi.ts';

const IS_MACOS = process.platform === 'darwin';
const WNOHANG = 1;
/** Without `__WALL`, Linux passes over a child that was cloned with another exit signal than SIGCHLD. */
const WAIT_FOR_ANY_KIND = IS_MACOS ? 0 : 0x40000000;
const MAX_RSS_UNIT_BYTES = IS_MACOS ? 1 : 1024;

const SIGNAL_NAMES = new Map(
  Object.entries(constants.signals)
    .reverse()
    .map(([name, number]) => [number, name]),
);

const wait4 = bind<[number, Pointer, number, Pointer]>('int wait4(int, void *, int, void *)');
const status = new Int32Array(1);
// struct rusage: two timevals, then ru_maxrss. On macOS tv_usec has 32 bits and padding, so only low halves are read.
const usage = new BigInt64Array(18);
const usageHalves = new Int32Array(usage.buffer);

export interface Reaped {
  readonly ending: Ending;
  readonly cpuMs: number;
  readonly peakBytes: number;
}

function decodeWaitStatus(waitStatus: number): Ending {
  const signal = waitStatus & 0x7f;
  return signal === 0
    ? { kind: 'exited', code: (waitStatus >> 8) & 0xff }
    : { kind: 'signalled', signal: SIGNAL_NAMES.get(signal) ?? `signal ${signal}` };
}

/** Collects the exit status and usage of a child that has ended. Null while it runs, or if it is not our child. */
export function reap(pid: number, mode: 'poll' | 'block'): Reaped | null {
  const flags = WAIT_FOR_ANY_KIND | (mode === 'poll' ? WNOHANG : 0);
  let result = wait4(pid, status, flags, usage);
  while (result < 0 && lastErrorName() === 'EINTR') result = wait4(pid, status, flags, usage);
  if (result <= 0) return null;

  const seconds = Number(usageHalves[0]) + Number(usageHalves[4]);
  const microseconds = Number(usageHalves[2]) + Number(usageHalves[6]);
  return {
    ending: decodeWaitStatus(status[0] as number),
    cpuMs: seconds * 1000 + microseconds / 1000,
    peakBytes: Number(usage[4]) * MAX_RSS_UNIT_BYTES,
  };
}
