import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { errorCode } from '../../../model/error.ts';
import { MEBIBYTE } from '../../../model/limits.ts';
import { PACKAGE_FOLDER } from '../../../model/locations.ts';
import { formatDuration, formatSize } from '../../../model/units.ts';
import type { ModuleReply, ModuleRequest } from './protocol.ts';

const WORKER_PATH = join(PACKAGE_FOLDER, 'dist', 'module-worker.cjs');
const MEMORY_BYTES = 1024 * MEBIBYTE;
const WATCH_INTERVAL_MS = 100;
const OUT_OF_MEMORY: ModuleReply = {
  kind: 'crashed',
  reason: `used more than ${formatSize(MEMORY_BYTES)} of memory`,
};

interface PendingCall {
  readonly settle: (reply: ModuleReply) => void;
  readonly limitMs: number;
  readonly startMs: number;
  /** The process's memory when the watch first saw this call. */
  firstResidentBytes?: number;
}

/** A thread that runs a setter's modules, one call at a time. It is replaced when a module breaks it. */
export class ModuleHost {
  private worker: Worker | null = null;
  private watch: NodeJS.Timeout | undefined;
  private pending: PendingCall | null = null;

  call(request: ModuleRequest, limitMs: number): Promise<ModuleReply> {
    return new Promise((settle): void => {
      this.pending = { settle, limitMs, startMs: performance.now() };
      this.worker ??= this.start();
      this.worker.postMessage(request);
    });
  }

  /** Ends the thread. A call in progress gets `reply`. */
  stop(reply: ModuleReply = { kind: 'crashed', reason: 'was stopped' }): void {
    clearInterval(this.watch);
    this.worker?.unref();
    void this.worker?.terminate();
    this.worker = null;
    this.settle(reply);
  }

  private settle(reply: ModuleReply): void {
    this.pending?.settle(reply);
    this.pending = null;
  }

  private start(): Worker {
    const worker = new Worker(WORKER_PATH, {
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: MEMORY_BYTES / MEBIBYTE, stackSizeMb: 256 },
    });
    const broke = (reply: ModuleReply): void => {
      if (this.worker === worker) this.stop(reply);
    };
    this.watch = setInterval((): void => this.enforceLimits(), WATCH_INTERVAL_MS);
    return worker
      .on('message', (reply: ModuleReply): void => {
        if (this.worker === worker) this.settle(reply);
      })
      .on('error', (error: unknown): void =>
        broke(
          errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY'
            ? OUT_OF_MEMORY
            : { kind: 'crashed', reason: `threw ${String(error)}` },
        ),
      )
      .on('exit', (code: number): void => broke({ kind: 'crashed', reason: `called process.exit(${code})` }));
  }

  private enforceLimits(): void {
    const { pending } = this;
    if (pending === null) return;
    // A worker's own limit leaves out typed arrays.
    const residentBytes = process.memoryUsage.rss();
    pending.firstResidentBytes ??= residentBytes;
    if (residentBytes - pending.firstResidentBytes > MEMORY_BYTES) this.stop(OUT_OF_MEMORY);
    else if (performance.now() - pending.startMs > pending.limitMs) {
      this.stop({ kind: 'timed-out', reason: `did not return within ${formatDuration(pending.limitMs)}` });
    }
  }
}
