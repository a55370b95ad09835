import { fstatSync, readSync } from 'node:fs';
import { posix } from 'node:path';
import yauzl from 'yauzl';
import { UserError } from '../../model/error.ts';
import { formatCount, formatSize } from '../../model/units.ts';

const ZIP_ENTRY_LIMIT = 250_000;
const ZIP_UNPACKED_LIMIT_BYTES = 4 * 1024 ** 3;

/** The zip codes for Unix and macOS, whose archivers write UTF-8 names without setting the flag for it. */
const UNIX_HOSTS = new Set([3, 19]);
const UTF8_NAME_FLAG = 0x800;
const FILE_TYPE_MASK = 0o170000;
const LINK_TYPE = 0o120000;
const ARCHIVER_LITTER = /(^|\/)(__MACOSX|\.DS_Store|\._[^/]*)(\/|$)/;
const UNPACK_IT = 'Unpack it yourself and name the folder.';

export interface ZipEntry {
  /** Relative, with `/` between folders and no `..`. */
  readonly name: string;
  readonly kind: 'folder' | 'link' | 'file' | 'executable';
  readonly record: yauzl.Entry;
}

/**
 * Reads synchronously, because going through the thread pool for each small record takes several times as
 * long.
 */
class DescriptorReader extends yauzl.RandomAccessReader {
  readonly #descriptor: number;

  constructor(descriptor: number) {
    super();
    this.#descriptor = descriptor;
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    callback: (error: Error | null, readBytes?: number) => void,
  ): void {
    const readBytes = readSync(this.#descriptor, buffer, offset, length, position);
    queueMicrotask(() => callback(null, readBytes));
  }
}

export function openArchive(descriptor: number): Promise<yauzl.ZipFile> {
  return yauzl.fromRandomAccessReaderPromise(new DescriptorReader(descriptor), fstatSync(descriptor).size, {
    autoClose: false,
    decodeStrings: false,
  });
}

function classifyEntry(record: yauzl.Entry, name: string): ZipEntry['kind'] {
  const mode = record.externalFileAttributes >>> 16;
  if (name.endsWith('/')) return 'folder';
  if ((mode & FILE_TYPE_MASK) === LINK_TYPE) return 'link';
  return mode & 0o100 ? 'executable' : 'file';
}

function decodeName(record: yauzl.Entry): string {
  const flags =
    record.generalPurposeBitFlag | (UNIX_HOSTS.has(record.versionMadeBy >> 8) ? UTF8_NAME_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, record.fileNameRaw, record.extraFields, false);
}

/** Lists the entries to unpack. An unsafe or oversized archive is refused here, before anything is written. */
export async function listZipEntries(archive: yauzl.ZipFile, shownPath: string): Promise<ZipEntry[]> {
  if (archive.entryCount > ZIP_ENTRY_LIMIT) {
    throw new UserError(`${shownPath} holds more than ${formatCount(ZIP_ENTRY_LIMIT, 'file')}.`, UNPACK_IT);
  }

  const entries: ZipEntry[] = [];
  let unpackedBytes = 0;
  for await (const record of archive.eachEntry()) {
    const name = decodeName(record);
    if (yauzl.validateFileName(name) !== null || name.includes('\0')) {
      throw new UserError(
        `${shownPath}: the entry ${JSON.stringify(name)} leads outside the archive.`,
        'Pack it again with relative paths.',
      );
    }
    if (ARCHIVER_LITTER.test(name)) continue;

    if (!record.canDecodeFileData()) {
      const cause = record.isEncrypted() ? 'is encrypted' : 'is compressed by a method other than deflate';
      throw new UserError(`${shownPath}: ${name} ${cause}.`, UNPACK_IT);
    }

    unpackedBytes += record.uncompressedSize;
    if (unpackedBytes > ZIP_UNPACKED_LIMIT_BYTES) {
      throw new UserError(
        `${shownPath} unpacks to more than ${formatSize(ZIP_UNPACKED_LIMIT_BYTES)}.`,
        UNPACK_IT,
      );
    }

    entries.push({ name: posix.normalize(name), kind: classifyEntry(record, name), record });
  }

  return entries;
}
