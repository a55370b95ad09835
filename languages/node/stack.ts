import { stackLimitBytes } from '../../execution/bounds.ts';
import { readContentHead } from '../../model/content.ts';
import { MEBIBYTE } from '../../model/limits.ts';

const LARGEST_STACK_BYTES = 1024 * MEBIBYTE;
/** The hard limit there is a few pages short of 64 MB. */
const MACOS_STACK_BYTES = 63 * MEBIBYTE;
/** Node's own code needs the rest. */
const SCRIPT_SHARE = 0.9;

const PE_HEAD_BYTES = 4096;
const PE_HEADER_POINTER_OFFSET = 0x3c;
/** SizeOfStackReserve lies this far into the optional header, which follows the signature and the COFF header. */
const PE_STACK_OFFSET = 24 + 72;
const WINDOWS_DEFAULT_STACK_BYTES = MEBIBYTE;

/** On Windows the size of the main thread's stack is written in the executable. */
function readWindowsStackBytes(executable: string): number {
  const head = Buffer.from(readContentHead({ kind: 'file', path: executable }, PE_HEAD_BYTES));
  const isPe = head.length === PE_HEAD_BYTES && head.toString('latin1', 0, 2) === 'MZ';
  const offset = isPe ? head.readUInt32LE(PE_HEADER_POINTER_OFFSET) + PE_STACK_OFFSET : head.length;
  return offset + 4 <= head.length ? head.readUInt32LE(offset) : WINDOWS_DEFAULT_STACK_BYTES;
}

/** For `--stack-size`. Were it more than the real stack, deep recursion would crash or hang, and not throw. */
export function chooseStackBytes(
  executable: string,
  memoryBytes: number,
  platform: NodeJS.Platform = process.platform,
): number {
  if (platform === 'win32') return SCRIPT_SHARE * readWindowsStackBytes(executable);

  const largestBytes = platform === 'darwin' ? MACOS_STACK_BYTES : LARGEST_STACK_BYTES;
  return SCRIPT_SHARE * Math.min(stackLimitBytes({ memoryBytes }), largestBytes);
}
