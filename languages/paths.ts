import { basename, dirname, join, resolve, sep } from 'node:path';
import { tryRealPath } from '../execution/real-paths.ts';
import { isWithin } from '../model/locations.ts';

/** The path itself where it leads nowhere. */
export function resolveLinks(path: string): string {
  return tryRealPath(path) ?? resolve(path);
}

/** The links above a file are followed, but not the file itself. */
export function resolveFolderLinks(path: string): string {
  return join(resolveLinks(dirname(resolve(path))), basename(resolve(path)));
}

export function isWithinAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder): boolean => isWithin(path, folder));
}

export function isInstalledPackage(path: string): boolean {
  return path.includes(`${sep}node_modules${sep}`);
}
