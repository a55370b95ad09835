import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DrivenProcess, Driver, Outcome, ProcessRequest } from '../driver.ts';
import { createProcess } from './create-process.ts';
import { decodeExitCode } from './exit-code.ts';
import { Job } from './job.ts';
import { checkCall, type Handle, hasEnded, kernel32 } from './kernel32.ts';
import { openPipe, openStream } from './streams.ts';

const SEM_FAILCRITICALERRORS = 0x1;
const SEM_NOGPFAULTERRORBOX = 0x2;
const SEM_NOOPENFILEERRORBOX = 0x8000;

const POLL_INTERVAL_MS = 2;
const EXIT_PATIENCE_MS = 3;
// A killed process stays until the system has finished the I/O that it began.
const STRAY_PATIENCE_MS = 10_000;

/** It polls, since a blocking wait for each program would use up the four threads that Node also needs for files. */
function awaitEnd(process: Handle, stderr: Readable): Promise<void> {
  return new Promise((resolve): void => {
    const check = (patienceMs: number): void => {
      if (!hasEnded(process, patienceMs)) return;

      clearInterval(timer);
      stderr.off('close', onClosed);
      resolve();
    };
    // Timers may tick only every 16 ms. A program's stderr closes just before it ends, which tells sooner.
    const onClosed = (): void => check(EXIT_PATIENCE_MS);
    const timer = setInterval(check, POLL_INTERVAL_MS, 0);
    stderr.once('close', onClosed);
  });
}

async function awaitOutcome(job: Job, process: Handle, stderr: Readable): Promise<Outcome> {
  await awaitEnd(process, stderr);

  // What it left running must be gone before its folder can be emptied.
  job.kill();
  const deadlineMs = performance.now() + STRAY_PATIENCE_MS;
  let reading = job.read();
  while (reading.processCount !== 0 && performance.now() < deadlineMs) {
    await sleep(POLL_INTERVAL_MS);
    job.kill();
    reading = job.read();
  }

  const exitCode = Buffer.alloc(4);
  checkCall('GetExitCodeProcess', kernel32.GetExitCodeProcess(process, exitCode));
  return decodeExitCode(exitCode.readUInt32LE(), reading);
}

function start(request: ProcessRequest): DrivenProcess {
  const job = new Job();
  const [stdin, stdout, stderr] = [
    openStream(request.stdin, 'reads'),
    openStream(request.stdout, 'writes'),
    openPipe('writes'),
  ];
  const handles = [stdin.handle, stdout.handle, stderr.handle];
  const created = createProcess(request, handles, job.handle);
  for (const handle of handles) kernel32.CloseHandle(handle);

  const supervise = async (): Promise<Outcome> => {
    if ('startFailure' in created) return created;
    if (!job.resume(created)) return { startFailure: 'Windows would not run it in a Job Object.' };
    return awaitOutcome(job, created.process, stderr.socket);
  };

  // A closed handle's number may already be another job's.
  let isOpen = true;
  return {
    pid: 'pid' in created ? created.pid : undefined,
    stdin: stdin.socket,
    stdout: stdout.socket,
    stderr: stderr.socket,
    outcome: supervise().finally((): void => {
      isOpen = false;
      job.close();
    }),
    sample: () => (isOpen ? job.read() : null),
    kill(): void {
      if (isOpen) job.kill();
    },
  };
}

/** Runs each program in a Job Object of its own. */
export function openWindowsDriver(): Driver {
  if (process.arch === 'ia32') throw new Error('it needs a 64-bit Node');

  // Programs inherit this mode. Without it, a crash or a missing DLL opens a dialog and waits for a click.
  kernel32.SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  return { measures: true, unenforcedLimits: [], start };
}
