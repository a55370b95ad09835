import { lstatSync, mkdirSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { hashContent, hashParts } from '../../cache/hash.ts';
import type { Cache } from '../../cache/store.ts';
import { type Content, createFile } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';

const KIND = 'written';

function shortHash(content: Content): string {
  return hashContent(content).slice(0, 20);
}

/**
 * A folder in which only files that an earlier `gen` wrote, and nobody has changed, are replaced.
 * The record is in the cache, so the folder holds cases alone; losing it only makes `gen` refuse more.
 */
export class OutputFolder {
  private readonly folder: string;
  private readonly hashes: Map<string, string>;
  /** In lower case, as some file systems ignore it. */
  private readonly presentNames: ReadonlySet<string>;

  constructor(
    folder: string,
    private readonly cache: Cache,
  ) {
    mkdirSync(folder, { recursive: true });
    this.folder = realpathSync.native(folder);
    this.presentNames = new Set(readdirSync(folder).map((name) => name.toLowerCase()));
    const recorded = cache.readNote<[string, string][]>(KIND, hashParts(this.folder)) ?? [];
    this.hashes = new Map(recorded.filter(([name]) => this.holds(name)));
  }

  holds(name: string): boolean {
    return this.presentNames.has(name.toLowerCase());
  }

  /** Throws if writing this would lose someone's file. */
  vet(name: string, content: Content): 'absent' | 'same' | 'ours' {
    const path = join(this.folder, name);
    const status = this.holds(name) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
    if (status === undefined) return 'absent';
    const hash = status.isFile() ? shortHash({ kind: 'file', path }) : null;
    if (hash === shortHash(content)) return 'same';
    if (hash === this.hashes.get(name)) return 'ours';
    throw new UserError(
      `${displayPath(path)} is in the way: gen did not write it, or it has been changed since.`,
      'Choose another --out folder, or move the file.',
    );
  }

  write(name: string, content: Content): void {
    const state = this.vet(name, content);
    if (state === 'same') return;
    const path = join(this.folder, name);
    if (state === 'ours') rmSync(path);
    createFile(content, path);
    this.hashes.set(name, shortHash(content));
  }

  saveRecord(): void {
    this.cache.writeNote(KIND, hashParts(this.folder), [...this.hashes]);
  }
}
