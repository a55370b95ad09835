import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { UserError } from '../model/error.ts';
import { isFolder } from '../model/file-system.ts';
import { PACKAGE_FOLDER } from '../model/locations.ts';
import type { ErrorReport, Report } from '../model/report.ts';
import type { JobName, Reply, Request } from './messages.ts';
import type { RunOptions } from './options.ts';

const STDERR_CHARACTERS = 4000;
const EXAMPLES: Readonly<Record<JobName, string>> = {
  test: "{ solutions: ['sol.cpp'] }",
  stress: "{ solution: 'sol.cpp', problem: 'FOLDER' }",
  verify: "{ problem: 'FOLDER' }",
  mutate: "{ problem: 'FOLDER' }",
};

/** Runs a job in a child process, because the launcher would otherwise adopt the host's orphaned processes. */
export async function runEngine(job: JobName, given: RunOptions): Promise<Exclude<Report, ErrorReport>> {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new UserError(`${job} takes one object of options.`, `Write ${job}(${EXAMPLES[job]}).`);
  }

  const { cwd, signal, onEvent, ...options } = given;
  signal?.throwIfAborted();
  if (cwd !== undefined && !isFolder(cwd)) {
    throw new UserError(`cwd: there is no folder ${cwd}.`, 'Check the path.');
  }

  const engine = fork(join(PACKAGE_FOLDER, 'dist', 'engine-main.cjs'), {
    cwd,
    // The host's own flags, such as --inspect or a loader, are not for the engine.
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  // A send fails only where the engine has ended, which `close` reports.
  const send = (request: Request): unknown => engine.send(request, (): void => {});
  const abort = (): unknown => send({ kind: 'abort' });
  const reports: Report[] = [];
  const thrown: unknown[] = [];
  const callbacks: Promise<void>[] = [];
  const fail = (error: unknown): void => {
    thrown.push(error);
    abort();
  };
  let stderr = '';
  engine.stderr?.setEncoding('utf8').on('data', (text: string): void => {
    stderr = (stderr + text).slice(-STDERR_CHARACTERS);
  });
  engine.on('message', (events: Reply): void => {
    try {
      for (const event of thrown.length === 0 ? events : []) {
        if (event.type === 'finished') reports.push(event.report);
        const outcome: unknown = onEvent?.(event);
        if (outcome instanceof Promise) callbacks.push(outcome.catch(fail));
      }
    } catch (error) {
      fail(error);
    }
  });
  signal?.addEventListener('abort', abort);

  try {
    send({ kind: 'run', job, options, wantsEvents: onEvent !== undefined });
    await once(engine, 'close');
  } catch (error) {
    engine.kill();
    throw error;
  } finally {
    signal?.removeEventListener('abort', abort);
  }

  await Promise.all(callbacks);
  if (thrown.length > 0) throw thrown[0];

  signal?.throwIfAborted();
  const [report] = reports;
  if (report === undefined)
    throw new Error(
      `judgekit's engine ended (${engine.signalCode ?? engine.exitCode}) with no report.\n${stderr}`,
    );

  if (report.job === undefined) throw new UserError(report.error);
  return report;
}
