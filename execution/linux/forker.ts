import { textContent } from '../../model/content.ts';
import { checked } from '../unix/ffi.ts';
import { createMemoryFile, createPipe, fillFile, Inbox } from './descriptors.ts';
import type { StreamPaths } from './fork-protocol.ts';
import type { Host, Waiter } from './host.ts';
import { libc } from './libc.ts';
import { PAGE_BYTES } from './procfs.ts';
import { getResourceLimit } from './resource-limits.ts';
import { Shell, type ShellSetup } from './shell.ts';

// Batches double up to this, so that a short run forks few children that it does not use.
const LARGEST_BATCH = 16;
const NEWLINE = Buffer.from('\n');

/** The harness's side of fork-protocol.ts. */
export class Forker {
  readonly shell: Shell;
  readonly #gate = createPipe();
  readonly #jobFile = createMemoryFile();
  readonly #status = new Inbox((chunk): void => this.#receive(chunk.toString('latin1')));
  #unfinishedLine = '';
  #job: string | null = null;
  #batch: number[] = [];
  #parkedCount = 0;
  #startedPid: number | null = null;
  #onReady: (() => void) | null = null;
  #loaded = { cpuMs: 0, pages: 0 };
  #childPages = 0;

  constructor(
    private readonly host: Host,
    readonly setup: ShellSetup,
  ) {
    this.shell = new Shell(host, setup, {
      gate: this.#gate.readEnd,
      status: this.#status.writeEnd,
      job: this.#jobFile,
    });
  }

  #receive(text: string): void {
    const lines = (this.#unfinishedLine + text).split('\n');
    this.#unfinishedLine = (lines.pop() ?? '').slice(0, 99);

    for (const line of lines) {
      const [word, first, second] = line.split(' ');
      const number = Number(first);
      if (word === 'started') this.#startedPid ??= this.#batch[number] ?? null;
      else if (word === 'mapped' && number >= 0) this.#childPages = number;
      else if (this.#onReady === null) continue;
      else if (word === 'ready') this.#onReady();
      else if (word === 'loaded') this.#loaded = { cpuMs: number, pages: Number(second) };
      else if (word === 'parked') this.#addParked(number);
    }
  }

  #addParked(pid: number): void {
    // A program could forge the line, and we may later kill the pid. So it must bear our marker.
    if (!(pid > 0) || getResourceLimit(pid, 'marker') !== this.shell.marker) return;

    this.#batch.push(pid);
    this.host.children.known.add(pid);
  }

  get hasParkedChild(): boolean {
    return this.#parkedCount > 0;
  }

  /** Forks the next batch. False if the forker died or took longer than `patienceMs`. */
  refill(patienceMs: number): Promise<boolean> {
    const { waiters } = this.host;
    const count = Math.min(LARGEST_BATCH, 2 * this.#batch.length || 2);
    const deadlineMs = performance.now() + patienceMs;
    this.#batch = [];

    return new Promise((resolve, reject): void => {
      const settle = (isReady: boolean): void => {
        this.#onReady = null;
        this.#status.pause();
        waiters.delete(waiter);
        this.#parkedCount = this.#batch.length;
        resolve(isReady && this.hasParkedChild);
      };
      const waiter: Waiter = {
        // Until the batch is known, every run that ends would look for strays among it.
        onChildEnded: this.#status.drain,
        onTick: (nowMs): void => void ((this.shell.hasEnded() || nowMs > deadlineMs) && settle(false)),
        onFault: reject,
      };

      waiters.add(waiter);
      this.#onReady = (): void => settle(true);
      this.#status.follow();
      this.shell.send(`${count}\n`);
    });
  }

  /** Releases one parked child to run the program. */
  start(args: readonly string[], streams: StreamPaths): void {
    const job = this.setup.kind.job(args, streams);
    if (job !== this.#job) fillFile(this.#jobFile, textContent(job));
    this.#job = job;

    this.#startedPid = null;
    this.#childPages = 0;
    if (this.shell.broker !== null) this.shell.broker.refusal = null;
    this.#parkedCount--;
    checked(libc.write(this.#gate.writeEnd, NEWLINE, NEWLINE.length), 'write');
  }

  /** The pid of the child that `start` released. Null until that child has reported. */
  startedPid(): number | null {
    if (this.#startedPid === null) this.#status.drain();
    return this.#startedPid;
  }

  get startUpCpuMs(): number {
    return this.#loaded.cpuMs;
  }

  /** The memory to add to a forked child's peak, which leaves out library pages that only its parent has touched. */
  startUpMemoryBytes(): number {
    if (this.setup.kind.isWarm) this.#status.drain();
    return Math.max(0, this.#loaded.pages - this.#childPages) * PAGE_BYTES;
  }

  close(): void {
    for (const pid of this.#batch) this.host.children.known.delete(pid);
    this.shell.close();

    this.#status.close();
    for (const descriptor of [this.#gate.readEnd, this.#gate.writeEnd, this.#jobFile]) libc.close(descriptor);
  }
}
