import type { Dirent } from 'node:fs';
import { sep } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import { listEntries } from '../execution/real-paths.ts';
import { resolveLinks } from './paths.ts';

const MOST_ENTRIES = 20_000;

/** Made by tools and editors, and never part of a program. */
export function isClutter(name: string): boolean {
  return name.startsWith('.') || name.endsWith('~') || name === '__pycache__' || name === '__MACOSX';
}

/** Whether a path within a program's folder is one that a package manager or a build tool fills with code. */
export function isInstalled(relativePath: string): boolean {
  return /(^|[\\/])(node_modules|venv|target)[\\/]/.test(relativePath);
}

/**
 * Visits the nearest folders first; `visit` returns the subfolders to enter. False if it stopped at a bound.
 * Every run walks, and loading glob would take longer than the walk does.
 */
export function walkFolders(
  root: string,
  mostFolders: number,
  visit: (folder: string, entries: Dirent[]) => readonly string[],
): boolean {
  const folders = [root];
  let entryCount = 0;
  for (const [index, folder] of folders.entries()) {
    if (index >= mostFolders || entryCount > MOST_ENTRIES) return false;
    const entries = listEntries(folder);
    entryCount += entries.length;
    for (const subfolder of visit(folder, entries)) folders.push(subfolder);
  }
  return entryCount <= MOST_ENTRIES;
}

/** The files at or below `root`, sorted. Links are followed, but not in a circle. */
export function listFilesBelow(
  root: string,
  skips: (name: string, path: string) => boolean = isClutter,
): { paths: string[]; isComplete: boolean } {
  if (tryStat(root)?.isFile()) return { paths: [root], isComplete: true };

  const paths: string[] = [];
  const linkTargets = new Set([resolveLinks(root)]);
  const isComplete = walkFolders(root, 1000, (folder, entries): string[] => {
    const subfolders: string[] = [];
    for (const entry of entries) {
      const path = folder + sep + entry.name;
      if (skips(entry.name, path)) continue;
      const kind = entry.isSymbolicLink() ? tryStat(path) : entry;
      if (kind?.isFile()) paths.push(path);
      if (!kind?.isDirectory() || (kind !== entry && linkTargets.has(resolveLinks(path)))) continue;
      if (kind !== entry) linkTargets.add(resolveLinks(path));
      subfolders.push(path);
    }
    return subfolders;
  });
  return { paths: paths.sort(), isComplete };
}
