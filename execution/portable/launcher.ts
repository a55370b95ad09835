import { type Launcher, type LauncherOptions, NOT_CONFINED, type Slot } from '../launcher.ts';
import { PortableSlot } from './slot.ts';

const NOT_MEASURED = [
  'CPU time cannot be measured on this host, so wall time was held to the time limit.',
  'The memory limit and the process limit were not enforced on this host.',
];

/** Runs programs through execa, wherever Node does. */
export function createPortableLauncher(options: LauncherOptions): Launcher {
  const slots: PortableSlot[] = [];
  return {
    name: 'portable',
    confines: false,
    unenforcedLimits: options.confine ? [...NOT_MEASURED, NOT_CONFINED] : NOT_MEASURED,
    createSlot(): Slot {
      const slot = new PortableSlot(options);
      slots.push(slot);
      return slot;
    },
    release(program): void {
      for (const slot of slots) slot.release(program);
    },
    async close(): Promise<void> {
      await Promise.all(slots.map((slot) => slot.close()));
    },
  };
}
