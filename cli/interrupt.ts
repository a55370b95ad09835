import { EXIT_CODES } from './exit-codes.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** A second signal within this time is ignored: a wrapper such as npx repeats the terminal's signal. */
const ECHO_MS = 1000;

/** Runs `work` with a signal that Ctrl-C, a termination or a hang-up aborts. A second one exits at once. */
export async function withInterrupt<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  let firstMs: number | null = null;
  const interrupt = (): void => {
    firstMs ??= Date.now();
    if (Date.now() - firstMs > ECHO_MS) process.exit(EXIT_CODES.interrupted);
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, interrupt);

  try {
    return await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}

/** A signal is seen only between turns of the event loop, so one that came during synchronous work waits for this. */
export async function wasInterrupted(signal: AbortSignal): Promise<boolean> {
  // The first turn may be past the point where it looks for signals.
  for (let turn = 0; turn < 2; turn += 1) await new Promise((resolve) => setImmediate(resolve));
  return signal.aborted;
}
