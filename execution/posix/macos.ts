import koffi from 'koffi';
import { PROCESS_LIMIT } from '../../model/limits.ts';
import type { PosixSystem, ProcessFigures } from './system.ts';

// <sys/resource.h>: struct rusage_info_v1, as 64-bit words. The first two hold a UUID.
const RUSAGE_INFO_V1 = 1;
const INFO_WORD_COUNT = 18;
const INFO_WORDS = {
  userTicks: 2,
  systemTicks: 3,
  residentBytes: 8,
  footprintBytes: 9,
  exitTicks: 11,
  childUserTicks: 12,
  childSystemTicks: 13,
} as const;

export function describeMacos(
  library: Pick<ReturnType<typeof koffi.load>, 'func'> = koffi.load(null),
): PosixSystem {
  const listGroup = library.func('int proc_listpgrppids(int, void *, int)');
  const readUsage = library.func('int proc_pid_rusage(int, int, void *)');

  // A tick is 1 ns on Intel, and 125/3 ns on Apple silicon.
  const timebase = new Uint32Array(2);
  library.func('int mach_timebase_info(void *)')(timebase);
  const tickMs = Number(timebase[0]) / Number(timebase[1]) / 1e6;

  const pids = new Int32Array(PROCESS_LIMIT + 1);
  const info = new BigUint64Array(INFO_WORD_COUNT);
  const read = (field: keyof typeof INFO_WORDS): number => Number(info[INFO_WORDS[field]]);

  function sampleProcess(pid: number): ProcessFigures[] {
    if (readUsage(pid, RUSAGE_INFO_V1, info) !== 0) return [];

    const ticks = read('userTicks') + read('systemTicks') + read('childUserTicks') + read('childSystemTicks');
    // A zombie still shows the memory that it had.
    const isAlive = read('exitTicks') === 0;
    return [
      {
        cpuMs: ticks * tickMs,
        residentBytes: isAlive ? read('residentBytes') : 0,
        privateBytes: isAlive ? read('footprintBytes') : 0,
      },
    ];
  }

  return {
    inheritsPeak: false,
    // One that waits for the scan of its executable has a footprint of about 100 KB.
    leastLoadedBytes: 256 * 1024,
    sampleGroup(leaderPid): ProcessFigures[] {
      const count = Math.max(0, listGroup(leaderPid, pids, pids.byteLength));
      // Parents are read first, so that a child that is waited for meanwhile is not counted twice.
      const others = pids.slice(0, count).filter((pid) => pid !== leaderPid);
      return [leaderPid, ...others.sort()].flatMap(sampleProcess);
    },
  };
}
