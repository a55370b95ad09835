import { closeSync } from 'node:fs';
import { Socket } from 'node:net';
import { wallLimitMs } from '../../model/limits.ts';
import { fileLimitBytes, raiseStackScript, stackLimitBytes } from '../bounds.ts';
import type { DrivenProcess, Driver, OpenFile, Outcome, ProcessRequest, Reading } from '../driver.ts';
import { killGroup } from '../unix/kill-group.ts';
import { type Reaped, reap } from '../unix/reap.ts';
import { spawnShell } from '../unix/spawn.ts';
import { createPipe } from './pipe.ts';
import type { PosixSystem, ProcessFigures } from './system.ts';
import { Watchdog } from './watchdog.ts';

// SIGCHLD tells of an ending at once. This timer keeps Node running, and stands in for a signal that is lost.
const REAP_INTERVAL_MS = 100;
const ULIMIT_BLOCK_BYTES = 512;

/** The program's descriptor, and the harness's end if it is a pipe. */
function openStream(
  end: OpenFile | 'pipe',
  direction: 'in' | 'out',
): { descriptor: number; stream: Socket | null } {
  if (end !== 'pipe') return { descriptor: end.descriptor, stream: null };

  const { readEnd, writeEnd } = createPipe();
  return direction === 'in'
    ? { descriptor: readEnd, stream: new Socket({ fd: writeEnd, readable: false }) }
    : { descriptor: writeEnd, stream: new Socket({ fd: readEnd, writable: false }) };
}

/** `posix_spawn` sets no limits, so a shell does. Those on CPU time and files hold while the harness is paused. */
function writeScript({ limits }: ProcessRequest): string {
  const cpuSeconds = Math.ceil(wallLimitMs(limits) / 1000) + 1;
  const fileBlocks = Math.ceil(fileLimitBytes(limits) / ULIMIT_BLOCK_BYTES);
  const backstops = `ulimit -S -t ${cpuSeconds} 2>/dev/null; ulimit -S -f ${fileBlocks} 2>/dev/null`;
  return `ulimit -c 0; ${backstops}; ${raiseStackScript(stackLimitBytes(limits))}exec "$@"`;
}

function addUp(system: PosixSystem, group: readonly ProcessFigures[]): Reading | null {
  if (group.length === 0) return null;

  const sum = (figure: keyof ProcessFigures): number =>
    group.reduce((total, each) => total + each[figure], 0);
  const largestBytes = Math.max(...group.map(({ residentBytes }) => residentBytes));
  return {
    cpuMs: sum('cpuMs'),
    peakBytes: Math.max(largestBytes, sum('privateBytes')),
    processCount: group.length,
    isLoading: sum('privateBytes') < system.leastLoadedBytes,
  };
}

/** Runs each program in a process group of its own, and measures it with `wait4` and by samples. */
export class PosixDriver implements Driver {
  readonly measures = true;
  readonly unenforcedLimits = [];
  readonly #onEndedByPid = new Map<number, (reaped: Reaped) => void>();
  readonly #watchdog: Watchdog;
  readonly #timer: NodeJS.Timeout;

  constructor(
    private readonly system: PosixSystem,
    workFolder: string,
  ) {
    this.#watchdog = new Watchdog(workFolder);
    this.#timer = setInterval(this.#reapEnded, REAP_INTERVAL_MS).unref();
    process.on('SIGCHLD', this.#reapEnded);
  }

  readonly #reapEnded = (): void => {
    for (const [pid, onEnded] of this.#onEndedByPid) {
      const reaped = reap(pid, 'poll');
      if (reaped === null) continue;

      killGroup(pid);
      this.#onEndedByPid.delete(pid);
      this.#watchdog.watch(this.#onEndedByPid.keys());
      onEnded(reaped);
    }
    if (this.#onEndedByPid.size === 0) this.#timer.unref();
  };

  async #awaitOutcome(pid: number): Promise<Outcome> {
    const inheritedBytes = this.system.inheritsPeak ? process.resourceUsage().maxRSS * 1024 : 0;
    const { ending, cpuMs, peakBytes } = await new Promise<Reaped>((resolve): void => {
      this.#onEndedByPid.set(pid, resolve);
      this.#watchdog.watch(this.#onEndedByPid.keys());
      this.#timer.ref();
    });

    // A peak that may be the harness's own says nothing, which leaves the samples.
    return { ending, reading: { cpuMs, peakBytes: peakBytes > inheritedBytes ? peakBytes : 0 } };
  }

  start(request: ProcessRequest): DrivenProcess {
    const [stdin, stdout] = [openStream(request.stdin, 'in'), openStream(request.stdout, 'out')];
    const stderr = openStream('pipe', 'out');
    const ends = [stdin, stdout, stderr];
    const spawned = spawnShell({
      ...request,
      script: writeScript(request),
      args: request.words,
      descriptors: ends.map(({ descriptor }) => descriptor),
    });
    for (const { descriptor, stream } of ends) if (stream !== null) closeSync(descriptor);

    const pid = typeof spawned === 'number' ? spawned : undefined;
    return {
      pid,
      stdin: stdin.stream,
      stdout: stdout.stream,
      stderr: stderr.stream as Socket,
      outcome: pid === undefined ? Promise.resolve({ startFailure: `${spawned}` }) : this.#awaitOutcome(pid),
      sample: () => (pid === undefined ? null : addUp(this.system, this.system.sampleGroup(pid))),
      kill: (): void => {
        // Once it is reaped, its number may be another process's.
        if (pid !== undefined && this.#onEndedByPid.has(pid)) killGroup(pid);
      },
    };
  }

  close(): void {
    clearInterval(this.#timer);
    process.off('SIGCHLD', this.#reapEnded);
    this.#watchdog.dismiss();
  }
}

export async function openPosixDriver(workFolder: string): Promise<Driver> {
  if (process.platform === 'darwin')
    return new PosixDriver((await import('./macos.ts')).describeMacos(), workFolder);
  if (process.platform === 'linux') return new PosixDriver((await import('./linux.ts')).LINUX, workFolder);
  throw new Error('it needs macOS or Linux');
}
