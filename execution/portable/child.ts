import { execa, type Options, type ResultPromise } from 'execa';
import { UserError } from '../../model/error.ts';
import type { Ending, EnforcedLimit } from '../../model/execution.ts';
import { BoundedText } from '../bounded-text.ts';
import { LONGEST_TICK_MS, raiseStackScript, stackLimitBytes } from '../bounds.ts';
import type { RunRequest } from '../launcher.ts';

const IS_WINDOWS = process.platform === 'win32';
const CHECK_INTERVAL_MS = 20;
// A process that escaped its group may hold stderr open for ever.
const STDERR_PATIENCE_MS = 200;

export interface ChildSetup {
  readonly request: RunRequest;
  readonly workingFolder: string;
  readonly environment: Readonly<Record<string, string>>;
  readonly stdin: number | 'pipe';
  readonly stdout: number | 'pipe';
  /** CPU time cannot be measured here, so wall time is held to this. */
  readonly allowedMs: number;
  readonly hasWrittenTooMuch: () => boolean;
}

export interface ChildOutcome {
  readonly ending: Ending;
  readonly wallMs: number;
  readonly stderr: string;
}

/** The stack can be raised only by a shell. Windows fixes it when the program is linked. */
function commandOf({ program, args = [], limits }: RunRequest): string[] {
  const words = [...program.words, ...args];
  if (IS_WINDOWS) return words;
  const script = `ulimit -c 0; ${raiseStackScript(stackLimitBytes(limits))}exec "$@"`;
  return ['/bin/sh', '-c', script, 'judgekit-launcher', ...words];
}

/** One running program and its process group. */
export class Child {
  readonly subprocess: ResultPromise;
  /** Settles as soon as the program itself has ended. */
  readonly exited: Promise<void>;
  readonly outcome: Promise<ChildOutcome>;
  #stoppedAt: EnforcedLimit | null = null;
  #hasExited = false;

  constructor(setup: ChildSetup) {
    const [file = '', ...args] = commandOf(setup.request);
    const startMs = performance.now();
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
    this.outcome = this.#supervise(setup, startMs);
  }

  async #supervise(
    { request, allowedMs, hasWrittenTooMuch }: ChildSetup,
    startMs: number,
  ): Promise<ChildOutcome> {
    const { subprocess } = this;
    const stderr = new BoundedText();
    subprocess.stderr?.on('data', (chunk: Buffer): void => stderr.append(chunk));
    const stderrClosed = new Promise((resolve): unknown => subprocess.stderr?.once('close', resolve));
    let lastTickMs = startMs;
    let watchedMs = 0;
    const timer = setInterval((): void => {
      const gapMs = performance.now() - lastTickMs;
      lastTickMs += gapMs;
      // After a pause, a program gets to end by itself. If that looks too late, its case is run again.
      watchedMs += gapMs > LONGEST_TICK_MS ? CHECK_INTERVAL_MS : gapMs;
      if (hasWrittenTooMuch()) this.stop('output');
      else if (watchedMs > allowedMs) this.stop('wall');
    }, CHECK_INTERVAL_MS);
    await this.exited;
    const wallMs = performance.now() - startMs;
    this.#hasExited = true;
    clearInterval(timer);
    if (!IS_WINDOWS) this.#killAll();
    const impatience = setTimeout((): unknown => subprocess.stderr?.destroy(), STDERR_PATIENCE_MS);
    if (subprocess.pid !== undefined) await stderrClosed;
    clearTimeout(impatience);

    const { exitCode, signalCode } = subprocess;
    const text = stderr.toString();
    if (subprocess.pid === undefined || ((exitCode ?? 0) >= 126 && text.startsWith('judgekit-launcher'))) {
      const cause =
        subprocess.pid === undefined
          ? (await subprocess).originalMessage
          : text.replace('judgekit-launcher: ', '');
      throw new UserError(
        `${request.program.name} could not be started: ${cause?.trim()}`,
        'Check that it runs by itself.',
      );
    }
    const ownEnding: Ending = signalCode
      ? { kind: 'signalled', signal: signalCode }
      : { kind: 'exited', code: exitCode ?? 1 };
    return {
      ending: this.#stoppedAt === null ? ownEnding : { kind: 'stopped', limit: this.#stoppedAt },
      wallMs,
      stderr: text,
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
