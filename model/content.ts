import {
  closeSync,
  copyFileSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';

/** An input, answer or output. Large ones stay in files, so that memory does not grow with them. */
export type Content =
  | { readonly kind: 'bytes'; readonly bytes: Uint8Array }
  /** `hash` is what `hashContent` gives, where that is known without reading the file. */
  | { readonly kind: 'file'; readonly path: string; readonly hash?: string };

const CHUNK_BYTES = 256 * 1024;
const LARGEST_HELD_BYTES = 64 * 1024;

/** With the C library's header of 16 bytes, half a page. */
const READ_OFFSET_BYTES = 2048 - 16;

/**
 * A buffer to read a file into. A large allocation starts just after a page's edge, and AMD processors copy from a
 * page to such an address up to eight times slower. So the buffer starts further in.
 */
export function allocateReadBuffer(sizeBytes: number): Buffer<ArrayBuffer> {
  return Buffer.allocUnsafe(READ_OFFSET_BYTES + sizeBytes).subarray(READ_OFFSET_BYTES);
}

export function textContent(text: string): Content {
  return { kind: 'bytes', bytes: Buffer.from(text) };
}

export function contentSizeBytes(content: Content): number {
  return content.kind === 'bytes' ? content.bytes.length : statSync(content.path).size;
}

/** A read that fails, as that of a folder does, leaves the path out of its error. */
function addPath(error: unknown, path: string): unknown {
  return Object.assign(error as Error, { path });
}

export function readContent(content: Content): Uint8Array {
  if (content.kind === 'bytes') return content.bytes;

  try {
    return readFileSync(content.path);
  } catch (error) {
    throw addPath(error, content.path);
  }
}

/** The whole content as text, less a leading BOM. */
export function readContentText(content: Content): string {
  return new TextDecoder().decode(readContent(content));
}

let headBuffer = Buffer.alloc(0);

/** At most `limitBytes` from the start. */
export function readContentHead(content: Content, limitBytes: number): Uint8Array {
  if (content.kind === 'bytes') return content.bytes.subarray(0, limitBytes);

  const descriptor = openSync(content.path, 'r');
  try {
    // Most files are far shorter than the limit, so one buffer is reused and only the bytes read are copied.
    if (headBuffer.length < limitBytes) headBuffer = allocateReadBuffer(limitBytes);
    return Buffer.from(headBuffer.subarray(0, readSync(descriptor, headBuffer, 0, limitBytes, 0)));
  } catch (error) {
    throw addPath(error, content.path);
  } finally {
    closeSync(descriptor);
  }
}

/** At most `limitBytes` from the start, as text and less a leading BOM. */
export function readHeadText(content: Content, limitBytes: number): string {
  return new TextDecoder().decode(readContentHead(content, limitBytes));
}

/** A small file's bytes, read at less cost than asking for its size. Any other content is given back. */
export function holdIfSmall(content: Content): Content {
  if (content.kind === 'bytes') return content;

  const bytes = readContentHead(content, LARGEST_HELD_BYTES + 1);
  return bytes.length <= LARGEST_HELD_BYTES ? { kind: 'bytes', bytes } : content;
}

/** The buffer of the last reading that has ended. A new one for each file costs more than reading into it. */
let spareChunk: Buffer | null = null;

/** The content in pieces. Each piece is valid only until the next is asked for. */
export function* contentChunks(content: Content): Generator<Uint8Array> {
  if (content.kind === 'bytes') {
    yield content.bytes;
    return;
  }

  const descriptor = openSync(content.path, 'r');
  const chunk = spareChunk ?? allocateReadBuffer(CHUNK_BYTES);
  spareChunk = null;
  try {
    for (let length = readSync(descriptor, chunk); length > 0; length = readSync(descriptor, chunk)) {
      yield chunk.subarray(0, length);
    }
  } catch (error) {
    throw addPath(error, content.path);
  } finally {
    spareChunk = chunk;
    closeSync(descriptor);
  }
}

/** For a program's output, which is gone once its slot runs that program again. */
export function keepInMemory(content: Content): Content {
  return { kind: 'bytes', bytes: readContent(content) };
}

export function writeContent(content: Content, path: string): void {
  if (content.kind === 'bytes') writeFileSync(path, content.bytes);
  else copyFileSync(content.path, path);
}

/** Writes a new file. It fails with EEXIST where anything is in the way, and never leaves half a file. */
export function createFile(content: Content, path: string): void {
  const descriptor = openSync(path, 'wx');
  try {
    for (const chunk of contentChunks(content)) writeFileSync(descriptor, chunk);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

export function countNewlines(bytes: Uint8Array, end: number): number {
  let count = 0;
  for (let index = 0; index < end; index += 1) if (bytes[index] === 0x0a) count += 1;
  return count;
}
