import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { listEntries, resolveAllLinks, tryRealPath } from '../real-paths.ts';
import type { Grant } from './landlock.ts';

/** Landlock rules can only allow. To hide a path inside a readable folder, everything beside it is allowed instead. */
export class HiddenPaths {
  readonly #hidden: ReadonlySet<string>;
  readonly #foldersAbove = new Set<string>();
  readonly #grantsByPath = new Map<string, readonly Grant[]>();

  constructor(paths: readonly string[]) {
    // What cannot be reached needs no rule.
    this.#hidden = new Set(resolveAllLinks(paths).realPaths);
    for (const path of this.#hidden) {
      const folder = path.slice(0, path.lastIndexOf('/')) || '/';
      for (let above = folder; !this.#foldersAbove.has(above); above = dirname(above))
        this.#foldersAbove.add(above);
    }
  }

  hasAnyIn(folder: string): boolean {
    const path = tryRealPath(folder) ?? folder;
    return this.#foldersAbove.has(path) || this.#hidden.has(path);
  }

  /** The grants to read `readablePath`, less what is hidden in it. A file that is named itself is always readable. */
  grantsToRead(readablePath: string): readonly Grant[] {
    const path = tryRealPath(readablePath);
    if (path === null) return [];
    if (!this.#hidden.has(path) && !this.#foldersAbove.has(path)) return [{ path, right: 'read' }];
    if (!statSync(path).isDirectory()) return [{ path, right: 'read' }];

    const grants = this.#grantsByPath.get(path) ?? [{ path, right: 'list' }, ...this.#grantsAround(path)];
    this.#grantsByPath.set(path, grants);
    return grants;
  }

  #grantsAround(path: string): Grant[] {
    if (this.#hidden.has(path)) return [];
    if (!this.#foldersAbove.has(path)) return [{ path, right: 'read' }];

    // Links are skipped, since a rule on a link would open its target.
    const entries = listEntries(path).filter((entry) => !entry.isSymbolicLink());
    return entries.flatMap(({ name }) => this.#grantsAround(`${path === '/' ? '' : path}/${name}`));
  }
}
