import { join } from 'node:path';
import { type ResourceLimits, Worker } from 'node:worker_threads';
import { errorCode } from '../../model/error.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { formatDuration, formatSize } from '../../model/units.ts';
import type { CallFailure, ModuleReply, ModuleRequest } from './protocol.ts';

export const WORKER_PATH: string = join(PACKAGE_FOLDER, 'dist', 'module-worker.cjs');
const MEMORY_BYTES = 1024 * MEBIBYTE;
/** V8 aborts the whole process if one allocation passes this, so it lies far above the limit that we watch. */
const HEAP_MEBIBYTES = 8192;
const STACK_MEBIBYTES = 256;
const MODULE_RESOURCES: ResourceLimits = {
  maxOldGenerationSizeMb: HEAP_MEBIBYTES,
  stackSizeMb: STACK_MEBIBYTES,
};
const WATCH_INTERVAL_MS = 100;
const OUT_OF_MEMORY: CallFailure = {
  kind: 'crashed',
  reason: `used more than ${formatSize(MEMORY_BYTES)} of memory`,
};
const STOPPED: CallFailure = { kind: 'crashed', reason: 'was stopped' };

interface Call<Request, Reply> {
  readonly request: Request;
  readonly limitMs: number;
  readonly settle: (reply: Reply | CallFailure) => void;
}

/** The running call, with the time and the memory in use when the limits' timer first saw it. */
interface Sighting {
  readonly call: object;
  readonly atMs: number;
  readonly residentBytes: number;
}

/**
 * A thread that runs a setter's modules, or a worker of our own, and is replaced when a call breaks it.
 * Calls made together cross in one message, since waking a thread costs more than most calls do.
 */
export class ModuleHost<Request = ModuleRequest, Reply = ModuleReply> {
  #worker: Worker | null = null;
  /** The worker writes here which call of the batch it is on. */
  #position: Int32Array = new Int32Array(1);
  #watch: NodeJS.Timeout | undefined;
  #waiting: Call<Request, Reply>[] = [];
  #batch: Call<Request, Reply>[] = [];
  #sighting: Sighting | null = null;
  #isStopped = false;

  constructor(
    private readonly workerPath: string = WORKER_PATH,
    private readonly resourceLimits: ResourceLimits = MODULE_RESOURCES,
  ) {}

  call(request: Request, limitMs: number): Promise<Reply | CallFailure> {
    if (this.#isStopped) return Promise.resolve(STOPPED);
    return new Promise((settle): void => {
      if (this.#waiting.push({ request, limitMs, settle }) === 1) process.nextTick((): void => this.#send());
    });
  }

  /** Ends the thread, and every call with it, for good. */
  stop(): void {
    this.#isStopped = true;
    this.#endWorker();
    for (const { settle } of [...this.#batch.splice(0), ...this.#waiting.splice(0)]) settle(STOPPED);
  }

  #send(): void {
    if (this.#batch.length > 0 || this.#waiting.length === 0) return;
    this.#batch = this.#waiting.splice(0);
    this.#worker ??= this.#start();
    this.#position[0] = 0;
    this.#worker.postMessage(this.#batch.map(({ request }) => request));
  }

  #receive(replies: readonly Reply[]): void {
    for (const [index, { settle }] of this.#batch.splice(0).entries()) settle(replies[index] as Reply);
    this.#send();
  }

  /** The call that was running gets `reply`, and the rest of its batch go to a new thread. */
  #blame(reply: CallFailure): void {
    this.#endWorker();
    const [guilty] = this.#batch.splice(this.#position[0] ?? 0, 1);
    guilty?.settle(reply);
    this.#waiting.unshift(...this.#batch.splice(0));
    // The fault may end the run. Waiting a turn lets the caller stop this host before a new thread starts.
    setImmediate((): void => this.#send());
  }

  #endWorker(): void {
    clearInterval(this.#watch);
    this.#worker?.unref();
    void this.#worker?.terminate();
    this.#worker = null;
    this.#sighting = null;
  }

  #start(): Worker {
    this.#position = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const worker = new Worker(this.workerPath, {
      workerData: this.#position,
      execArgv: [],
      resourceLimits: this.resourceLimits,
    });

    const broke = (reply: CallFailure): void => {
      if (this.#worker === worker) this.#blame(reply);
    };
    this.#watch = setInterval((): void => this.#enforceLimits(), WATCH_INTERVAL_MS);

    return worker
      .on('message', (replies: Reply[]): void => {
        if (this.#worker === worker) this.#receive(replies);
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

  #enforceLimits(): void {
    const call = this.#batch[this.#position[0] ?? 0];
    if (call === undefined) return;
    const now: Sighting = { call, atMs: performance.now(), residentBytes: process.memoryUsage.rss() };
    const first = this.#sighting?.call === call ? this.#sighting : now;
    this.#sighting = first;
    if (now.residentBytes - first.residentBytes > MEMORY_BYTES) this.#blame(OUT_OF_MEMORY);
    else if (now.atMs - first.atMs > call.limitMs)
      this.#blame({ kind: 'timed-out', reason: `did not return within ${formatDuration(call.limitMs)}` });
  }
}
