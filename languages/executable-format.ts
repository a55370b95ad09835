import { accessSync, constants } from 'node:fs';
import { tryStat } from '../cache/stamps.ts';
import { readContentHead } from '../model/content.ts';
import { NotAProgramError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';

const HEAD_BYTES = 4096;
/** `e_machine` values that each kind of processor runs. */
const ELF_MACHINES: Readonly<Record<string, readonly number[]>> = {
  x64: [62, 3],
  arm64: [183, 40],
  ia32: [3],
  arm: [40],
};
const ELF_RUNNABLE_TYPES: readonly number[] = [2, 3];
const SEGMENT_OF_LOADER = 3;

export type Format =
  | { readonly kind: 'binary'; readonly system: NodeJS.Platform; readonly head: Buffer }
  /** `words` are those of its `#!` line. */
  | { readonly kind: 'script'; readonly words: readonly string[]; readonly isClean: boolean }
  | { readonly kind: 'other' };

export function formatOfBytes(head: Buffer): Format {
  const magic = head.toString('hex', 0, 4);
  if (magic === '7f454c46') return { kind: 'binary', system: 'linux', head };
  if (/^(c[ef]faedfe|cafebabe)$/.test(magic)) return { kind: 'binary', system: 'darwin', head };
  if (magic.startsWith('4d5a') && head.includes(0)) return { kind: 'binary', system: 'win32', head };
  const [whole = '', line] = /^\uFEFF?#!(.*)\r?/.exec(head.toString('utf8', 0, HEAD_BYTES)) ?? [];
  if (line === undefined) return { kind: 'other' };
  return { kind: 'script', words: line.trim().split(/\s+/), isClean: !/^\uFEFF|\r$/.test(whole) };
}

export function formatOf(path: string): Format {
  return formatOfBytes(Buffer.from(readContentHead({ kind: 'file', path }, HEAD_BYTES)));
}

/** The dynamic loader that a 64-bit little-endian ELF file names within its first bytes. */
function loaderOf(head: Buffer): string | null {
  if (head[4] !== 2 || head[5] !== 1) return null;
  const [tableOffset, entryBytes, count] = [
    head.readUInt32LE(32),
    head.readUInt16LE(54),
    head.readUInt16LE(56),
  ];
  for (let index = 0; index < count; index++) {
    const offset = tableOffset + index * entryBytes;
    if (offset + 56 > head.length) return null;
    if (head.readUInt32LE(offset) !== SEGMENT_OF_LOADER) continue;
    const start = head.readUInt32LE(offset + 8);
    const end = start + head.readUInt32LE(offset + 32) - 1;
    return end < head.length ? head.toString('utf8', start, end) : null;
  }
  return null;
}

function findElfFault(head: Buffer): string | null {
  if (head.length < 64) return 'is cut short';
  if (!(ELF_MACHINES[process.arch]?.includes(head.readUInt16LE(18)) ?? true))
    return 'was built for another processor';
  if (head[5] === 1 && !ELF_RUNNABLE_TYPES.includes(head.readUInt16LE(16))) return 'is not a linked program';
  const loader = loaderOf(head);
  return loader !== null && tryStat(loader) === null
    ? `needs the loader ${loader}, which is not installed`
    : null;
}

/** A binary that cannot start would otherwise look like a solution that crashed. */
export function requireStartable(path: string, { system, head }: Extract<Format, { kind: 'binary' }>): void {
  const ownSystem =
    process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';
  const fault =
    system !== ownSystem ? 'was built for another system' : system === 'linux' ? findElfFault(head) : null;
  if (fault !== null)
    throw new NotAProgramError(`${displayPath(path)} ${fault}.`, 'Build it again here, or give its source.');
  try {
    accessSync(path, constants.X_OK);
  } catch {
    throw new NotAProgramError(`${displayPath(path)} may not be executed.`, 'Allow it with chmod +x.');
  }
}
