import { UserError } from '../../../../model/error.ts';
import type { StaleFile } from '../../../../model/problem.ts';
import { formatCount } from '../../../../model/units.ts';
import type { PackageFolder } from '../../../package/folder.ts';
import { readData } from '../data.ts';
import type { Metadata } from '../metadata.ts';
import { isFullyGenerated } from '../ungenerated.ts';
import type { ListedFolder } from './listing.ts';
import { readListing } from './read.ts';
import { listStaleFiles } from './stale.ts';

export interface Generators {
  /** Left out where the stored cases are judged as they lie. */
  readonly listed?: ListedFolder;
  readonly staleFiles: readonly StaleFile[];
  readonly secretPaths: readonly string[];
  readonly notices: readonly string[];
}

/** Folders that BAPCtools makes for its own commands. */
const UNUSED_FOLDERS = ['testing_tool_test', 'fuzz'];

function followListing(files: PackageFolder, metadata: Metadata, path: string): Generators {
  const { root, secretPaths, unusedKeys } = readListing(files, metadata, path);
  const unused = [...unusedKeys, ...UNUSED_FOLDERS.filter((name) => root.folders.delete(name))];
  const staleFiles = listStaleFiles(files, root);

  const notices = [
    unused.length > 0 && `Not used in generators.yaml: ${unused.join(', ')}.`,
    staleFiles.length > 0 &&
      `generators.yaml disagrees with ${formatCount(staleFiles.length, 'file')} in data/. ${staleFiles[0]?.cause}`,
  ].filter((notice) => notice !== false);
  return { listed: root, staleFiles, secretPaths, notices };
}

/** A generators.yaml that cannot be followed is refused, unless its cases have all been generated already. */
export function openGenerators(files: PackageFolder, metadata: Metadata, path: string): Generators {
  try {
    return followListing(files, metadata, path);
  } catch (error) {
    if (!(error instanceof UserError) || !isFullyGenerated(path, readData(files, metadata).root)) throw error;

    const [reason, ...advice] = error.message.split('\n');
    const cause = `The stored cases are judged as they lie, and not compared with generators.yaml. ${reason}`;
    const staleFiles = [{ path, cause, change: advice.join('\n'), isUnchecked: true } as const];
    return { staleFiles, secretPaths: [], notices: [cause] };
  }
}
