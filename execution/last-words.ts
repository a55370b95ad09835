import type { Readable } from 'node:stream';

const LAST_WORDS_MS = 1000;

/**
 * For the output of a joined program whose partner has ended. Whether its last words meet a closed pipe must not
 * depend on timing, so they are read and dropped. One that keeps writing then gets its SIGPIPE.
 */
export function discardLastWords(output: Readable): void {
  output.unpipe();
  output.once('data', (): unknown => setTimeout((): unknown => output.destroy(), LAST_WORDS_MS).unref());
  output.resume();
}
