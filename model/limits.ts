export interface Limits {
  readonly cpuMs: number;
  /** Resident memory of the program and all that it starts. */
  readonly memoryBytes: number;
  readonly outputBytes: number;
}

export const MEBIBYTE = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = {
  cpuMs: 10_000,
  memoryBytes: 2048 * MEBIBYTE,
  outputBytes: 256 * MEBIBYTE,
};

/** For the setter's programs: generators, references, validators, checkers and interactors. */
export const TOOL_LIMITS: Limits = {
  cpuMs: 30_000,
  memoryBytes: 4096 * MEBIBYTE,
  outputBytes: 2048 * MEBIBYTE,
};

/** A program with more live processes than this is stopped. */
export const PROCESS_LIMIT = 256;

export function wallLimitMs(limits: Limits): number {
  return 2 * limits.cpuMs + 1000;
}
