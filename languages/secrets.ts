import { foldersUpFrom } from '../cache/stamps.ts';
import { resolveAllLinks } from '../execution/real-paths.ts';
import { cacheFolder } from '../model/locations.ts';
import { resolveLinks } from './paths.ts';

/** A path that leads nowhere counts too, as a file may be written there later. */
function collectRealPaths(paths: readonly string[]): Set<string> {
  const { realPaths, missingPaths } = resolveAllLinks(paths);
  return new Set([...realPaths, ...missingPaths]);
}

/** What is kept from a program: the problem's secrets and judgekit's own folders, less what the user allows. */
export class Secrets {
  #hidden?: ReadonlySet<string>;
  #allowed?: ReadonlySet<string>;

  constructor(
    private readonly hiddenPaths: readonly string[],
    private readonly readablePaths: readonly string[],
    private readonly workFolder: string,
  ) {}

  /** The nearest hidden path at or above a real path; null if there is none, or an allowed one is as near. */
  findCover(realPath: string): string | null {
    this.#hidden ??= collectRealPaths([...this.hiddenPaths, this.workFolder, cacheFolder()]);
    this.#allowed ??= collectRealPaths(this.readablePaths);
    for (const path of foldersUpFrom(realPath)) {
      if (this.#allowed.has(path)) return null;
      if (this.#hidden.has(path)) return path;
    }
    return null;
  }

  /** Those of `folders` that can be granted whole: a grant at or inside a hidden path would lay it open. */
  dropHidden(folders: readonly string[]): string[] {
    return folders.map(resolveLinks).filter((folder): boolean => this.findCover(folder) === null);
  }
}
