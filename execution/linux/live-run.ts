import type { Execution } from '../../model/execution.ts';
import type { LiveStreams, RunRequest } from '../launcher.ts';
import { LiveOutput } from '../supervision/live-output.ts';
import { sampleActivity } from './activity.ts';
import { LiveEnds } from './live-ends.ts';
import type { Sandbox, SandboxStreams } from './sandbox.ts';
import type { SupervisedRun } from './supervised-run.ts';

const WAITING_CHECK_MS = 50;

/** Keeps waits for input and for a slow reader off the program's wall clock, until the result is called. */
function excuseWaiting(run: SupervisedRun, ends: LiveEnds, output: LiveOutput): () => void {
  let stalledMs = 0;
  const timer = setInterval((): void => {
    run.excuse(output.stalledMs - stalledMs);
    stalledMs = output.stalledMs;

    const { awaitedPath } = ends;
    if (awaitedPath !== null && run.pid !== null && sampleActivity(run.pid, awaitedPath) !== 'busy')
      run.restartWallClock();
  }, WAITING_CHECK_MS);

  return (): void => clearInterval(timer);
}

/** Runs a program whose streams pass through the harness. It is never tried twice, as its input is used up. */
export async function runLive(
  openSandbox: (streams: SandboxStreams) => Sandbox,
  request: RunRequest,
  live: LiveStreams,
): Promise<Execution> {
  const output = new LiveOutput(live, request.limits.outputBytes);
  const ends = new LiveEnds(live);
  const { terminal } = ends;

  let stopExcusing: (() => void) | undefined;
  try {
    const sandbox = openSandbox({
      input: ends.input?.programEnd,
      output: ends.output.programEnd,
      // Only one shared stream keeps the order in which the program wrote its output and its debug lines.
      stderr: terminal?.programEnd,
      terminalPath: terminal?.path,
      onStderr: (chunk): void => output.pass('stderr', chunk),
    });
    const forker = await sandbox.prepareForker(request);
    const run = sandbox.start(forker, request);
    stopExcusing = excuseWaiting(run, ends, output);

    const drainOutput = ends.follow((chunk): void => {
      if (terminal !== null) sandbox.recordStderr(chunk);
      output.pass('stdout', chunk);
      if (output.isOverLimit) run.stop('output');
    });
    const figures = await Promise.race([run.figures, ends.feed().then(() => run.figures)]);
    drainOutput();

    const execution = sandbox.finish(forker, request, figures);
    if (execution === null) throw sandbox.createStartError();
    return { ...execution, outputBytes: output.outputBytes };
  } finally {
    stopExcusing?.();
    ends.close();
  }
}
