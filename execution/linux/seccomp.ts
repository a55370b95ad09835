import { constants } from 'node:os';

interface Architecture {
  readonly auditCode: number;
  readonly seccomp: number;
  readonly socket: number;
  readonly prlimit: number;
  readonly setrlimit: number;
  readonly truncate: number;
  /** shmget, semget, msgget and mq_open, which create objects that outlive a process. */
  readonly lastingObjects: readonly number[];
  /** The calls that change a file's mode, owner, times or attributes, which Landlock does not see. */
  readonly metadata: readonly number[];
  /** The calls with which a 32-bit program opens a socket. */
  readonly compatSocket: readonly number[];
}

// fchmodat2, setxattrat, removexattrat and file_setattr have the same numbers everywhere, as io_uring_setup has.
const NEWER_METADATA = [452, 463, 466, 469];
const IO_URING_SETUP = 425;

const ARCHITECTURES: Readonly<Record<string, Architecture>> = {
  x64: {
    auditCode: 0xc000003e,
    seccomp: 317,
    socket: 41,
    prlimit: 302,
    setrlimit: 160,
    truncate: 76,
    lastingObjects: [29, 64, 68, 240],
    metadata: [90, 91, 92, 93, 94, 132, 188, 189, 190, 197, 198, 199, 235, 260, 261, 268, 280],
    compatSocket: [102, 359],
  },
  arm64: {
    auditCode: 0xc00000b7,
    seccomp: 277,
    socket: 198,
    prlimit: 261,
    setrlimit: 164,
    truncate: 45,
    lastingObjects: [180, 186, 190, 194],
    metadata: [5, 6, 7, 14, 15, 16, 52, 53, 54, 55, 88],
    compatSocket: [281],
  },
};

export const ARCHITECTURE: Architecture | undefined = ARCHITECTURES[process.arch];

export interface FilterOptions {
  /** Safe only where Landlock can keep them from connecting to other processes. */
  readonly allowsUnixSockets: boolean;
  readonly allowsTruncate: boolean;
  /** A linker must be able to make its output executable. */
  readonly allowsMetadata: boolean;
  /** The resource limit that serves as the marker of a process, which a program must not change. */
  readonly markerResource: number;
}

type Instruction = readonly [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

const FIELDS = { call: 0, architecture: 4, firstArgument: 16, secondArgument: 24 } as const;
const X32_CALL_BIT = 0x40000000;
const AF_UNIX = 1;
const { EACCES, ENOSYS, EPERM } = constants.errno;

const load = (field: keyof typeof FIELDS): Instruction => [0x20, 0, 0, FIELDS[field]];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
/** Skips the call and returns this error. With 0, the call seems to succeed. */
const answer = (errno: number): Instruction => [0x06, 0, 0, 0x00050000 | errno];
const ifEqual = (value: number, ...body: Instruction[]): Instruction[] => [
  [0x15, 0, body.length, value],
  ...body,
];
const unlessEqual = (value: number, ...body: Instruction[]): Instruction[] => [
  [0x15, body.length, 0, value],
  ...body,
];
const ifAtLeast = (value: number, ...body: Instruction[]): Instruction[] => [
  [0x35, 0, body.length, value],
  ...body,
];
const answerEach = (calls: readonly number[], errno: number): Instruction[] =>
  calls.flatMap((call) => ifEqual(call, answer(errno)));

/** A classic BPF program for what Landlock leaves open, as an array of `struct sock_filter`. */
export function seccompFilter(architecture: Architecture, options: FilterOptions): BigUint64Array {
  const keepMarker = [...ifEqual(options.markerResource, answer(EPERM)), ALLOW];
  const instructions: Instruction[] = [
    load('architecture'),
    ...unlessEqual(
      architecture.auditCode,
      load('call'),
      ...answerEach(architecture.compatSocket, EACCES),
      ALLOW,
    ),
    load('call'),
    ...ifAtLeast(X32_CALL_BIT, answer(ENOSYS)),
    // io_uring can open sockets without a system call that this filter would see.
    ...answerEach([IO_URING_SETUP], ENOSYS),
    ...answerEach(architecture.lastingObjects, EACCES),
    ...answerEach(options.allowsTruncate ? [] : [architecture.truncate], EACCES),
    // Ignored rather than refused, so that copying a file inside the scratch folder works.
    ...answerEach(options.allowsMetadata ? [] : [...architecture.metadata, ...NEWER_METADATA], 0),
    ...ifEqual(
      architecture.socket,
      load('firstArgument'),
      ...(options.allowsUnixSockets ? ifEqual(AF_UNIX, ALLOW) : []),
      answer(EACCES),
    ),
    ...ifEqual(architecture.setrlimit, load('firstArgument'), ...keepMarker),
    ...ifEqual(
      architecture.prlimit,
      load('firstArgument'),
      ...unlessEqual(0, answer(EPERM)),
      load('secondArgument'),
      ...keepMarker,
    ),
    ALLOW,
  ];

  return BigUint64Array.from(
    instructions,
    ([code, skipIfTrue, skipIfFalse, operand]) =>
      (BigInt(operand) << 32n) | BigInt(code | (skipIfTrue << 16) | (skipIfFalse << 24)),
  );
}
