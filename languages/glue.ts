import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../model/locations.ts';

/** Glue is our own code in a solution's language. The build copies each such file beside the bundle. */
export function locateGlue(name: string): string {
  return join(PACKAGE_FOLDER, 'dist', name);
}

export function readGlue(name: string): string {
  return readFileSync(locateGlue(name), 'utf8');
}
