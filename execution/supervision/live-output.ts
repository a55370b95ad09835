import type { LiveStreams } from '../launcher.ts';
import { LONGEST_TICK_MS } from './stopwatch.ts';

/** Passes on what a program writes, up to its output limit, and counts it. */
export class LiveOutput {
  readonly #totalBytes = { stdout: 0, stderr: 0 };
  /** How long the reader has held the program up, as a slow terminal does. */
  stalledMs = 0;

  constructor(
    private readonly live: LiveStreams,
    private readonly limitBytes: number,
  ) {}

  get outputBytes(): number {
    return this.#totalBytes.stdout;
  }

  get isOverLimit(): boolean {
    return this.outputBytes > this.limitBytes;
  }

  pass(stream: 'stdout' | 'stderr', chunk: Uint8Array): void {
    const roomBytes = this.limitBytes - this.#totalBytes[stream];
    this.#totalBytes[stream] += chunk.length;
    if (roomBytes <= 0) return;

    const startMs = performance.now();
    // The chunk's memory may be reused, and the reader may keep it.
    this.live.write(stream, Buffer.from(chunk.subarray(0, roomBytes)));
    // A stopwatch leaves out the rest of a longer pause by itself.
    this.stalledMs += Math.min(performance.now() - startMs, LONGEST_TICK_MS);
  }
}
