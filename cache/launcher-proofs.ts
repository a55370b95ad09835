import { release } from 'node:os';
import { hashParts } from './hash.ts';
import { fingerprintOwnCode } from './own-code.ts';
import type { Cache } from './store.ts';

const KIND = 'launcher-proofs';

/** The launchers that have passed their self-test with this system, Node and build of judgekit. */
export function openLauncherProofs(cache: Cache): { has(name: string): boolean; add(name: string): void } {
  const makeKey = (name: string): string =>
    hashParts(name, release(), JSON.stringify(fingerprintOwnCode(cache)));

  return {
    has: (name): boolean => cache.readNote(KIND, makeKey(name)) === true,
    add: (name): void => cache.writeNote(KIND, makeKey(name), true),
  };
}
