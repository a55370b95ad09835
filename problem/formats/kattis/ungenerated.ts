import * as z from 'zod/mini';
import { sum } from '../../package/scores.ts';
import { isMap, readSettings } from '../../yaml/settings.ts';
import { CASE_FOLDERS, type DataFolder, listCases, listFolders } from './data.ts';

/** `count` is a number, a list, or a range such as `1..=5`. */
function countRepeats(count: unknown): number {
  if (Array.isArray(count)) return count.length;
  const [, first, last] = /^\s*(-?\d+)\s*\.\.=\s*(-?\d+)\s*$/.exec(String(count)) ?? [];
  return (last === undefined ? Number(count) : Number(last) - Number(first) + 1) || 1;
}

/**
 * Counts the fewest inputs that an entry of generators.yaml can make. An entry is a case, or a folder with
 * `data` or `include`.
 */
function countListed(entry: unknown): number {
  if (!isMap(entry)) return entry === null ? 0 : 1;
  if ('data' in entry || 'include' in entry) {
    const own = sum([entry.data].flat().filter(isMap).flatMap(Object.values).map(countListed));
    // What a folder includes is at least one case, since its entries may overlap.
    return own + (Array.isArray(entry.include) && entry.include.length > 0 ? 1 : 0);
  }
  return ['generate', 'copy', 'in'].some((key) => key in entry) ? countRepeats(entry.count) : 0;
}

/**
 * For a generators.yaml that we cannot follow: whether data/ holds as many cases as it lists. Judging on the few
 * that a repository stores would pass wrong solutions.
 */
export function isFullyGenerated(path: string, root: DataFolder): boolean {
  const file = readSettings(path, z.unknown());
  const data = isMap(file) && isMap(file.data) ? file.data : {};
  return CASE_FOLDERS.every((name) => {
    const folder = listFolders(root).find((candidate) => candidate.name === name);
    return (folder === undefined ? 0 : listCases(folder).length) >= countListed(data[name] ?? null);
  });
}
