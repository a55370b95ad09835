import { DEFAULT_LIMITS } from '../../model/limits.ts';
import { formatSize } from '../../model/units.ts';
import { libc } from './libc.ts';

export const RESOURCES = {
  cpuSeconds: 0,
  fileBytes: 1,
  stackBytes: 3,
  coreBytes: 4,
  addressBytes: 9,
  /**
   * RLIMIT_LOCKS, which the kernel no longer applies. We set it to a number that tells which forker a process came
   * from. Unlike a process group or a variable, it survives `setsid` and `env -i`, and can be read from a zombie.
   */
  marker: 10,
} as const;

type Resource = keyof typeof RESOURCES;

const softAndHard = new BigUint64Array(2);

/** The soft limit; null if the process is gone or not ours. */
export function getResourceLimit(pid: number, resource: Resource): number | null {
  return libc.prlimit(pid, RESOURCES[resource], null, softAndHard) === 0 ? Number(softAndHard[0]) : null;
}

/** Sets the soft limit, as far as the hard one allows. `isFinal` lowers the hard one to it. */
export function setResourceLimit(pid: number, resource: Resource, value: number, isFinal = false): void {
  if (getResourceLimit(pid, resource) === null) return;

  const hard = softAndHard[1] as bigint;
  const soft = BigInt(value) < hard ? BigInt(value) : hard;
  softAndHard.set([soft, isFinal ? soft : hard]);
  libc.prlimit(pid, RESOURCES[resource], softAndHard, null);
}

const UNLIMITED = 2n ** 64n - 1n;

/** The harness's own hard limit, which no program can pass. */
export function hardLimit(resource: Resource): number {
  getResourceLimit(0, resource);
  return softAndHard[1] === UNLIMITED ? Number.POSITIVE_INFINITY : Number(softAndHard[1]);
}

/** A sentence for each inherited limit that could fail a right solution. */
export function describeInheritedLimits(): string[] {
  const rows = [
    ['stackBytes', DEFAULT_LIMITS.memoryBytes, 'the stack', '-s'],
    ['fileBytes', DEFAULT_LIMITS.outputBytes, 'output', '-f'],
    ['addressBytes', Number.POSITIVE_INFINITY, 'address space', '-v'],
  ] as const;

  return rows
    .filter(([resource, wantedBytes]) => hardLimit(resource) < wantedBytes)
    .map(
      ([resource, , subject, flag]) =>
        `This shell's ulimit ${flag} held ${subject} to ${formatSize(hardLimit(resource))}, which can fail a right solution.`,
    );
}
