import type { Readable } from 'node:stream';

const DISCARD_MS = 1000;

/**
 * Reads and drops what a program writes after its partner in an interactive run has ended. Otherwise timing would
 * decide whether a last line kills it with SIGPIPE. The pipe is closed a second after the first such write, so a
 * program that never stops writing does get that signal.
 */
export function discardUnreadOutput(output: Readable): void {
  output.unpipe();
  output.once('data', (): unknown => setTimeout((): unknown => output.destroy(), DISCARD_MS).unref());
  output.resume();
}
