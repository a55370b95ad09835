import { type Launcher, type LauncherOptions, NOT_CONFINED, type Slot } from '../launcher.ts';
import { Children } from './children.ts';
import { Confinement } from './confinement.ts';
import { type Host, Waiters } from './host.ts';
import { describeInheritedLimits, hardLimit } from './resource-limits.ts';
import { LinuxSlot } from './slot.ts';
import { ARCHITECTURE } from './system-calls.ts';
import { Watchdog } from './watchdog.ts';

/** Null where the kernel or the processor lacks what it needs. It makes the whole process adopt orphans. */
export function createLinuxLauncher({
  confine,
  workFolder,
  hiddenPaths,
  privatePaths,
}: Required<Omit<LauncherOptions, 'proofs'>>): Launcher | null {
  if (ARCHITECTURE === undefined || Number.isFinite(hardLimit('marker'))) return null;
  const children = Children.adopt();
  if (children === null) return null;

  const confinement = confine ? Confinement.open(workFolder, hiddenPaths, privatePaths) : null;
  const host: Host = {
    workFolder,
    children,
    confinement,
    watchdog: new Watchdog(workFolder),
    waiters: new Waiters(),
    filtersEnvironment: confine,
  };
  children.known.add(host.watchdog.pid);

  const slots: LinuxSlot[] = [];
  let isClosed = false;
  return {
    name: 'linux',
    confines: confinement !== null,
    unenforcedLimits: [
      ...(confinement?.unenforcedLimits ?? (confine ? [NOT_CONFINED] : [])),
      ...describeInheritedLimits(),
    ],
    createSlot(): Slot {
      const slot = new LinuxSlot(host);
      slots.push(slot);
      return slot;
    },
    release(program): void {
      for (const slot of slots) slot.release(program);
    },
    async close(): Promise<void> {
      if (isClosed) return;
      isClosed = true;

      host.waiters.close();
      for (const slot of slots) slot.close();
      host.watchdog.dismiss();
      children.close();
    },
  };
}
