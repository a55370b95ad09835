import type { Ending, EnforcedLimit, Usage } from '../../model/execution.ts';
import { BoundedText } from '../bounded-text.ts';
import type { DrivenProcess, Driver, ProcessRequest, Reading } from '../driver.ts';
import type { RunRequest } from '../launcher.ts';
import { addGraceMs, findPassedLimit } from '../supervision/passed-limit.ts';
import { createStartError, hasFailedToStart } from '../supervision/start-error.ts';
import { Stopwatch } from '../supervision/stopwatch.ts';
import { recognizeAbort } from '../windows/exit-code.ts';

const CHECK_INTERVAL_MS = 10;
// A process that escaped its group may hold stderr open for ever.
const STDERR_PATIENCE_MS = 200;
// Only this long after its start is a program taken to be held up by the system.
const LONGEST_LOADING_MS = 10_000;
const START_HINT = 'Check that it runs by itself.';

/** The time that a program waits for an interactor or for its user, which its wall time leaves out. */
interface WaitClock {
  readonly spentMs: number;
  /** Whether the other side is still at work, in a wait that `spentMs` does not hold yet. */
  isBusy(): boolean;
}

export interface ChildSetup
  extends Pick<ProcessRequest, 'workingFolder' | 'environment' | 'stdin' | 'stdout'> {
  readonly request: RunRequest;
  /** The program is stopped after this much wall time. */
  readonly allowedMs: number;
  readonly waitClock?: WaitClock;
  /** A command that starts the program's own. */
  readonly wrapperWords?: readonly string[];
  readonly hasWrittenTooMuch: (nowMs: number) => boolean;
}

export interface ChildResult extends Usage {
  readonly ending: Ending;
  readonly stderr: string;
  readonly stderrBytes: number;
}

/** Follows one program until it has ended, and enforces its limits. */
export class Child {
  readonly process: DrivenProcess;
  readonly result: Promise<ChildResult>;
  /** When its CPU time was last seen to grow. */
  lastWorkMs = Number.NEGATIVE_INFINITY;
  #reading: Reading | null;
  #stoppedAt: EnforcedLimit | null = null;
  #hasExited = false;
  /** How long the system held it up before it began. That is no part of its wall time. */
  #loadingMs = 0;

  constructor(driver: Driver, setup: ChildSetup) {
    const { request, wrapperWords = [], workingFolder, environment, stdin, stdout } = setup;
    const words = [...wrapperWords, ...request.program.words, ...(request.args ?? [])];
    this.#reading = driver.measures ? { cpuMs: 0, peakBytes: 0 } : null;

    // A pause counts as one tick, so the program can still end by itself. If it ends too late, its case is run again.
    const stopwatch = new Stopwatch(CHECK_INTERVAL_MS);
    this.process = driver.start({ words, workingFolder, environment, stdin, stdout, limits: request.limits });
    this.result = this.#supervise(setup, stopwatch);
  }

  /** Its CPU time at the latest check; null if the driver measures nothing. */
  get cpuMs(): number | null {
    return this.#reading?.cpuMs ?? null;
  }

  /** The greatest figures are kept, since a reading may miss a process that has ended. */
  #record(reading: Reading | null): void {
    if (reading === null || this.#reading === null) return;

    if (reading.cpuMs > this.#reading.cpuMs) this.lastWorkMs = performance.now();
    this.#reading = {
      cpuMs: Math.max(this.#reading.cpuMs, reading.cpuMs),
      peakBytes: Math.max(this.#reading.peakBytes, reading.peakBytes),
      processCount: reading.processCount,
    };
  }

  #watchLimits(
    { request, allowedMs, waitClock, hasWrittenTooMuch }: ChildSetup,
    stopwatch: Stopwatch,
  ): NodeJS.Timeout {
    const limits = { cpuMs: addGraceMs(request), memoryBytes: request.limits.memoryBytes };
    let wasOverdue = false;
    let lastWatchedMs = 0;

    return setInterval((): void => {
      const nowMs = performance.now();
      const watchedMs = stopwatch.tick(nowMs);
      const reading = this.process.sample();
      this.#record(reading);
      if (reading?.isLoading && watchedMs < LONGEST_LOADING_MS) this.#loadingMs += watchedMs - lastWatchedMs;
      lastWatchedMs = watchedMs;

      const passedLimit = this.#reading && findPassedLimit(this.#reading, limits);
      const elapsedMs = watchedMs - this.#loadingMs - (waitClock?.spentMs ?? 0);
      const isOverdue = elapsedMs > allowedMs && !waitClock?.isBusy();

      if (passedLimit !== null) this.stop(passedLimit);
      else if (hasWrittenTooMuch(nowMs)) this.stop('output');
      // An interactor that has just finished gets one more tick, in which its reply is read.
      else if (isOverdue && (wasOverdue || waitClock === undefined)) this.stop('wall');
      wasOverdue = isOverdue;
    }, CHECK_INTERVAL_MS);
  }

  async #supervise(setup: ChildSetup, stopwatch: Stopwatch): Promise<ChildResult> {
    const { request, waitClock } = setup;
    const stderr = new BoundedText(request.keptStderrBytes);
    this.process.stderr.on('data', (chunk: Buffer): void => stderr.append(chunk));
    const stderrClosed = new Promise((resolve): unknown => this.process.stderr.once('close', resolve));

    const timer = this.#watchLimits(setup, stopwatch);
    const outcome = await this.process.outcome.finally((): void => {
      this.#hasExited = true;
      clearInterval(timer);
    });
    const excusedMs = this.#loadingMs + (waitClock?.spentMs ?? 0);
    const wallMs = Math.max(0, performance.now() - stopwatch.startMs - excusedMs);
    this.process.stdin?.destroy();
    if ('startFailure' in outcome) {
      this.process.stderr.destroy();
      throw createStartError(request.program, outcome.startFailure, outcome.hint ?? START_HINT);
    }

    const stderrTimer = setTimeout((): unknown => this.process.stderr.destroy(), STDERR_PATIENCE_MS);
    await stderrClosed;
    clearTimeout(stderrTimer);
    const text = stderr.toString();
    if (hasFailedToStart(outcome.ending, text)) throw createStartError(request.program, text, START_HINT);

    this.#record(outcome.reading);
    const ending = process.platform === 'win32' ? recognizeAbort(outcome.ending, text) : outcome.ending;
    return {
      ending: this.#stoppedAt === null ? ending : { kind: 'stopped', limit: this.#stoppedAt },
      cpuMs: this.cpuMs,
      wallMs,
      // No program runs without memory, so zero means that it ended before any could be read.
      peakBytes: this.#reading?.peakBytes || null,
      stderr: text,
      stderrBytes: stderr.totalBytes,
    };
  }

  stop(limit: EnforcedLimit): void {
    if (this.#hasExited) return;
    this.#stoppedAt ??= limit;
    this.process.kill();
  }
}
