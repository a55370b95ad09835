import type { Readable } from 'node:stream';

const PATIENCE_MS = 1000;
const MOST_LINES = 100;
const MOST_BYTES = 1024 * 1024;

/**
 * Reads and drops what a program writes after its partner in an interactive run has ended. Otherwise timing would
 * decide whether a last line kills it with SIGPIPE. Only a program that writes much, and for long, gets that signal.
 */
export function discardUnreadOutput(output: Readable, onCutOff?: () => void): void {
  let firstWriteMs: number | undefined;
  let lineCount = 0;
  let sizeBytes = 0;

  output.unpipe();
  output.on('data', (chunk: Buffer): void => {
    firstWriteMs ??= performance.now();
    sizeBytes += chunk.length;
    if (lineCount <= MOST_LINES) lineCount += chunk.toString('latin1').split('\n').length - 1;

    const isMuch = lineCount > MOST_LINES || sizeBytes > MOST_BYTES;
    if (!isMuch || performance.now() - firstWriteMs < PATIENCE_MS) return;
    onCutOff?.();
    output.destroy();
  });
  output.resume();
}
