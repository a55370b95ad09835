import { getSystemErrorName } from 'node:util';
import koffi from 'koffi';

const library = koffi.load(null);

export type Pointer = Uint8Array | Int32Array | BigInt64Array | BigUint64Array | bigint | null;

/** Binds on first call, so that a C library without the function fails only where it is needed. */
export function bind<Args extends unknown[], Result = number>(prototype: string): (...args: Args) => Result {
  let bound: ((...args: Args) => Result) | undefined;
  return (...args: Args): Result => {
    bound ??= library.func(prototype);
    return bound(...args);
  };
}

export function lastErrorName(): string {
  return getSystemErrorName(-koffi.errno());
}

/** Returns the result of a C call, or throws the error in `errno` if it is negative. */
export function checked(result: number, call: string): number {
  if (result >= 0) return result;
  const code = lastErrorName();
  throw Object.assign(new Error(`${call} failed with ${code}`), { code });
}

/** Memory that C code may point into. It stays in place until `release`. */
export class Arena {
  readonly #blocks: Buffer[] = [];

  allocate(sizeBytes: number): Buffer {
    const block = Buffer.from(new ArrayBuffer(sizeBytes));
    this.#blocks.push(block);
    return block;
  }

  /** The address of memory that is not cleared, so that pages which stay unused cost nothing. */
  reserve(sizeBytes: number): bigint {
    const block = Buffer.allocUnsafeSlow(sizeBytes);
    this.#blocks.push(block);
    return getAddress(block);
  }

  /** The address of a copy, followed by a zero byte. */
  store(value: string | ArrayBufferView): bigint {
    const bytes =
      typeof value === 'string'
        ? Buffer.from(value)
        : new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    const block = this.allocate(bytes.length + 1);
    block.set(bytes);
    return getAddress(block);
  }

  /** The address of a null-terminated array of strings. */
  storeStrings(texts: readonly string[]): bigint {
    return this.store(BigUint64Array.from([...texts.map((text) => this.store(text)), 0n]));
  }

  release(): void {
    this.#blocks.length = 0;
  }
}

export function getAddress(block: ArrayBufferView): bigint {
  return koffi.address(block);
}
