import { dirname, isAbsolute, relative, sep } from 'node:path';
import envPaths from 'env-paths';

/** The installed package. This file and the bundle both lie one folder below it. */
export const PACKAGE_FOLDER: string = dirname(import.meta.dirname);

export function cacheFolder(): string {
  const { XDG_CACHE_HOME } = process.env;
  return XDG_CACHE_HOME ? `${XDG_CACHE_HOME}${sep}judgekit` : envPaths('judgekit', { suffix: '' }).cache;
}

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** The path as a user would type it: relative where it lies below the current folder. */
export function displayPath(path: string): string {
  return isAbsolute(path) && isWithin(path, process.cwd()) ? relative(process.cwd(), path) || '.' : path;
}
