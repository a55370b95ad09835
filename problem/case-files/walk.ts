import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder } from '../../model/file-system.ts';

export interface FileTree {
  /** Relative, with `/` between folders. */
  readonly paths: readonly string[];
  /** The files among `paths` that are links. */
  readonly linkPaths: readonly string[];
}

export const FOREIGN_FOLDER = /^(\.|(node_modules|__MACOSX|__pycache__|venv|site-packages)$)/;

/**
 * Lists the files in and below `root`. `enters` chooses which of its own subfolders to search. Links are
 * followed, except into a loop. Node's recursive `readdir` cannot skip a folder, and glob is slow to load.
 */
export function walkFiles(root: string, enters: (name: string) => boolean = () => true): FileTree {
  const paths: string[] = [];
  const linkPaths: string[] = [];
  const visit = (prefix: string, realAncestors: readonly string[]): void => {
    const folder = join(root, prefix);
    const realFolder = realpathSync.native(folder);
    if (realAncestors.includes(realFolder)) return;

    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (entry.isSymbolicLink() ? isFolder(join(folder, entry.name)) : entry.isDirectory()) {
        const isWanted = !FOREIGN_FOLDER.test(entry.name) && (prefix !== '' || enters(entry.name));
        if (isWanted) visit(`${path}/`, [...realAncestors, realFolder]);
      } else if (entry.isFile() || entry.isSymbolicLink()) {
        paths.push(path);
        if (entry.isSymbolicLink()) linkPaths.push(path);
      }
    }
  };

  visit('', []);
  return { paths, linkPaths };
}
