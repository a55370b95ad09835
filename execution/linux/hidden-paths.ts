import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Grant } from './landlock.ts';

function tryRealPath(path: string): string | null {
  try {
    return realpathSync.native(path);
  } catch {
    // What cannot be reached needs no rule.
    return null;
  }
}

function tryListFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

// With this many hidden names in one folder, listing the folder costs less than resolving each name.
const NAMES_WORTH_A_LISTING = 32;

/** Landlock rules can only allow. To hide a path inside a readable folder, everything beside it is allowed instead. */
export class HiddenPaths {
  readonly #hidden = new Set<string>();
  readonly #foldersAbove = new Set<string>();
  readonly #grantsByPath = new Map<string, readonly Grant[]>();

  constructor(paths: readonly string[]) {
    const namesByFolder = new Map<string, string[]>();
    for (const path of paths) {
      const absolute = path.startsWith('/') && !path.endsWith('/') ? path : resolve(path);
      const cut = absolute.lastIndexOf('/') + 1;
      const folder = absolute.slice(0, cut);
      const names = namesByFolder.get(folder) ?? [];
      names.push(absolute.slice(cut));
      namesByFolder.set(folder, names);
    }

    for (const [folder, names] of namesByFolder) this.#hideIn(folder, names);
  }

  #hideIn(folder: string, names: readonly string[]): void {
    const realFolder = names.length >= NAMES_WORTH_A_LISTING ? tryRealPath(folder) : null;
    const entries = realFolder === null ? [] : tryListFolder(realFolder);
    const plainNames = new Set(entries.filter((entry) => !entry.isSymbolicLink()).map(({ name }) => name));
    if (realFolder !== null) this.#markAbove(realFolder);

    for (const name of names) {
      if (plainNames.has(name)) {
        this.#hidden.add(`${realFolder === '/' ? '' : realFolder}/${name}`);
        continue;
      }

      const path = tryRealPath(folder + name);
      if (path === null) continue;
      this.#hidden.add(path);
      this.#markAbove(dirname(path));
    }
  }

  #markAbove(folder: string): void {
    for (let above = folder; !this.#foldersAbove.has(above); above = dirname(above))
      this.#foldersAbove.add(above);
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
    const entries = tryListFolder(path).filter((entry) => !entry.isSymbolicLink());
    return entries.flatMap(({ name }) => this.#grantsAround(`${path === '/' ? '' : path}/${name}`));
  }
}
