import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Content, contentSizeBytes, readContent, writeContent } from '../model/content.ts';
import { hashContent, hashParts } from './hash.ts';
import type { Cache } from './store.ts';

/** Where a text is kept: neighbouring cases share a pack, so that small ones do not each need a file. */
export interface Address {
  readonly pack: string;
  readonly name: string;
  /** With `pack`, it holds all that the text depends on. */
  readonly key: string;
}

/** The bytes as latin1, or null for a text that has a cache entry of its own. */
type Item = readonly [key: string, bytes: string | null];

interface Pack {
  readonly items: Map<string, Item>;
  isChanged: boolean;
}

const KIND = 'cases';
const FILE_NAME = 'text';
const LARGEST_PACKED_BYTES = 32 * 1024;
const MOST_OPEN_PACKS = 32;

/** Remembers generated inputs and answers, within a run and between runs. */
export class TextStore {
  private readonly packs = new Map<string, Pack>();
  private readonly making = new Map<string, Promise<Content>>();

  constructor(private readonly cache: Cache) {}

  /** What `make` gives need only last until it is returned; what this gives lasts for the run. */
  async remember(address: Address, make: () => Promise<Content>): Promise<Content> {
    const id = `${address.pack} ${address.key} ${address.name}`;
    const known = this.find(address) ?? this.making.get(id);
    if (known !== undefined) return known;
    const made = make().then((content) => this.keep(address, content));
    this.making.set(id, made);
    try {
      return await made;
    } finally {
      this.making.delete(id);
    }
  }

  /** Saves and forgets the packs that were opened first, until `openCount` are left. */
  async release(openCount = 0): Promise<void> {
    for (const [key, pack] of this.packs) {
      if (this.packs.size <= openCount) return;
      this.packs.delete(key);
      if (pack.isChanged) await this.save(key, pack);
    }
  }

  private find({ pack, name, key }: Address): Content | undefined {
    const [foundKey, bytes] = this.open(pack).items.get(name) ?? [];
    if (foundKey !== key) return undefined;
    if (typeof bytes === 'string') return { kind: 'bytes', bytes: Buffer.from(bytes, 'latin1') };
    const folder = this.cache.find(KIND, hashParts(pack, key));
    return folder === null ? undefined : { kind: 'file', path: join(folder, FILE_NAME) };
  }

  private async keep(address: Address, content: Content): Promise<Content> {
    const bytes =
      contentSizeBytes(content) <= LARGEST_PACKED_BYTES ? Buffer.from(readContent(content)) : null;
    const kept: Content = bytes === null ? await this.keepAsFile(address, content) : { kind: 'bytes', bytes };
    const pack = this.open(address.pack);
    pack.items.set(address.name, [address.key, bytes?.toString('latin1') ?? null]);
    pack.isChanged = true;
    await this.release(MOST_OPEN_PACKS);
    return kept;
  }

  /** An input's hash is needed for its answer's key and by `gen`. Taking it now saves reading the file back. */
  private async keepAsFile({ pack, key }: Address, content: Content): Promise<Content> {
    const path = await this.store(hashParts(pack, key), content);
    return content.kind === 'bytes'
      ? { kind: 'file', path, hash: hashContent(content) }
      : { kind: 'file', path };
  }

  private async store(key: string, content: Content): Promise<string> {
    const folder = await this.cache.store(
      KIND,
      key,
      async (empty): Promise<void> => writeContent(content, join(empty, FILE_NAME)),
    );
    return join(folder, FILE_NAME);
  }

  private open(key: string): Pack {
    const opened = this.packs.get(key);
    if (opened !== undefined) return opened;
    // An entry never changes, so a note points at the pack's latest contents.
    const entryKey = this.cache.readNote<string>(KIND, hashParts(key));
    const folder = entryKey === null ? null : this.cache.find(KIND, entryKey);
    const items = folder === null ? [] : JSON.parse(readFileSync(join(folder, FILE_NAME), 'utf8'));
    for (const [oldKey, { isChanged }] of this.packs) {
      if (this.packs.size > MOST_OPEN_PACKS && !isChanged) this.packs.delete(oldKey);
    }
    const pack: Pack = { items: new Map(items), isChanged: false };
    this.packs.set(key, pack);
    return pack;
  }

  private async save(key: string, { items }: Pack): Promise<void> {
    const bytes = Buffer.from(JSON.stringify([...items]));
    const entryKey = hashParts(bytes);
    await this.store(entryKey, { kind: 'bytes', bytes });
    this.cache.writeNote(KIND, hashParts(key), entryKey);
  }
}
