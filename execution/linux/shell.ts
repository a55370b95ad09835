import { writeSync } from 'node:fs';
import { raiseStackScript } from '../bounds.ts';
import type { Broker } from './broker.ts';
import type { Permissions } from './confinement.ts';
import { type ForkerKind, PRELUDE } from './fork-protocol.ts';
import type { Host } from './host.ts';
import { setResourceLimit } from './resource-limits.ts';
import { spawnShell } from './spawn.ts';

export interface ShellSetup {
  readonly kind: ForkerKind;
  readonly workingFolder: string;
  readonly environment: Readonly<Record<string, string>>;
  readonly permissions: Permissions;
  readonly standardStreams: readonly [input: number, output: number, stderr: number];
  readonly stackBytes: number;
  readonly fileBytes: number;
}

export interface Shell {
  readonly pid: number;
  readonly marker: number;
  readonly broker: Broker | null;
}

/** Starts a resident process, confined, marked and limited. `descriptors` become its own from 3 on. */
export function startShell(
  host: Host,
  setup: ShellSetup,
  descriptors: readonly number[],
  commandsWriteEnd: number,
): Shell {
  const request = {
    // The shell sets the stack limit itself, since an exec still under way would undo a limit set from outside.
    script: raiseStackScript(setup.stackBytes) + PRELUDE + setup.kind.script,
    args: [setup.workingFolder, ...setup.kind.args],
    environment: setup.environment,
    descriptors: [...setup.standardStreams, ...descriptors],
  };
  const confined = host.confinement?.spawn(request, setup.permissions);
  const pid = confined?.pid ?? spawnShell({ ...request, restrictions: [] });

  const marker = host.watchdog.nextMarker();
  host.children.known.add(pid);
  setResourceLimit(pid, 'marker', marker);
  setResourceLimit(pid, 'fileBytes', setup.fileBytes, true);
  setResourceLimit(pid, 'coreBytes', 0, true);

  // The shell waits for this line, which says that its limits are set.
  writeSync(commandsWriteEnd, '\n');
  return { pid, marker, broker: confined?.broker ?? null };
}
