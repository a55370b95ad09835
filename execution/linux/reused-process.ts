import { type Limits, wallLimitMs } from '../../model/limits.ts';
import { Inbox } from './descriptors.ts';
import { type Host, SAMPLE_INTERVAL_MS, type Waiter } from './host.ts';
import { libc } from './libc.ts';
import { Meter } from './meter.ts';
import { setResourceLimit } from './resource-limits.ts';
import { Shell, type ShellSetup } from './shell.ts';

/**
 * A runtime that cannot fork runs its cases one after another inside one process. It answers only for a case that
 * ends cleanly and leaves nothing running. For any other it asks for a plain start, or just ends.
 *
 * It starts as a forker does (fork-protocol.ts), and opens descriptors 7 and 8 again for each case. For each ticket of
 * eight characters on COMMANDS it runs one case. The case is not shown the ticket, so it cannot report its own end.
 *
 * Lines on STATUS:
 *   ready          it has started
 *   done TICKET    the case ended as with exit code 0
 *   again TICKET   it ended so, but warming up may have kept it from counting, so another try here may count
 *   repeat TICKET  the case must start plainly, but this process can take another
 */

const CPU_CLOCK_OF_PROCESS = 2;

export interface CaseBounds {
  readonly limits: Limits;
  /** The most CPU time that it may take here. */
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly hasWrittenTooMuch: (nowMs: number) => boolean;
}

export class ReusedProcess {
  readonly #shell: Shell;
  readonly #status = new Inbox((chunk): void => this.#onLine?.(chunk.toString('latin1')));
  readonly #time = new BigInt64Array(2);
  #onLine: ((line: string) => void) | null = null;
  #ticket = Math.floor(Math.random() * 2 ** 31);
  #kernelLimitMs = 0;

  constructor(
    private readonly host: Host,
    readonly setup: ShellSetup,
  ) {
    this.#shell = new Shell(host, setup, { status: this.#status.writeEnd });
    this.#status.follow();
  }

  /** Of all its threads. /proc counts only in steps of 10 ms. */
  #readCpuMs(): number {
    libc.clock_gettime((~this.#shell.pid << 3) | CPU_CLOCK_OF_PROCESS, this.#time);
    return Number(this.#time[0]) * 1000 + Number(this.#time[1]) / 1e6;
  }

  /** Null if it ended, or `mustStop` held, before it wrote a line. */
  #awaitLine(mustStop: (nowMs: number) => boolean): Promise<string | null> {
    const { waiters } = this.host;
    return new Promise((resolve, reject): void => {
      const settle = (line: string | null): void => {
        this.#onLine = null;
        waiters.delete(waiter);
        resolve(line);
      };
      const waiter: Waiter = {
        onChildEnded: (): void => void (this.#shell.hasEnded() && settle(null)),
        onTick: (nowMs): void => {
          this.#status.drain();
          if (this.#onLine !== null && (this.#shell.hasEnded() || mustStop(nowMs))) settle(null);
        },
        onFault: reject,
      };

      waiters.add(waiter);
      this.#onLine = settle;
    });
  }

  /** Gives the CPU time that it took to start. Null if it cannot run this program. */
  async awaitReady(limits: Limits): Promise<number | null> {
    const deadlineMs = performance.now() + wallLimitMs(limits);
    const line = await this.#awaitLine((nowMs) => nowMs > deadlineMs);
    return line === 'ready\n' ? this.#readCpuMs() : null;
  }

  /** Gives the time that a case took, if it counts. After 'lost', this process must be closed. */
  async run(bounds: CaseBounds): Promise<{ cpuMs: number; wallMs: number } | 'again' | 'repeat' | 'lost'> {
    const [startMs, startCpuMs] = [performance.now(), this.#readCpuMs()];
    // The kernel's own limit stops a case while the harness cannot check it, as after Ctrl-Z.
    if (startCpuMs + bounds.cpuMs > this.#kernelLimitMs) {
      this.#kernelLimitMs = startCpuMs + bounds.cpuMs + 1000;
      setResourceLimit(this.#shell.pid, 'cpuSeconds', Math.ceil(this.#kernelLimitMs / 1000));
    }

    const { memoryBytes } = bounds.limits;
    const answer = this.#awaitLine(
      (nowMs): boolean =>
        // Most cases end before this, and measuring costs more than they do.
        nowMs - startMs > SAMPLE_INTERVAL_MS &&
        (nowMs - startMs > bounds.wallMs ||
          this.#readCpuMs() - startCpuMs > bounds.cpuMs ||
          bounds.hasWrittenTooMuch(nowMs) ||
          new Meter().sample([this.#shell.pid], { cpuMs: Number.POSITIVE_INFINITY, memoryBytes }) !== null),
    );
    const ticket = (this.#ticket++).toString(16).padStart(8, '0');
    this.#shell.send(ticket);

    const line = await answer;
    if (this.#shell.broker?.refusal) return 'lost';
    if (line === `again ${ticket}\n`) return 'again';
    if (line !== `done ${ticket}\n`) return line === `repeat ${ticket}\n` ? 'repeat' : 'lost';

    const [wallMs, cpuMs] = [performance.now() - startMs, this.#readCpuMs() - startCpuMs];
    return cpuMs > bounds.cpuMs || wallMs > bounds.wallMs ? 'repeat' : { cpuMs, wallMs };
  }

  close(): void {
    this.#shell.close();
    this.#status.close();
  }
}
