import heldOut from './held-out/programs.ts';
import type { LargeFault } from './program.ts';
import crashes from './tuning/crashes.ts';
import slowness from './tuning/slowness.ts';

export const SETS: ReadonlyMap<string, readonly LargeFault[]> = new Map([
  ['tuning', [...crashes, ...slowness]],
  ['held-out', heldOut],
]);
