import { release } from 'node:os';
import type { LauncherProof, LauncherProofs } from '../model/launcher-proof.ts';
import { hashParts } from './hash.ts';
import { fingerprintOwnCode } from './own-code.ts';
import type { Cache } from './store.ts';

const KIND = 'launcher-proofs';

/** How the launchers did in their self-test with this system, Node and build of judgekit. */
export function openLauncherProofs(cache: Cache): LauncherProofs {
  const makeKey = (name: string): string =>
    hashParts(name, release(), JSON.stringify(fingerprintOwnCode(cache)));

  return {
    get: (name) => cache.readNote<LauncherProof>(KIND, makeKey(name)) ?? undefined,
    set: (name, proof): void => cache.writeNote(KIND, makeKey(name), proof),
  };
}
