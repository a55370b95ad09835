import { createReadStream, createWriteStream, readSync, writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import type { ZipFile } from 'yauzl';
import { MEBIBYTE } from '../../model/limits.ts';
import type { ZipEntry } from './entries.ts';

/** Entries up to this size are unpacked in memory, because setting up a stream for each small case is slow. */
const LARGEST_BUFFERED_BYTES = 4 * MEBIBYTE;

export interface OpenZip {
  readonly path: string;
  readonly descriptor: number;
  readonly archive: ZipFile;
}

async function readDataOffset({ archive }: OpenZip, { record }: ZipEntry): Promise<number> {
  return (await archive.readLocalFileHeaderPromise(record, { minimal: true })).fileDataStart;
}

function checkContent({ name, record }: ZipEntry, sizeBytes: number, checksum: number): void {
  if (sizeBytes !== record.uncompressedSize || checksum !== record.crc32) {
    throw new Error(`${name} does not match its checksum`);
  }
}

export function isSmall({ record }: ZipEntry): boolean {
  return Math.max(record.compressedSize, record.uncompressedSize) <= LARGEST_BUFFERED_BYTES;
}

export async function readSmallEntry(zip: OpenZip, entry: ZipEntry): Promise<Buffer> {
  const { record } = entry;
  const packed = Buffer.allocUnsafe(record.compressedSize);
  readSync(zip.descriptor, packed, 0, packed.length, await readDataOffset(zip, entry));
  const roomBytes = record.uncompressedSize + 64;
  const bytes =
    record.isCompressed() && packed.length > 0
      ? inflateRawSync(packed, { maxOutputLength: roomBytes, chunkSize: roomBytes })
      : packed;
  checkContent(entry, bytes.length, crc32(bytes));

  return bytes;
}

/** Never writes more than the entry declares, and never over another file. */
export async function extractFile(zip: OpenZip, entry: ZipEntry, path: string): Promise<void> {
  const mode = entry.kind === 'executable' ? 0o755 : 0o644;
  if (isSmall(entry)) return writeFileSync(path, await readSmallEntry(zip, entry), { flag: 'wx', mode });

  const { record } = entry;
  const start = await readDataOffset(zip, entry);
  const packed = createReadStream(zip.path, { start, end: start + record.compressedSize - 1 });

  async function* checked(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let [sizeBytes, checksum] = [0, 0];
    for await (const chunk of chunks) {
      sizeBytes += chunk.length;
      if (sizeBytes > record.uncompressedSize) break;
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    checkContent(entry, sizeBytes, checksum);
  }

  const file = createWriteStream(path, { flags: 'wx', mode });
  if (record.isCompressed()) await pipeline(packed, createInflateRaw({ chunkSize: MEBIBYTE }), checked, file);
  else await pipeline(packed, checked, file);
}
