import { PROCESS_LIMIT } from '../../model/limits.ts';
import { type ProcessSample, proportionalBytes, walkProcesses } from '../linux/procfs.ts';
import type { PosixSystem, ProcessFigures } from './system.ts';

/**
 * Linux has a better launcher of its own. This table lets the POSIX driver be tested there, although a small program
 * that ends before its first sample then shows no memory.
 */
export const LINUX: PosixSystem = {
  inheritsPeak: true,
  leastLoadedBytes: 0,
  sampleGroup(leaderPid): ProcessFigures[] {
    const samples: ProcessSample[] = [];
    walkProcesses([leaderPid], (sample): boolean => samples.push(sample) <= PROCESS_LIMIT);
    return samples.map((sample) => ({
      ...sample,
      privateBytes: samples.length === 1 ? sample.residentBytes : proportionalBytes(sample),
    }));
  },
};
