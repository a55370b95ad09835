/** The numbers that one calling convention gives to the system calls which the seccomp filter has rules for. */
export interface Convention {
  readonly auditCode: number;
  readonly socket: number;
  /** One call for all that is done with sockets, which only i386 has. */
  readonly socketcall?: number;
  readonly prlimit: number;
  readonly setrlimit: number;
  readonly openat: number;
  readonly truncate: readonly number[];
  /** shmget, semget, msgget and mq_open, which create objects that outlive a process. */
  readonly lastingObjects: readonly number[];
  /** The calls that change a file's mode, by how they name the file. Landlock does not see them. */
  readonly chmod: Readonly<Record<'path' | 'descriptor' | 'both', readonly number[]>>;
  /** Nor does it see those that change its owner, times or attributes. */
  readonly metadata: readonly number[];
}

export interface Architecture {
  readonly seccomp: number;
  /** Any program can make 32-bit calls as well as the native ones. */
  readonly conventions: readonly Convention[];
}

// Newer calls have the same numbers everywhere.
export const IO_URING_SETUP = 425;
const FCHMODAT2 = 452;
// setxattrat, removexattrat and file_setattr.
const NEWER_METADATA = [463, 466, 469];

const X64: Convention = {
  auditCode: 0xc000003e,
  socket: 41,
  prlimit: 302,
  setrlimit: 160,
  openat: 257,
  truncate: [76],
  lastingObjects: [29, 64, 68, 240],
  chmod: { path: [90], descriptor: [91], both: [268, FCHMODAT2] },
  metadata: [92, 93, 94, 132, 188, 189, 190, 197, 198, 199, 235, 260, 261, 280, ...NEWER_METADATA],
};

const ARM64: Convention = {
  auditCode: 0xc00000b7,
  socket: 198,
  prlimit: 261,
  setrlimit: 164,
  openat: 56,
  truncate: [45],
  lastingObjects: [180, 186, 190, 194],
  chmod: { path: [], descriptor: [52], both: [53, FCHMODAT2] },
  metadata: [5, 6, 7, 14, 15, 16, 54, 55, 88, ...NEWER_METADATA],
};

const METADATA_32_BIT = [16, 95, 182, 198, 207, 212, 226, 227, 228, 235, 236, 237, 412, ...NEWER_METADATA];

const I386: Convention = {
  auditCode: 0x40000003,
  socket: 359,
  socketcall: 102,
  prlimit: 340,
  setrlimit: 75,
  openat: 295,
  truncate: [92, 193],
  lastingObjects: [117, 277, 393, 395, 399],
  chmod: { path: [15], descriptor: [94], both: [306, FCHMODAT2] },
  metadata: [30, 271, 298, 299, 320, ...METADATA_32_BIT],
};

const ARM32: Convention = {
  auditCode: 0x40000028,
  socket: 281,
  prlimit: 369,
  setrlimit: 75,
  openat: 322,
  truncate: [92, 193],
  lastingObjects: [274, 299, 303, 307],
  chmod: { path: [15], descriptor: [94], both: [333, FCHMODAT2] },
  metadata: [269, 325, 326, 348, ...METADATA_32_BIT],
};

const ARCHITECTURES: Readonly<Record<string, Architecture>> = {
  x64: { seccomp: 317, conventions: [X64, I386] },
  arm64: { seccomp: 277, conventions: [ARM64, ARM32] },
};

export const ARCHITECTURE: Architecture | undefined = ARCHITECTURES[process.arch];
