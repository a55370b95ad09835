import koffi from 'koffi';
import { bind, type Pointer } from '../unix/ffi.ts';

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
};

export const O_CLOEXEC = 0o2000000;
export const O_PATH = 0o10000000;

/** Calls back whenever the descriptor can be read, until the returned function is called. */
export function watchReadable(descriptor: number, onReadable: () => void): () => void {
  // koffi calls back outside Node's task queues, where a resolved promise would not be followed up.
  const handle = koffi.node.poll(descriptor, (): void => void setImmediate(onReadable));
  handle.unref();
  return (): void => handle.close();
}
