import type { Content } from '../model/content.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import { version } from '../package.json';
import { hashFiles } from './file-hashes.ts';
import { hashContent, hashParts } from './hash.ts';
import type { Cache } from './store.ts';

/** For what nobody can list, such as the files that an unconfined program reads. */
export const UNKNOWN: Fingerprint = { portable: '', local: null };

/** For plain data that is the same on every machine. It must hold no absolute path. */
export function fingerprintSettings(...settings: readonly unknown[]): Fingerprint {
  return { portable: hashParts(JSON.stringify(settings)), local: '' };
}

/** For plain data that belongs to this machine, such as a toolchain's identity. */
export function fingerprintLocal(...facts: readonly unknown[]): Fingerprint {
  return { portable: '', local: hashParts(JSON.stringify(facts)) };
}

/** For bytes, whether they lie in memory or in files. Null stands for a text that is absent. */
export function fingerprintContents(cache: Cache, contents: readonly (Content | null)[]): Fingerprint {
  const paths = contents.flatMap((content) => (content?.kind === 'file' ? [content.path] : []));
  const fileHashes = hashFiles(cache, paths).values();
  return fingerprintSettings(
    contents.map(
      (content) => content && (content.kind === 'file' ? fileHashes.next().value : hashContent(content)),
    ),
  );
}

/** For a result that depends on all of these. */
export function combineFingerprints(parts: readonly Fingerprint[]): Fingerprint {
  // A part that is only local must not change the portable hash, even by its number.
  const portables = parts.map(({ portable }) => portable).filter((portable) => portable !== '');
  const locals = parts.map(({ local }) => local);
  return {
    portable: hashParts(portables.join()),
    local: locals.includes(null) ? null : hashParts(locals.join()),
  };
}

/** The key under which a result is kept for later runs; null if it must not be kept. */
export function cacheKey({ portable, local }: Fingerprint): string | null {
  return local === null ? null : hashParts(version, portable, local);
}
