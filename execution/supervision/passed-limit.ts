import type { EnforcedLimit } from '../../model/execution.ts';
import { type Limits, PROCESS_LIMIT } from '../../model/limits.ts';
import type { Reading } from '../driver.ts';
import type { RunRequest } from '../launcher.ts';

/** The time after which a program is stopped. */
export function addGraceMs({ limits, graceMs = 0 }: RunRequest): number {
  return limits.cpuMs + graceMs;
}

/** The limit at which a running program is to be stopped, if any. */
export function findPassedLimit(
  { cpuMs, peakBytes, processCount = 1 }: Reading,
  limits: Pick<Limits, 'cpuMs' | 'memoryBytes'>,
): EnforcedLimit | null {
  if (processCount > PROCESS_LIMIT) return 'processes';
  if (peakBytes > limits.memoryBytes) return 'memory';
  return cpuMs > limits.cpuMs ? 'cpu' : null;
}
