import type { Driver } from '../driver.ts';
import { type Launcher, type LauncherOptions, NOT_CONFINED, type Slot } from '../launcher.ts';
import { DrivenSlot } from './slot.ts';

/** Makes a whole launcher of a driver. It confines nothing. */
export function createDrivenLauncher(
  name: string,
  driver: Driver,
  options: LauncherOptions,
  notices: readonly string[] = [],
): Launcher {
  const slots: DrivenSlot[] = [];
  let closing: Promise<void> | undefined;

  return {
    name,
    confines: false,
    unenforcedLimits: [...notices, ...driver.unenforcedLimits, ...(options.confine ? [NOT_CONFINED] : [])],
    createSlot(): Slot {
      const slot = new DrivenSlot(driver, options);
      if (closing !== undefined) void slot.close();
      slots.push(slot);
      return slot;
    },
    release(program): void {
      for (const slot of slots) slot.release(program);
    },
    close(): Promise<void> {
      closing ??= Promise.all(slots.map((slot) => slot.close())).then((): void => driver.close?.());
      return closing;
    },
  };
}
