import { getSystemErrorName } from 'node:util';
import koffi from 'koffi';

const library = koffi.load(null);

type Pointer = Uint8Array | Int32Array | BigInt64Array | BigUint64Array | bigint | null;

/** Binds on first call, so that a C library without the function fails only where it is needed. */
function bind<Args extends unknown[], Result = number>(prototype: string): (...args: Args) => Result {
  let bound: ((...args: Args) => Result) | undefined;
  return (...args: Args): Result => {
    bound ??= library.func(prototype);
    return bound(...args);
  };
}

// Calls that Node has too are here if every case makes them, since Node's cost several times as much.
// `syscall`, `prctl` and `makecontext` are variadic, which for integers makes no difference on x64 and arm64 Linux.
export const libc = {
  clock_gettime: bind<[number, Pointer]>('int clock_gettime(int, void *)'),
  close: bind<[number]>('int close(int)'),
  dlsym: bind<[null, string], bigint | null>('void *dlsym(void *, str)'),
  getcontext: bind<[Pointer]>('int getcontext(void *)'),
  ioctl: bind<[number, number, Pointer]>('int ioctl(int, ulong, void *)'),
  poll: bind<[Pointer, number, number]>('int poll(void *, ulong, int)'),
  kill: bind<[number, number]>('int kill(int, int)'),
  makecontext: bind<[Pointer, Pointer, number, ...bigint[]], void>(
    'void makecontext(void *, void *, int, uint64, uint64, uint64, uint64, uint64, uint64)',
  ),
  memfd_create: bind<[string, number]>('int memfd_create(str, uint)'),
  mkfifo: bind<[string, number]>('int mkfifo(str, uint)'),
  open: bind<[string, number]>('int open(str, int)'),
  fcntl: bind<[number, number, number]>('int fcntl(int, int, long)'),
  pipe2: bind<[Pointer, number]>('int pipe2(void *, int)'),
  posix_spawn: bind<Pointer[]>('int posix_spawn(void *, void *, void *, void *, void *, void *)'),
  posix_spawn_file_actions_adddup2: bind<[Pointer, number, number]>(
    'int posix_spawn_file_actions_adddup2(void *, int, int)',
  ),
  posix_spawn_file_actions_destroy: bind<[Pointer]>('int posix_spawn_file_actions_destroy(void *)'),
  posix_spawn_file_actions_init: bind<[Pointer]>('int posix_spawn_file_actions_init(void *)'),
  posix_spawnattr_init: bind<[Pointer]>('int posix_spawnattr_init(void *)'),
  posix_spawnattr_setflags: bind<[Pointer, number]>('int posix_spawnattr_setflags(void *, short)'),
  posix_spawnattr_setsigdefault: bind<[Pointer, Pointer]>(
    'int posix_spawnattr_setsigdefault(void *, void *)',
  ),
  prctl: bind<[number, number, number, number, number]>('int prctl(int, long, long, long, long)'),
  prlimit: bind<[number, number, Pointer, Pointer]>('int prlimit(int, int, void *, void *)'),
  pthread_create: bind<Pointer[]>('int pthread_create(void *, void *, void *, void *)'),
  pthread_join: bind<[bigint, null]>('int pthread_join(uint64, void *)'),
  pread: bind<[number, Pointer, number, number]>('long pread(int, void *, size_t, long)'),
  pwrite: bind<[number, Pointer, number, number]>('long pwrite(int, void *, size_t, long)'),
  ftruncate: bind<[number, number]>('int ftruncate(int, long)'),
  write: bind<[number, Pointer, number]>('long write(int, void *, size_t)'),
  read: bind<[number, Pointer, number]>('long read(int, void *, size_t)'),
  sendfile: bind<[number, number, null, number]>('long sendfile(int, int, void *, size_t)'),
  lseek: bind<[number, number, number]>('long lseek(int, long, int)'),
  syscall: bind<(number | bigint)[]>('long syscall(long, long, long, long, long)'),
  sysconf: bind<[number]>('long sysconf(int)'),
  wait4: bind<[number, Pointer, number, Pointer]>('int wait4(int, void *, int, void *)'),
};

export const O_CLOEXEC = 0o2000000;
export const O_PATH = 0o10000000;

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

/** Calls back whenever the descriptor can be read, until the returned function is called. */
export function watchReadable(descriptor: number, onReadable: () => void): () => void {
  // koffi calls back outside Node's task queues, where a resolved promise would not be followed up.
  const handle = koffi.node.poll(descriptor, (): void => void setImmediate(onReadable));
  handle.unref();
  return (): void => handle.close();
}
