import { mkdtempSync } from 'node:fs';
import type { Execution } from '../../model/execution.ts';
import type { Program } from '../../model/program.ts';
import type { InteractiveExecution, InteractiveRequest, RunRequest, Slot } from '../launcher.ts';
import type { Host } from './host.ts';
import { Sandbox } from './sandbox.ts';

// Each holds a few idle processes. The least recently used goes first.
const MOST_SANDBOXES = 24;
const MOST_TRIES = 3;
const SEMAPHORE_REFUSAL = /SemLock\(|shm_open\(|denied: '\/dev\/shm\//;

export class LinuxSlot implements Slot {
  readonly #sandboxes = new Map<Program, Sandbox>();
  readonly #semaphoreUsers = new WeakSet<Program>();
  #pipeFolder: string | null = null;

  constructor(private readonly host: Host) {}

  #sandboxFor(program: Program, pipeFolder: string | null): Sandbox {
    this.host.waiters.assertOpen();
    if (pipeFolder !== null && this.#sandboxes.get(program)?.options.pipeFolder === null)
      this.release(program);
    const sandbox =
      this.#sandboxes.get(program) ??
      new Sandbox(this.host, program, { pipeFolder, usesSemaphores: this.#usesSemaphores(program) });
    this.#sandboxes.delete(program);
    this.#sandboxes.set(program, sandbox);
    if (this.#sandboxes.size > MOST_SANDBOXES) this.release(this.#sandboxes.keys().next().value as Program);
    return sandbox;
  }

  /**
   * Python's multiprocessing keeps semaphores in /dev/shm, which all programs share. So that folder is opened
   * only to a program that imports it, or has been refused there. A thread's refusal leaves the exit code at 0.
   */
  #usesSemaphores(program: Program): boolean {
    return program.access.usesSemaphores || this.#semaphoreUsers.has(program);
  }

  #grantsSemaphores(program: Program, { stderr }: Execution): boolean {
    if (!SEMAPHORE_REFUSAL.test(stderr) || this.#usesSemaphores(program)) return false;
    this.#semaphoreUsers.add(program);
    this.release(program);
    return true;
  }

  async run(request: RunRequest): Promise<Execution> {
    for (let tryCount = 1; ; tryCount++) {
      const sandbox = this.#sandboxFor(request.program, null);
      const forker = await sandbox.readyForker(request);
      const execution = sandbox.finish(forker, request, await sandbox.start(forker, request).figures);
      if (execution !== null && !this.#grantsSemaphores(request.program, execution)) return execution;
      if (execution === null && tryCount >= MOST_TRIES) throw sandbox.startError();
    }
  }

  async runInteractive(request: InteractiveRequest): Promise<InteractiveExecution> {
    const { runInteractive } = await import('./joined-run.ts');
    this.#pipeFolder ??= mkdtempSync(`${this.host.workFolder}/pipes-`);
    for (let tryCount = 1; ; tryCount++) {
      const solution = this.#sandboxFor(request.solution.program, this.#pipeFolder);
      const interactor = this.#sandboxFor(request.interactor.program, this.#pipeFolder);
      const joined = await runInteractive({ solution, interactor }, this.#pipeFolder, request);
      if (joined !== null && !this.#grantsSemaphores(request.solution.program, joined.solution))
        return joined;
      if (joined === null && tryCount >= MOST_TRIES) throw solution.startError();
    }
  }

  release(program: Program): void {
    this.#sandboxes.get(program)?.close();
    this.#sandboxes.delete(program);
  }

  close(): void {
    for (const program of this.#sandboxes.keys()) this.release(program);
  }
}
