import { writeSync } from 'node:fs';
import { raiseStackScript } from '../bounds.ts';
import { reap } from '../unix/reap.ts';
import type { Broker } from './broker.ts';
import { kill } from './children.ts';
import type { Permissions } from './confinement.ts';
import { createPipe } from './descriptors.ts';
import { type ForkerKind, PRELUDE } from './fork-protocol.ts';
import type { Host } from './host.ts';
import { libc } from './libc.ts';
import { setResourceLimit } from './resource-limits.ts';
import { spawnRestrictedShell } from './spawn.ts';

export interface ShellSetup {
  readonly kind: ForkerKind;
  readonly workingFolder: string;
  readonly environment: Readonly<Record<string, string>>;
  readonly permissions: Permissions;
  readonly standardStreams: readonly [input: number, output: number, stderr: number];
  readonly stackBytes: number;
  readonly fileBytes: number;
}

/** A resident process, confined, marked and limited, with the pipe on which it takes commands. */
export class Shell {
  readonly pid: number;
  readonly marker: number;
  readonly broker: Broker | null;
  readonly #commands = createPipe();
  #hasEnded = false;

  /** `gate`, `status` and `job` are its descriptors of fork-protocol.ts. One that does not fork needs only `status`. */
  constructor(
    private readonly host: Host,
    setup: ShellSetup,
    { gate, status, job }: { readonly gate?: number; readonly status: number; readonly job?: number },
  ) {
    const commands = this.#commands.readEnd;
    const request = {
      // The shell sets the stack limit itself, since an exec still under way would undo a limit set from outside.
      script: raiseStackScript(setup.stackBytes) + PRELUDE + setup.kind.script,
      args: [setup.workingFolder, ...setup.kind.args],
      environment: setup.environment,
      descriptors: [
        ...setup.standardStreams,
        gate ?? commands,
        status,
        commands,
        ...(job === undefined ? [] : [job]),
      ],
    };
    const confined = host.confinement?.spawn(request, setup.permissions);
    this.pid = confined?.pid ?? spawnRestrictedShell(request, []);
    this.broker = confined?.broker ?? null;

    this.marker = host.watchdog.nextMarker();
    host.children.known.add(this.pid);
    setResourceLimit(this.pid, 'marker', this.marker);
    setResourceLimit(this.pid, 'fileBytes', setup.fileBytes, true);
    setResourceLimit(this.pid, 'coreBytes', 0, true);

    // The shell waits for this line, which says that its limits are set.
    this.send('\n');
  }

  send(command: string): void {
    writeSync(this.#commands.writeEnd, command);
  }

  /** Whether it is dead, as when a program has killed its process group. */
  hasEnded(): boolean {
    this.#hasEnded ||= reap(this.pid, 'poll') !== null;
    return this.#hasEnded;
  }

  /** Kills, with one signal, every process that is still in its process group. */
  killGroup(): void {
    if (!this.#hasEnded) kill(-this.pid);
  }

  /** Ends it, and every process with its marker that `Children` does not know. */
  close(): void {
    const { children } = this.host;
    this.killGroup();
    children.known.delete(this.pid);
    children.endStrays(this.marker);
    this.#hasEnded = true;

    this.broker?.close();
    libc.close(this.#commands.readEnd);
    libc.close(this.#commands.writeEnd);
  }
}
