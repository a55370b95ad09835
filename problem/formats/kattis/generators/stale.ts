import { isDeepStrictEqual } from 'node:util';
import { readContent } from '../../../../model/content.ts';
import { displayPath } from '../../../../model/locations.ts';
import type { StaleFile } from '../../../../model/problem.ts';
import { fileContent, type PackageFolder } from '../../../package/folder.ts';
import { parseYaml } from '../../../yaml/parse.ts';
import type { ListedConfig, ListedFolder } from './listing.ts';

const CHANGE = 'Run "bt generate". If this file is the right one, say so in generators.yaml first.';
const FOLDER_CONFIG = /^(test_group|testdata)\.yaml$/;
const UNLISTED = 'is used, but generators.yaml does not list it, so "bt generate" would remove it';
const DIFFERENT = 'differs from what generators.yaml states, which is used in its place';

/** Their meaning is compared, since BAPCtools lays out what it writes in its own way. */
function compareConfig(path: string, listed: ListedConfig | undefined): string | null {
  if (listed === undefined) return UNLISTED;
  const stated = parseYaml(listed.place, { text: listed.text, isForeign: true }).data;
  return isDeepStrictEqual(stated, parseYaml(path, { isForeign: true }).data) ? null : DIFFERENT;
}

/** Says how a stored file disagrees, or gives null. */
function compareFile(name: string, path: string, listed: ListedFolder | undefined): string | null {
  if (FOLDER_CONFIG.test(name)) return compareConfig(path, listed?.config);

  const [, stem = '', ending] = /^(.*)\.(in|out|yaml)$/.exec(name) ?? [];
  const rule = listed?.cases.get(stem);
  if (ending === 'in') return rule ? null : UNLISTED;
  // A generator may write a case's YAML file itself.
  if (ending === 'yaml' && rule?.config !== undefined) return compareConfig(path, rule.config);
  if (ending !== 'out' || rule?.output === undefined) return null;
  return Buffer.compare(readContent(rule.output), readContent(fileContent(path))) === 0 ? null : DIFFERENT;
}

function listBelow(files: PackageFolder, folder: string, listed: ListedFolder | undefined): StaleFile[] {
  return files.list(folder).flatMap(({ name, path, isFolder }): StaleFile[] => {
    if (isFolder) {
      const inner = listed?.folders.get(name);
      // A top folder that generators.yaml leaves out is kept by hand.
      const isSkipped = inner === undefined && (folder === 'data' || name.endsWith('.files'));
      return isSkipped ? [] : listBelow(files, path, inner);
    }

    const isKeptByHand = folder === 'data' && listed?.config === undefined;
    const fault = isKeptByHand ? null : compareFile(name, path, listed);
    return fault === null ? [] : [{ path, cause: `${displayPath(path)} ${fault}.`, change: CHANGE }];
  });
}

/** The files in data/ that disagree with generators.yaml, as far as that shows without running anything. */
export function listStaleFiles(files: PackageFolder, root: ListedFolder): StaleFile[] {
  return listBelow(files, 'data', root);
}
