import type { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import type { Execution } from '../../model/execution.ts';
import type { LiveStreams, RunRequest } from '../launcher.ts';
import { LiveOutput } from '../supervision/live-output.ts';
import type { ChildSetup } from './child.ts';
import type { StartedProgram } from './participant.ts';

const CPU_CHECK_MS = 250;
// A process that escaped its group may hold the output open for ever.
const OUTPUT_PATIENCE_MS = 200;

export type LiveSetup = Pick<ChildSetup, 'waitClock' | 'wrapperWords'>;

/** `ps` prints [[HH:]MM:]SS. Gives 0 where there is no `ps`. */
async function readCpuMs(pid: number | undefined): Promise<number> {
  const { execa } = await import('execa');
  const { stdout = '' } = await execa('ps', ['-o', 'time=', '-p', String(pid)], { reject: false });
  return 1000 * stdout.split(':').reduce((seconds, part) => 60 * seconds + Number(part), 0) || 0;
}

/** Commands that make pipes behave as the program expects, where the host has them. */
function listWrapperWords({ input, isTyped, isShownOnTerminal }: LiveStreams): string[] {
  const ifInstalled = (name: string, ...args: string[]): string[] => {
    const path = which.sync(name, { nothrow: true });
    return path === null ? [] : [path, ...args];
  };

  // Node's pipes are sockets, which Linux cannot open as /dev/stdin.
  const needsRealPipe = input !== null && process.platform === 'linux';
  return [
    ...(needsRealPipe ? ifInstalled('bash', '--norc', '-c', 'exec "$@" < <(exec cat 2>&-)', 'bash') : []),
    // The C library shows a prompt when it reads from an unbuffered input.
    ...(isShownOnTerminal ? ifInstalled('stdbuf', '-oL', ...(isTyped ? ['-i0'] : [])) : []),
    ...(isShownOnTerminal && isTyped ? ifInstalled('env', 'PYTHONUNBUFFERED=1') : []),
  ];
}

/** Hands over the input as it comes, until it ends or the program does. */
async function feed(input: AsyncIterable<Uint8Array>, stdin: Writable, onArrival: () => void): Promise<void> {
  stdin.on('error', (): void => undefined);
  for await (const chunk of input) {
    onArrival();
    if (await new Promise((resolve): unknown => stdin.write(chunk, resolve))) return;
  }
  stdin.end();
}

/**
 * Runs a program whose streams pass through the harness. Nothing here shows when it waits, so all time up to its
 * latest input counts as waiting, less its CPU time, for which `ps` is asked if the driver measures nothing.
 */
export async function runLive(
  start: (setup: LiveSetup) => StartedProgram,
  { limits }: RunRequest,
  live: LiveStreams,
): Promise<Execution> {
  const output = new LiveOutput(live, limits.outputBytes);
  const startMs = performance.now();
  let isInputOpen = live.input !== null;
  let cpuMs = 0;
  let waitedMs = 0;

  const { child, execution } = start({
    wrapperWords: listWrapperWords(live),
    waitClock: {
      get spentMs(): number {
        return waitedMs + output.stalledMs;
      },
      isBusy: (): boolean => isInputOpen && cpuMs <= limits.cpuMs,
    },
  });
  const { pid, stdin, stdout, stderr } = child.process;
  stderr.on('data', (chunk: Buffer): void => output.pass('stderr', chunk));
  stdout?.on('data', (chunk: Buffer): void => {
    output.pass('stdout', chunk);
    if (output.isOverLimit) child.stop('output');
  });

  const noteArrival = (): void => {
    waitedMs = Math.max(0, performance.now() - startMs - cpuMs);
  };
  const feedAll = async (): Promise<Execution> => {
    if (live.input === null || stdin === null) return execution;
    await feed(live.input, stdin, noteArrival);
    noteArrival();
    isInputOpen = false;
    return execution;
  };
  const timer = setInterval(async (): Promise<void> => {
    if (isInputOpen) cpuMs = Math.max(cpuMs, child.cpuMs ?? (await readCpuMs(pid)));
  }, CPU_CHECK_MS);

  try {
    const ended = await Promise.race([execution, feedAll()]);
    if (stdout !== null)
      await Promise.race([
        finished(stdout).catch((): void => undefined),
        sleep(OUTPUT_PATIENCE_MS, undefined, { ref: false }),
      ]);
    return { ...ended, outputBytes: output.outputBytes };
  } finally {
    clearInterval(timer);
    stdin?.destroy();
    stdout?.destroy();
  }
}
