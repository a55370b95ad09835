export interface ProcessFigures {
  /** With the children that it has waited for. */
  readonly cpuMs: number;
  readonly residentBytes: number;
  /** What it shares with no library or other process, so that these can be added up. */
  readonly privateBytes: number;
}

/** How a system that the POSIX driver runs on measures its processes. */
export interface PosixSystem {
  /** Whether a child's `ru_maxrss` starts at its parent's. */
  readonly inheritsPeak: boolean;
  /** A process with less private memory has not begun to run: the system is still checking its executable. */
  readonly leastLoadedBytes: number;
  /** The leader of a process group, and then the others. It may stop counting above the process limit. */
  sampleGroup(leaderPid: number): ProcessFigures[];
}
