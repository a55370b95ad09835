import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import envPaths from 'env-paths';

/** The installed package. This file and the bundle both lie one folder below it. */
export const PACKAGE_FOLDER: string = dirname(import.meta.dirname);

export function cacheFolder(): string {
  const { XDG_CACHE_HOME } = process.env;
  // Programs start in other folders, and on Windows on other drives, so the path is made whole.
  return XDG_CACHE_HOME ? resolve(XDG_CACHE_HOME, 'judgekit') : envPaths('judgekit', { suffix: '' }).cache;
}

/** Windows ignores letter case and takes either slash, and its tools spell one path in several ways. */
function foldPath(path: string): string {
  return process.platform === 'win32' ? path.toLowerCase().replaceAll('/', sep) : path;
}

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isWithin(path: string, folder: string): boolean {
  const [inner, outer] = [foldPath(path), foldPath(folder)];
  return inner === outer || inner.startsWith(outer.endsWith(sep) ? outer : outer + sep);
}

export function isAscii(path: string): boolean {
  return Buffer.byteLength(path) === path.length;
}

/** The path as a user would type it: relative where it lies below the current folder. */
export function displayPath(path: string): string {
  return isAbsolute(path) && isWithin(path, process.cwd()) ? relative(process.cwd(), path) || '.' : path;
}
