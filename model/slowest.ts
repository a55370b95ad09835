/** The time of the slowest input's shape at one size. */
export interface GrowthPoint {
  /** The input's numbers, and the letters of its words. */
  readonly valueCount: number;
  readonly cpuMs: number;
  /** Set where the run passed the time limit, so that `cpuMs` is only a lower bound. */
  readonly isPastLimit: boolean;
}

export interface Growth {
  /** From the smallest input to the largest. */
  readonly points: readonly GrowthPoint[];
  /** Time, less the program's start, goes as `valueCount` to this power. Null where the times do not tell. */
  readonly exponent: number | null;
}

/** The input on which a solution took longest. */
export interface Slowest {
  /** The least of several runs. Past the time limit, the time at which it ended or was stopped. */
  readonly cpuMs: number;
  readonly input: string;
  /** In words. */
  readonly shape: string;
  readonly growth: Growth;
  readonly savedPath: string | null;
}
