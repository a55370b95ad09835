import type { Execution } from '../../model/execution.ts';
import type { Participant } from '../supervision/interactive-run.ts';
import { discardUnreadOutput } from '../supervision/unread-output.ts';
import type { Child } from './child.ts';
import { relayWithoutReturns } from './text-mode.ts';

/** A closed output is taken for part of an exit, unless the program is still running this much later. */
const EXIT_PATIENCE_MS = 500;
// Here nothing shows that a program waits for input. It is taken to, once it is found idle at this many checks in a row.
const IDLE_CHECK_COUNT = 4;
const IDLE_CHECK_MS = 125;

export interface StartedProgram {
  readonly child: Child;
  readonly execution: Promise<Execution>;
}

/** Relays a program's output to its partner's input, for an interactive run. */
export function connectOutput(
  { child, execution }: StartedProgram,
  partner: Child,
  onChunk: (chunk: Buffer) => void,
  isBusy: () => boolean,
  isInTextMode: boolean,
): Participant {
  const { stdout } = child.process;
  const { stdin } = partner.process;
  if (stdout === null || stdin === null) throw new Error('A program of an interactive run has no pipes.');

  // Both the partner's closed input and its ending start the discarding, and the later one may bring the callback.
  let discarding: { onCutOff?: () => void } | undefined;
  const discardOutput = (onCutOff?: () => void): void => {
    if (discarding === undefined) discardUnreadOutput(stdout, (): void => discarding?.onCutOff?.());
    discarding = { onCutOff: onCutOff ?? discarding?.onCutOff };
  };
  const outputClosed = new Promise((resolve): unknown => stdout.once('close', resolve));
  stdout.on('data', onChunk);
  stdin.on('error', (): void => undefined).on('close', (): void => discardOutput());
  const sink = isInTextMode ? relayWithoutReturns(stdin) : stdin;
  stdout.pipe(sink, { end: false });

  return {
    ended: child.process.outcome,
    finish: () => execution,
    stop: (): void => child.stop('wall'),
    watchForClosedOutput(onClosed): () => void {
      let timer: NodeJS.Timeout | undefined;
      const startTimer = (): void => {
        timer = setTimeout(onClosed, EXIT_PATIENCE_MS);
      };
      stdout.once('close', startTimer);

      return (): void => {
        stdout.off('close', startTimer);
        clearTimeout(timer);
      };
    },
    watchForWaiting(onWaiting): () => void {
      let idleCount = 0;
      const timer = setInterval((): void => {
        idleCount = isBusy() ? 0 : idleCount + 1;
        if (idleCount < IDLE_CHECK_COUNT) return;

        clearInterval(timer);
        onWaiting();
      }, IDLE_CHECK_MS);

      return (): void => clearInterval(timer);
    },
    endOutput: (): void => void outputClosed.then((): unknown => sink.end()),
    discardOutput,
  };
}
