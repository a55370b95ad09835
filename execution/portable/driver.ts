import { PassThrough } from 'node:stream';
import { execa, type Options, type ResultPromise } from 'execa';
import { raiseStackScript, stackLimitBytes } from '../bounds.ts';
import type { DrivenProcess, Driver, Outcome, ProcessRequest } from '../driver.ts';
import { SHELL_NAME } from '../supervision/start-error.ts';
import { killGroup } from '../unix/kill-group.ts';
import { decodeExitCode } from '../windows/exit-code.ts';

const IS_WINDOWS = process.platform === 'win32';
const TASKKILL_PATIENCE_MS = 5000;

/** Only a shell can raise the stack limit, so one starts the program. On Windows the linker sets that limit. */
function buildCommand({ words, limits }: ProcessRequest): readonly string[] {
  if (IS_WINDOWS) return words;

  const script = `ulimit -c 0; ${raiseStackScript(stackLimitBytes(limits))}exec "$@"`;
  return ['/bin/sh', '-c', script, SHELL_NAME, ...words];
}

function killTree(subprocess: ResultPromise): void {
  const { pid } = subprocess;
  if (pid === undefined) return;

  if (IS_WINDOWS) {
    // Should taskkill fail, the program itself must still end.
    const options = { reject: false, timeout: TASKKILL_PATIENCE_MS };
    void execa('taskkill', ['/pid', String(pid), '/t', '/f'], options).then(() => subprocess.kill('SIGKILL'));
    return;
  }

  killGroup(pid);
}

async function awaitOutcome(subprocess: ResultPromise): Promise<Outcome> {
  if (subprocess.pid === undefined) return { startFailure: (await subprocess).originalMessage ?? '' };

  await new Promise((resolve): void => {
    subprocess.once('exit', resolve);
    void subprocess.then(resolve);
  });
  if (!IS_WINDOWS) killTree(subprocess);

  const { exitCode, signalCode } = subprocess;
  if (IS_WINDOWS && exitCode !== null) return decodeExitCode(exitCode, null);
  return {
    ending: signalCode ? { kind: 'signalled', signal: signalCode } : { kind: 'exited', code: exitCode ?? 1 },
    reading: null,
  };
}

function start(request: ProcessRequest): DrivenProcess {
  const [file = '', ...args] = buildCommand(request);
  const streams = [request.stdin, request.stdout].map((end) => (end === 'pipe' ? end : end.descriptor));
  const subprocess: ResultPromise = execa(file, args, {
    cwd: request.workingFolder,
    env: request.environment,
    extendEnv: false,
    // execa's types know only descriptors up to 9.
    stdio: [...streams, 'pipe'] as unknown as Options['stdio'],
    buffer: false,
    reject: false,
    detached: !IS_WINDOWS,
  });

  let isBeingKilled = false;
  return {
    pid: subprocess.pid,
    stdin: subprocess.stdin,
    stdout: subprocess.stdout,
    stderr: subprocess.stderr ?? new PassThrough().end(),
    outcome: awaitOutcome(subprocess),
    sample: (): null => null,
    kill(): void {
      // Once it has ended, its number may be another process's.
      const hasEnded = subprocess.exitCode !== null || subprocess.signalCode !== null;
      if (!isBeingKilled && !hasEnded) killTree(subprocess);
      isBeingKilled = true;
    },
  };
}

/** Runs programs through execa, wherever Node does, and measures nothing. */
export const PORTABLE_DRIVER: Driver = {
  measures: false,
  unenforcedLimits: [
    'CPU time cannot be measured on this host, so wall time was held to the time limit.',
    'The memory limit and the process limit were not enforced on this host.',
  ],
  start,
};
