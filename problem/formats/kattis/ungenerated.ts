import * as z from 'zod/mini';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import type { PackageFolder } from '../../package/folder.ts';
import { isMap, readSettings } from '../../yaml/settings.ts';
import { CASE_FOLDERS, casesIn, type DataFolder, foldersIn } from './data.ts';

function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

/** `count` is a number, a list, or a range such as `1..=5`. */
function repeatsOf(count: unknown): number {
  if (Array.isArray(count)) return count.length;
  const [, first, last] = /^\s*(-?\d+)\s*\.\.=\s*(-?\d+)\s*$/.exec(String(count)) ?? [];
  return (last === undefined ? Number(count) : Number(last) - Number(first) + 1) || 1;
}

/** The least number of inputs that an entry of generators.yaml stands for: a case, or a folder with `data`. */
function countListed(entry: unknown): number {
  if (!isMap(entry)) return entry === null ? 0 : 1;
  if ('data' in entry) return sum([entry.data].flat().filter(isMap).flatMap(Object.values).map(countListed));
  return ['generate', 'copy', 'in'].some((key) => key in entry) ? repeatsOf(entry.count) : 0;
}

/** BAPCtools keeps only recipes in a repository. Judging on the few cases that are there would pass wrong solutions. */
export function refuseUngenerated(files: PackageFolder, root: DataFolder): void {
  const path = files.find('generators/generators.yaml');
  if (path === null) return;
  const file = readSettings(path, z.unknown());
  const data = isMap(file) && isMap(file.data) ? file.data : {};
  for (const name of CASE_FOLDERS) {
    const folder = foldersIn(root).find((candidate) => candidate.name === name);
    const [listed, present] = [
      countListed(data[name] ?? null),
      folder === undefined ? 0 : casesIn(folder).length,
    ];
    if (present < listed) {
      throw new UserError(
        `${displayPath(path)} lists ${listed} for data/${name}, which holds ${present} of those cases.`,
        'Run "bt generate" in the package first.',
      );
    }
  }
}
