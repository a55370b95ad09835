import { writeSync } from 'node:fs';
import { textContent } from '../../model/content.ts';
import type { Broker } from './broker.ts';
import { kill, reap } from './children.ts';
import { createMemoryFile, createPipe, fillFile, Inbox } from './descriptors.ts';
import type { StreamPaths } from './fork-protocol.ts';
import type { Host, Waiter } from './host.ts';
import { checked, libc } from './libc.ts';
import { PAGE_BYTES } from './procfs.ts';
import { getResourceLimit } from './resource-limits.ts';
import { type ShellSetup, startShell } from './shell.ts';

// Batches double up to this, so that a short run forks few children that it does not use.
const LARGEST_BATCH = 16;
const NEWLINE = Buffer.from('\n');

/** The harness's side of fork-protocol.ts. */
export class Forker {
  readonly marker: number;
  readonly broker: Broker | null;
  readonly #host: Host;
  readonly #pid: number;
  readonly #gate = createPipe();
  readonly #commands = createPipe();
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
  #hasEnded = false;

  constructor(
    host: Host,
    readonly setup: ShellSetup,
  ) {
    const descriptors = [this.#gate.readEnd, this.#status.writeEnd, this.#commands.readEnd, this.#jobFile];
    const shell = startShell(host, setup, descriptors, this.#commands.writeEnd);
    this.#host = host;
    this.#pid = shell.pid;
    this.marker = shell.marker;
    this.broker = shell.broker;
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
    if (!(pid > 0) || getResourceLimit(pid, 'marker') !== this.marker) return;

    this.#batch.push(pid);
    this.#host.children.known.add(pid);
  }

  get hasParkedChild(): boolean {
    return this.#parkedCount > 0;
  }

  /** Whether the forker itself is dead, as when a program has killed its process group. */
  hasEnded(): boolean {
    this.#hasEnded ||= reap(this.#pid, 'poll') !== null;
    return this.#hasEnded;
  }

  /** Forks the next batch. False if the forker died or took longer than `patienceMs`. */
  refill(patienceMs: number): Promise<boolean> {
    const { waiters } = this.#host;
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
        onTick: (nowMs): void => void ((this.hasEnded() || nowMs > deadlineMs) && settle(false)),
        onFault: reject,
      };

      waiters.add(waiter);
      this.#onReady = (): void => settle(true);
      this.#status.follow();
      writeSync(this.#commands.writeEnd, `${count}\n`);
    });
  }

  /** Releases one parked child to run the program. */
  start(args: readonly string[], streams: StreamPaths): void {
    const job = this.setup.kind.job(args, streams);
    if (job !== this.#job) fillFile(this.#jobFile, textContent(job));
    this.#job = job;

    this.#startedPid = null;
    this.#childPages = 0;
    if (this.broker !== null) this.broker.refusal = null;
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

  /** Kills, with one signal, every process that is still in the process group of the forker. */
  killGroup(): void {
    if (!this.#hasEnded) kill(-this.#pid);
  }

  close(): void {
    const { children } = this.#host;
    this.killGroup();
    for (const pid of [this.#pid, ...this.#batch]) children.known.delete(pid);
    children.endStrays(this.marker);
    this.#hasEnded = true;

    this.broker?.close();
    this.#status.close();
    for (const descriptor of [...Object.values(this.#gate), ...Object.values(this.#commands), this.#jobFile])
      libc.close(descriptor);
  }
}
