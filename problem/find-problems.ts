import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { errorCode, UserError } from '../model/error.ts';
import { isFolder } from '../model/file-system.ts';
import { isWithin } from '../model/locations.ts';
import { CASE_FOLDER } from './case-files/find.ts';
import { FOREIGN_FOLDER } from './case-files/walk.ts';
import { holdsAnsweredCases } from './formats/loose/read.ts';
import { findReader, hasProblemYaml } from './formats/recognize.ts';

export interface FoundProblem {
  /** From the folder that was searched, with `/` between folders. Empty for that folder itself. */
  readonly relativePath: string;
  /** Absolute, with its links resolved. */
  readonly path: string;
  /** It is in no format, so it opens as loose cases. */
  readonly isLoose: boolean;
}

type Place = Omit<FoundProblem, 'isLoose'>;

/** Walks one tree. Each real folder is seen once, so links neither loop nor give a problem twice. */
class Search {
  readonly #seenPaths = new Set<string>();
  readonly #links: Place[] = [];

  constructor(readonly root: string) {}

  run(): FoundProblem[] {
    const found = this.#visit({ relativePath: '', path: this.root });
    // Links come last, so that a problem is known by its real place where it has one in the tree.
    for (const link of this.#links) found.push(...this.#visit(link));
    return found;
  }

  #visit(place: Place): FoundProblem[] {
    if (this.#seenPaths.has(place.path)) return [];
    this.#seenPaths.add(place.path);

    try {
      return this.#inspect(place);
    } catch (error) {
      if (errorCode(error) === undefined && !(error instanceof UserError)) throw error;
      // A folder that cannot be read may be a problem. Opening it will name the cause.
      return [{ ...place, isLoose: false }];
    }
  }

  #inspect(place: Place): FoundProblem[] {
    const { relativePath, path } = place;
    if (findReader(path) !== undefined) return [{ ...place, isLoose: false }];

    const entries = readdirSync(path, { withFileTypes: true })
      .filter(({ name }) => !FOREIGN_FOLDER.test(name))
      .sort((left, right) => (left.name < right.name ? -1 : 1));
    const below = entries.flatMap((entry): FoundProblem[] => {
      const child = {
        relativePath: relativePath === '' ? entry.name : `${relativePath}/${entry.name}`,
        path: join(path, entry.name),
      };
      if (entry.isSymbolicLink()) this.#noteLink(child);
      return entry.isDirectory() ? this.#visit(child) : [];
    });
    if (relativePath === '' || below.some(({ isLoose }) => !isLoose)) return below;

    // A package that has no data yet must be reported, not passed over.
    if (hasProblemYaml(new Set(entries.map(({ name }) => name.toLowerCase()))))
      return [{ ...place, isLoose: false }];
    // So must one whose judgekit.yaml is misnamed, or was not committed.
    if (below.length === 0 && existsSync(join(path, 'solutions', 'accepted')))
      return [{ ...place, isLoose: true }];

    const isLoose = !CASE_FOLDER.test(basename(path)) && holdsAnsweredCases(path);
    return isLoose ? [{ ...place, isLoose }] : below;
  }

  #noteLink({ relativePath, path }: Place): void {
    if (!existsSync(path) || !isFolder(path)) return;
    // The walk reaches a target inside the tree by its real path, and one above it would lead to everything.
    const target = realpathSync.native(path);
    if (!isWithin(target, this.root) && !isWithin(this.root, target))
      this.#links.push({ relativePath, path: target });
  }
}

/**
 * Lists the problems in and below `folder`, in every format, sorted by path. It opens none of them, and enters
 * neither a problem, a hidden folder nor one such as node_modules. A folder that is a package gives just itself.
 */
export function findProblems(folder: string): FoundProblem[] {
  return new Search(realpathSync.native(folder))
    .run()
    .sort((left, right) => (left.relativePath < right.relativePath ? -1 : 1));
}
