import { Arena, getAddress } from '../unix/ffi.ts';
import { libc } from './libc.ts';

/** A call of a C library function whose arguments are all integers or addresses. */
export interface NativeCall {
  readonly name: string;
  readonly args: readonly (number | bigint)[];
}

const ARGUMENT_COUNT = 6;
// More than sizeof(ucontext_t) on x64 and arm64. The offsets of its fields are the same on both.
const CONTEXT_BYTES = 8192;
const LINK_OFFSET = 8;
const STACK_OFFSET = 16;
const STACK_SIZE_OFFSET = 32;
const STACK_BYTES = 64 * 1024;

/** False with musl, which lacks `makecontext`. */
export function canChainCalls(): boolean {
  return libc.dlsym(null, 'makecontext') !== null;
}

/**
 * Makes the calls in order on a new native thread, and waits for it to end. Their results are lost.
 *
 * Landlock and seccomp restrict a thread permanently, so a confined process must be started from a thread that is
 * then thrown away. A JavaScript worker takes a hundred times longer to start than a native thread. A native
 * thread runs only one function, so each call becomes a `makecontext` context that is linked to the next.
 */
export function callOnThrowawayThread(calls: readonly NativeCall[]): void {
  const arena = new Arena();
  let nextContext = 0n;
  for (const { name, args } of [...calls, { name: 'pthread_exit', args: [] }].reverse()) {
    const context = arena.allocate(CONTEXT_BYTES);
    libc.getcontext(context);
    context.writeBigUInt64LE(nextContext, LINK_OFFSET);
    context.writeBigUInt64LE(arena.reserve(STACK_BYTES), STACK_OFFSET);
    context.writeBigUInt64LE(BigInt(STACK_BYTES), STACK_SIZE_OFFSET);

    const padded = Array.from({ length: ARGUMENT_COUNT }, (_, index) => BigInt(args[index] ?? 0));
    libc.makecontext(context, libc.dlsym(null, name), ARGUMENT_COUNT, ...padded);
    nextContext = getAddress(context);
  }

  const thread = arena.allocate(8);
  if (libc.pthread_create(thread, null, libc.dlsym(null, 'setcontext'), nextContext) === 0) {
    libc.pthread_join(thread.readBigUInt64LE(), null);
  }
  arena.release();
}
