import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Fingerprint } from '../model/fingerprint.ts';
import { PACKAGE_FOLDER } from '../model/locations.ts';
import { hashFiles } from './file-hashes.ts';
import { fingerprintLocal, UNKNOWN } from './fingerprint.ts';
import type { Cache } from './store.ts';

/** For judgekit itself, and the Node that runs it. Two builds may share a version number, so its files count. */
export function fingerprintOwnCode(cache: Cache): Fingerprint {
  const folder = join(PACKAGE_FOLDER, 'dist');
  if (!existsSync(folder)) return UNKNOWN;

  const paths = readdirSync(folder).map((name) => join(folder, name));
  return fingerprintLocal(hashFiles(cache, paths.sort()), process.version, process.platform, process.arch);
}
