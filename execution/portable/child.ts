import { execa, type Options, type ResultPromise } from 'execa';
import type { Ending, EnforcedLimit } from '../../model/execution.ts';
import { BoundedText } from '../bounded-text.ts';
import { raiseStackScript, stackLimitBytes } from '../bounds.ts';
import type { RunRequest } from '../launcher.ts';
import { createStartError, hasFailedToStart, SHELL_NAME } from '../supervision/start-error.ts';
import { Stopwatch } from '../supervision/stopwatch.ts';
import type { InteractorClock } from './interactor-clock.ts';

const IS_WINDOWS = process.platform === 'win32';
const CHECK_INTERVAL_MS = 20;
// A process that escaped its group may hold stderr open for ever.
const STDERR_PATIENCE_MS = 200;
const START_HINT = 'Check that it runs by itself.';

export interface ChildSetup {
  readonly request: RunRequest;
  readonly workingFolder: string;
  readonly environment: Readonly<Record<string, string>>;
  readonly stdin: number | 'pipe';
  readonly stdout: number | 'pipe';
  /** CPU time cannot be measured here, so the program is stopped after this much wall time. */
  readonly allowedMs: number;
  /** For the solution of an interactive run, whose wall time leaves out the interactor's. */
  readonly interactorClock?: Pick<InteractorClock, 'spentMs' | 'isBusy'>;
  /** A command that starts the program's own. */
  readonly wrapperWords?: readonly string[];
  readonly hasWrittenTooMuch: (nowMs: number) => boolean;
}

export interface ChildResult {
  readonly ending: Ending;
  readonly wallMs: number;
  readonly stderr: string;
  readonly stderrBytes: number;
}

/** Only a shell can raise the stack limit, so one starts the program. On Windows the linker sets that limit. */
function buildCommand({ request: { program, args = [], limits }, wrapperWords = [] }: ChildSetup): string[] {
  const words = [...wrapperWords, ...program.words, ...args];
  if (IS_WINDOWS) return words;

  const script = `ulimit -c 0; ${raiseStackScript(stackLimitBytes(limits))}exec "$@"`;
  return ['/bin/sh', '-c', script, SHELL_NAME, ...words];
}

/** One running program and its process group. */
export class Child {
  readonly subprocess: ResultPromise;
  /** Settles as soon as the program itself has ended. */
  readonly exited: Promise<void>;
  readonly result: Promise<ChildResult>;
  #stoppedAt: EnforcedLimit | null = null;
  #hasExited = false;

  constructor(setup: ChildSetup) {
    const [file = '', ...args] = buildCommand(setup);
    // A pause counts as one tick, so the program can still end by itself. If it ends too late, its case is run again.
    const stopwatch = new Stopwatch(CHECK_INTERVAL_MS);
    this.subprocess = execa(file, args, {
      cwd: setup.workingFolder,
      env: setup.environment,
      extendEnv: false,
      // execa's types know only descriptors up to 9.
      stdio: [setup.stdin, setup.stdout, 'pipe'] as Options['stdio'],
      buffer: false,
      reject: false,
      detached: !IS_WINDOWS,
    });

    this.exited = new Promise((resolve): void => {
      this.subprocess.once('exit', resolve);
      void this.subprocess.then((): void => resolve());
    });
    this.result = this.#supervise(setup, stopwatch);
  }

  async #supervise(
    { request, allowedMs, interactorClock, hasWrittenTooMuch }: ChildSetup,
    stopwatch: Stopwatch,
  ): Promise<ChildResult> {
    const { subprocess } = this;
    const stderr = new BoundedText(request.keptStderrBytes);
    subprocess.stderr?.on('data', (chunk: Buffer): void => stderr.append(chunk));
    const stderrClosed = new Promise((resolve): unknown => subprocess.stderr?.once('close', resolve));

    const subtractInteractor = (ms: number): number => Math.max(0, ms - (interactorClock?.spentMs ?? 0));
    let wasOverdue = false;
    const timer = setInterval((): void => {
      const nowMs = performance.now();
      const isOverdue = subtractInteractor(stopwatch.tick(nowMs)) > allowedMs && !interactorClock?.isBusy();
      if (hasWrittenTooMuch(nowMs)) this.stop('output');
      // An interactor that has just finished gets one more tick, in which its reply is read.
      else if (isOverdue && (wasOverdue || interactorClock === undefined)) this.stop('wall');
      wasOverdue = isOverdue;
    }, CHECK_INTERVAL_MS);
    await this.exited;
    const wallMs = subtractInteractor(performance.now() - stopwatch.startMs);
    this.#hasExited = true;
    clearInterval(timer);

    if (!IS_WINDOWS) this.#killAll();
    const stderrTimer = setTimeout((): unknown => subprocess.stderr?.destroy(), STDERR_PATIENCE_MS);
    if (subprocess.pid !== undefined) await stderrClosed;
    clearTimeout(stderrTimer);

    const { exitCode, signalCode } = subprocess;
    const ownEnding: Ending = signalCode
      ? { kind: 'signalled', signal: signalCode }
      : { kind: 'exited', code: exitCode ?? 1 };
    const text = stderr.toString();
    if (subprocess.pid === undefined)
      throw createStartError(request.program, (await subprocess).originalMessage ?? '', START_HINT);
    if (hasFailedToStart(ownEnding, text)) throw createStartError(request.program, text, START_HINT);

    return {
      ending: this.#stoppedAt === null ? ownEnding : { kind: 'stopped', limit: this.#stoppedAt },
      wallMs,
      stderr: text,
      stderrBytes: stderr.totalBytes,
    };
  }

  #killAll(): void {
    const { pid } = this.subprocess;
    if (pid === undefined) return;
    if (IS_WINDOWS) {
      void execa('taskkill', ['/pid', String(pid), '/t', '/f'], { reject: false });
      return;
    }

    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // The group is empty already.
    }
  }

  stop(limit: EnforcedLimit): void {
    if (this.#hasExited) return;
    this.#stoppedAt ??= limit;
    this.#killAll();
  }
}
