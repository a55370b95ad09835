import { mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';

/** A chunk's text is kept beside its bytecode, so that a start opens one file in place of a hundred. */
export interface CompiledChunk {
  readonly source: Buffer;
  readonly bytecode: Buffer;
}

/** Where a chunk lies after the index. Its text comes first. */
type Place = readonly [offsetBytes: number, sourceBytes: number, sizeBytes: number, checksum: number];

/** The file starts with the length of its index and the index's checksum. */
const HEADER_BYTES = 8;
const CHECKSUM_OFFSET = 4;
const MOST_INDEX_BYTES = 1024 * 1024;

/**
 * The compiled chunks that earlier runs kept. V8 checks neither that bytecode is intact nor that it is of this
 * source, so every part has a checksum, which starts from the build's own. A part that fails it counts as missing.
 */
export class BytecodeFile {
  #places = new Map<string, Place>();
  #descriptor = -1;
  #chunksOffsetBytes = 0;

  constructor(
    private readonly path: string,
    private readonly buildChecksum: number,
  ) {
    try {
      // It stays open, so that another run may replace the file meanwhile.
      this.#descriptor = openSync(path, 'r');
      const header = this.#readBytes(0, HEADER_BYTES);
      const index = this.#readBytes(HEADER_BYTES, Math.min(header.readUInt32LE(), MOST_INDEX_BYTES));
      if (crc32(index, buildChecksum) !== header.readUInt32LE(CHECKSUM_OFFSET)) return;

      this.#chunksOffsetBytes = HEADER_BYTES + index.length;
      this.#places = new Map(JSON.parse(index.toString()));
    } catch {
      // There is none yet.
    }
  }

  #readBytes(offsetBytes: number, sizeBytes: number): Buffer {
    const bytes = Buffer.allocUnsafeSlow(sizeBytes);
    return bytes.subarray(0, readSync(this.#descriptor, bytes, 0, sizeBytes, offsetBytes));
  }

  find(name: string): CompiledChunk | undefined {
    const place = this.#places.get(name);
    if (place === undefined) return undefined;

    const [offsetBytes, sourceBytes, sizeBytes, checksum] = place;
    try {
      const bytes = this.#readBytes(this.#chunksOffsetBytes + offsetBytes, sizeBytes);
      if (crc32(bytes, this.buildChecksum) !== checksum) return undefined;
      return { source: bytes.subarray(0, sourceBytes), bytecode: bytes.subarray(sourceBytes) };
    } catch {
      // On NFS, an open file can no longer be read once another machine has replaced it.
      return undefined;
    }
  }

  /** Drops all that is stored, as when V8 has refused it. */
  forget(): void {
    this.#places.clear();
  }

  /** Replaces the file with one that holds these chunks too. */
  add(added: ReadonlyMap<string, CompiledChunk>): void {
    const places = new Map<string, Place>();
    const bodies: Buffer[] = [];
    let offsetBytes = 0;
    for (const name of new Set([...this.#places.keys(), ...added.keys()])) {
      const chunk = added.get(name) ?? this.find(name);
      if (chunk === undefined) continue;

      const body = Buffer.concat([chunk.source, chunk.bytecode]);
      places.set(name, [offsetBytes, chunk.source.length, body.length, crc32(body, this.buildChecksum)]);
      bodies.push(body);
      offsetBytes += body.length;
    }

    const index = Buffer.from(JSON.stringify([...places]));
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32LE(index.length);
    header.writeUInt32LE(crc32(index, this.buildChecksum), CHECKSUM_OFFSET);
    replaceFile(this.path, Buffer.concat([header, index, ...bodies]));
  }
}

function replaceFile(path: string, bytes: Buffer): void {
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    try {
      writeFileSync(draft, bytes);
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // With a full or read-only cache, the next start is merely slower.
  }
}
