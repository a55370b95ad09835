import { wallLimitMs } from '../../model/limits.ts';
import type { Resident, Reuse } from '../../model/program.ts';
import { fileLimitBytes } from '../bounds.ts';
import type { RunRequest } from '../launcher.ts';
import type { Host } from './host.ts';
import { ReusedProcess } from './reused-process.ts';
import type { ShellSetup } from './shell.ts';
import type { RunFigures } from './supervised-run.ts';

/** Credit is counted in plain starts saved. It begins with enough to lose two processes. */
const FIRST_CREDIT = 4;
const MOST_CREDIT = 20;
/** A new process starts up as a plain run does, and its first case is as slow. */
const LOST_PROCESS_COST = 2;
/** The share of the time spent on plain starts that may go into trying again. */
const RETRY_SHARE = 0.03;
/** A runtime's first two runs of the same code may both warm it up. */
const MOST_TRIES = 3;

/** What the sandbox does for a case. */
export interface CaseStage {
  describeSetup(): ShellSetup;
  /** Sets out the input and the scratch folder. Gives the check of what the case writes. */
  prepare(): (nowMs: number) => boolean;
}

/** Keeps one slot's reused process for a program, and gives way to plain starts while that does not pay. */
export class Reuser {
  #process: ReusedProcess | null = null;
  #startUpCpuMs = 0;
  #credit = FIRST_CREDIT;
  #isUnfit = false;

  constructor(private readonly host: Host) {}

  /** Null if the case must start plainly, whether or not it was tried here. */
  async run(
    request: RunRequest,
    { longestRunMs = Number.POSITIVE_INFINITY }: Resident,
    { leastMemoryBytes, timeShare }: Reuse,
    stage: CaseStage,
  ): Promise<RunFigures | null> {
    const { limits, args, pathArgs } = request;
    const allowCpuMs = (): number => Math.min(longestRunMs, timeShare * limits.cpuMs - this.#startUpCpuMs);
    const hasArgs = Boolean(args?.length || pathArgs?.length);
    if (this.#isUnfit || hasArgs || limits.memoryBytes < leastMemoryBytes || allowCpuMs() <= 0) return null;
    if (this.#credit <= 0) {
      this.#credit += RETRY_SHARE;
      return null;
    }

    if (this.#process?.setup.fileBytes !== fileLimitBytes(limits)) this.close();
    const process = this.#process ?? (await this.#start(request, stage));
    if (process === null) return null;

    const startMs = performance.now();
    const bounds = { limits, cpuMs: allowCpuMs(), wallMs: timeShare * wallLimitMs(limits) };
    const runOnce = () => process.run({ ...bounds, hasWrittenTooMuch: stage.prepare() });
    let outcome = await runOnce();
    for (let tryCount = 1; outcome === 'again' && tryCount < MOST_TRIES; tryCount++)
      outcome = await runOnce();

    const startUpMs = this.#startUpCpuMs;
    if (typeof outcome === 'string') {
      this.#credit -=
        (performance.now() - startMs) / startUpMs + (outcome === 'lost' ? LOST_PROCESS_COST : 0);
      if (outcome === 'lost') this.close();
      return null;
    }

    this.#credit = Math.min(this.#credit + 1, MOST_CREDIT);
    return {
      ending: { kind: 'exited', code: 0 },
      cpuMs: outcome.cpuMs + startUpMs,
      wallMs: outcome.wallMs + startUpMs,
      peakBytes: null,
    };
  }

  async #start({ limits }: RunRequest, stage: CaseStage): Promise<ReusedProcess | null> {
    this.host.waiters.assertOpen();
    this.#process = new ReusedProcess(this.host, stage.describeSetup());
    const startUpCpuMs = await this.#process.awaitReady(limits);

    this.#startUpCpuMs = startUpCpuMs ?? 0;
    this.#isUnfit = startUpCpuMs === null;
    if (this.#isUnfit) this.close();
    return this.#process;
  }

  /** Ends its process. The next run starts another. */
  close(): void {
    this.#process?.close();
    this.#process = null;
  }
}
