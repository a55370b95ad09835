import { EXIT_CODES } from '../model/report.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** A wrapper such as npx passes on a signal that the terminal has already sent. */
const ECHO_MS = 1000;

/** Runs `work` with a signal that Ctrl-C, a termination or a hang-up aborts. A later one exits at once. */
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
