import {
  closeSync,
  createReadStream,
  fstatSync,
  mkdtempSync,
  openSync,
  readSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { allocateReadBuffer, type Content } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { formatSize } from '../../model/units.ts';
import { lowerCaseInPlace, NEWLINE } from './bytes.ts';
import type { Steps } from './steps.ts';

/** Bytes that can be read at any offset, any number of times, so the engine needs few of them in memory. */
export type Source =
  | { readonly kind: 'bytes'; readonly sizeBytes: number; readonly bytes: Uint8Array }
  | { readonly kind: 'file'; readonly sizeBytes: number; readonly descriptor: number; readonly name: string }
  /** Another source, with LF in place of each CR. */
  | { readonly kind: 'cr-as-lf'; readonly sizeBytes: number; readonly original: Source };

/** The bytes of a source from `start` up to, but not including, `end`. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

const CR = 0x0d;
export const CHUNK_BYTES = 128 * 1024;
const STREAM_MEMORY_BYTES = 4 * MEBIBYTE;
const STREAM_LIMIT_BYTES = 4096 * MEBIBYTE;

export function wrapBytes(bytes: Uint8Array): Source {
  return { kind: 'bytes', sizeBytes: bytes.length, bytes };
}

/** Opens content for comparing. A small file is read whole. Only a pipe or a device gives a promise. */
export function openSource(content: Content): Source | Promise<Source> {
  if (content.kind === 'bytes') return wrapBytes(content.bytes);

  const { path } = content;
  const descriptor = openSync(path, 'r');
  const stats = fstatSync(descriptor);
  if (!stats.isFile() && !stats.isDirectory()) return spool(createReadStream(path, { fd: descriptor }), path);

  const file: Source = { kind: 'file', sizeBytes: stats.size, descriptor, name: path };
  if (stats.isFile() && stats.size > CHUNK_BYTES) return file;
  try {
    if (stats.isDirectory()) throw new UserError(`${path}: this is a folder.`, 'Name a file.');
    return wrapBytes(readSpan(spanWhole(file)));
  } finally {
    closeSync(descriptor);
  }
}

export function closeSource(source: Source): void {
  if (source.kind === 'file') closeSync(source.descriptor);
}

/** Keeps a stream in memory while it is small, and then in a temporary file. */
export async function spool(stream: AsyncIterable<Uint8Array>, name: string): Promise<Source> {
  const held: Uint8Array[] = [];
  let descriptor: number | null = null;
  let sizeBytes = 0;

  try {
    for await (const chunk of stream) {
      sizeBytes += chunk.length;
      if (sizeBytes > STREAM_LIMIT_BYTES)
        throw new UserError(
          `${name}: more than ${formatSize(STREAM_LIMIT_BYTES)} came through this stream.`,
          'Save it to a file, and name the file.',
        );

      held.push(chunk);
      if (sizeBytes <= STREAM_MEMORY_BYTES) continue;
      descriptor ??= openNamelessFile();
      for (const piece of held.splice(0)) writeFileSync(descriptor, piece);
    }
  } catch (error) {
    if (descriptor !== null) closeSync(descriptor);
    throw error;
  }

  return descriptor === null ? wrapBytes(Buffer.concat(held)) : { kind: 'file', sizeBytes, descriptor, name };
}

/** Opens a temporary file and deletes it at once, so that nothing is left behind however the process ends. */
function openNamelessFile(): number {
  const folder = mkdtempSync(join(tmpdir(), 'judgekit-'));
  try {
    return openSync(join(folder, 'stream'), 'w+');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function spanWhole(source: Source): Span {
  return { source, start: 0, end: source.sizeBytes };
}

/** Copies the span to the start of `target`. */
export function readInto(target: Uint8Array, { source, start, end }: Span): void {
  if (source.kind === 'bytes') {
    target.set(source.bytes.subarray(start, end));
    return;
  }

  if (source.kind === 'cr-as-lf') {
    readInto(target, { source: source.original, start, end });
    for (let index = 0; index < end - start; index += 1) if (target[index] === CR) target[index] = NEWLINE;
    return;
  }

  for (let offset = start; offset < end; ) {
    const length = readSync(source.descriptor, target, offset - start, end - offset, offset);
    if (length === 0)
      throw new UserError(`${source.name}: the file shrank while it was compared.`, 'Run the command again.');
    offset += length;
  }
}

/** A copy of the span's first bytes. */
export function readSpan({ source, start, end }: Span, limitBytes = CHUNK_BYTES): Buffer {
  const bytes = Buffer.allocUnsafe(Math.min(end - start, limitBytes));
  readInto(bytes, { source, start, end: start + bytes.length });
  return bytes;
}

/**
 * Calls `visit` with each chunk of the span until it returns true. The chunk's buffer is reused afterwards.
 */
export function* visitSpan(
  { source, start, end }: Span,
  visit: (chunk: Buffer, offset: number) => boolean,
): Steps<void> {
  const buffer = allocateReadBuffer(Math.min(end - start, CHUNK_BYTES));
  for (let offset = start; offset < end; offset += buffer.length) {
    const chunk = buffer.subarray(0, end - offset);
    readInto(chunk, { source, start: offset, end: offset + chunk.length });
    if (visit(chunk, offset)) return;
    yield;
  }
}

// New buffers for each case would cost about as much as the comparing. These hold nothing across a pause.
const leftBuffer = allocateReadBuffer(CHUNK_BYTES);
const rightBuffer = allocateReadBuffer(CHUNK_BYTES);

export function* measureCommonPrefix(left: Span, right: Span, ignoreCase = false): Steps<number> {
  const length = Math.min(left.end - left.start, right.end - right.start);
  const readChunk = (buffer: Buffer, { source, start }: Span, offset: number): Buffer => {
    const chunk = buffer.subarray(0, length - offset);
    readInto(chunk, { source, start: start + offset, end: start + offset + chunk.length });
    if (ignoreCase) lowerCaseInPlace(chunk);
    return chunk;
  };

  for (let offset = 0; offset < length; offset += CHUNK_BYTES) {
    const chunk = readChunk(leftBuffer, left, offset);
    const other = readChunk(rightBuffer, right, offset);
    if (!chunk.equals(other)) return offset + chunk.findIndex((byte, index) => byte !== other[index]);
    yield;
  }
  return length;
}

/** Whether its lines end in CR alone, as "Macintosh" text from a spreadsheet does. */
export function* hasCrLines(source: Source): Steps<boolean> {
  let [hasCr, hasLf] = [false, false];
  yield* visitSpan(spanWhole(source), (chunk) => {
    hasCr ||= chunk.includes(CR);
    hasLf = chunk.includes(NEWLINE);
    return hasLf;
  });
  return hasCr && !hasLf;
}

const BOM = Buffer.from('\ufeff');

export function measureBom(source: Source): number {
  const head = source.kind === 'bytes' ? source.bytes : readSpan(spanWhole(source), BOM.length);
  return head[0] === BOM[0] && head[1] === BOM[1] && head[2] === BOM[2] ? BOM.length : 0;
}
