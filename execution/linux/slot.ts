import { mkdtempSync } from 'node:fs';
import type { Execution } from '../../model/execution.ts';
import type { Program } from '../../model/program.ts';
import type { InteractiveExecution, InteractiveRequest, LiveStreams, RunRequest, Slot } from '../launcher.ts';
import type { Host } from './host.ts';
import { SEMAPHORE_REFUSAL } from './refusals.ts';
import { Sandbox, type SandboxStreams } from './sandbox.ts';

// Each sandbox holds a few idle processes. Past this number, the least recently used one is closed.
const MOST_SANDBOXES = 24;
const MOST_TRIES = 3;

export class LinuxSlot implements Slot {
  readonly #sandboxes = new Map<Program, Sandbox>();
  readonly #semaphoreUsers = new WeakSet<Program>();
  #pipeFolder: string | null = null;

  constructor(private readonly host: Host) {}

  #openSandbox(program: Program, pipeFolder: string | null): Sandbox {
    this.host.waiters.assertOpen();

    // Permissions are fixed when a forker starts, so a sandbox without access to the pipes must be made again.
    const options = this.#sandboxes.get(program)?.options;
    if ((pipeFolder !== null && options?.pipeFolder === null) || options?.streams) this.release(program);
    const sandbox =
      this.#sandboxes.get(program) ??
      new Sandbox(this.host, program, { pipeFolder, usesSemaphores: this.#usesSemaphores(program) });

    // A map keeps the order of insertion, so this makes it the most recently used.
    this.#sandboxes.delete(program);
    this.#sandboxes.set(program, sandbox);
    if (this.#sandboxes.size > MOST_SANDBOXES) this.release(this.#sandboxes.keys().next().value as Program);
    return sandbox;
  }

  /**
   * Python's multiprocessing keeps semaphores in /dev/shm, which all programs share. So that folder is opened
   * only to a program that is known to need it, or that has been refused there.
   */
  #usesSemaphores(program: Program): boolean {
    return program.access.usesSemaphores || this.#semaphoreUsers.has(program);
  }

  /** True if the program must run again. Stderr is what tells: a refusal in a thread leaves the exit code at 0. */
  #allowSemaphoresIfRefused(program: Program, { stderr }: Execution): boolean {
    if (!SEMAPHORE_REFUSAL.test(stderr) || this.#usesSemaphores(program)) return false;

    this.#semaphoreUsers.add(program);
    this.release(program);
    return true;
  }

  /** Its streams are fixed when a sandbox is made, so such a run has one to itself. */
  async #runLive(request: RunRequest, live: LiveStreams): Promise<Execution> {
    const { runLive } = await import('./live-run.ts');
    const { program } = request;
    const openSandbox = (streams: SandboxStreams): Sandbox => {
      this.host.waiters.assertOpen();
      this.release(program);
      const usesSemaphores = this.#usesSemaphores(program);
      const sandbox = new Sandbox(this.host, program, { pipeFolder: null, usesSemaphores, streams });
      this.#sandboxes.set(program, sandbox);
      return sandbox;
    };
    return runLive(openSandbox, request, live);
  }

  async run(request: RunRequest): Promise<Execution> {
    if (request.live !== undefined) return this.#runLive(request, request.live);
    if (request.resident?.reuse !== undefined) {
      const execution = await this.#openSandbox(request.program, null).runReused(request);
      if (execution !== null) return execution;
    }

    for (let tryCount = 1; ; tryCount++) {
      const sandbox = this.#openSandbox(request.program, null);
      const forker = await sandbox.prepareForker(request);
      const execution = sandbox.finish(forker, request, await sandbox.start(forker, request).figures);

      if (execution !== null && !this.#allowSemaphoresIfRefused(request.program, execution)) return execution;
      if (execution === null && tryCount >= MOST_TRIES) throw sandbox.createStartError();
    }
  }

  async runInteractive(request: InteractiveRequest): Promise<InteractiveExecution> {
    const { runInteractive } = await import('./interactive-run.ts');
    this.#pipeFolder ??= mkdtempSync(`${this.host.workFolder}/pipes-`);
    for (let tryCount = 1; ; tryCount++) {
      const solution = this.#openSandbox(request.solution.program, this.#pipeFolder);
      const interactor = this.#openSandbox(request.interactor.program, this.#pipeFolder);
      const result = await runInteractive({ solution, interactor }, this.#pipeFolder, request);

      if (result !== null && !this.#allowSemaphoresIfRefused(request.solution.program, result.solution))
        return result;
      if (result === null && tryCount >= MOST_TRIES) throw solution.createStartError();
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
