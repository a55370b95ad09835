import { constants } from 'node:os';
import { type Architecture, type Convention, IO_URING_SETUP } from './system-calls.ts';

export interface FilterOptions {
  /** Safe only where Landlock can keep them from connecting to other processes. */
  readonly allowsUnixSockets: boolean;
  readonly allowsTruncate: boolean;
  /** A linker must be able to make its output executable. */
  readonly allowsMetadata: boolean;
  /** Whether the harness answers the calls that a filter cannot decide alone. See broker.ts. */
  readonly hasBroker: boolean;
  /** The resource limit that serves as the marker of a process, which a program must not change. */
  readonly markerResource: number;
}

type Instruction = readonly [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

const FIELDS = {
  call: 0,
  architecture: 4,
  firstArgument: 16,
  secondArgument: 24,
  thirdArgument: 32,
} as const;
const X32_CALL_BIT = 0x40000000;
const AF_UNIX = 1;
const SYS_SOCKET = 1;
// `tmpfile` opens /tmp with O_TMPFILE and O_EXCL. Those who choose a folder, as Python does, add O_CLOEXEC.
const TMPFILE_FLAGS = 0o20000200;
const TMPFILE_MASK = TMPFILE_FLAGS | 0o2000000;
const { EACCES, ENOSYS, EPERM } = constants.errno;

const load = (field: keyof typeof FIELDS): Instruction => [0x20, 0, 0, FIELDS[field]];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const ASK_BROKER: Instruction = [0x06, 0, 0, 0x7fc00000];
const KILL_WITH_SIGSYS: Instruction = [0x06, 0, 0, 0x80000000];
const keepBits = (mask: number): Instruction => [0x54, 0, 0, mask];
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
const forEach = (calls: readonly number[], action: Instruction): Instruction[] =>
  calls.flatMap((call) => ifEqual(call, action));

function listRules(calls: Convention, options: FilterOptions): Instruction[] {
  const keepMarker = [...ifEqual(options.markerResource, answer(EPERM)), ALLOW];
  const refuse = options.hasBroker ? ASK_BROKER : answer(EACCES);
  return [
    load('call'),
    ...ifAtLeast(X32_CALL_BIT, answer(ENOSYS)),
    ...ifEqual(
      calls.openat,
      load('thirdArgument'),
      keepBits(TMPFILE_MASK),
      ...ifEqual(TMPFILE_FLAGS, options.hasBroker ? ASK_BROKER : KILL_WITH_SIGSYS),
      ALLOW,
    ),
    // io_uring can open sockets without a system call that this filter would see.
    ...ifEqual(IO_URING_SETUP, answer(ENOSYS)),
    ...forEach(calls.lastingObjects, refuse),
    ...forEach(options.allowsTruncate ? [] : calls.truncate, refuse),
    // Ignored rather than refused, so that copying a file inside the scratch folder works.
    ...forEach(options.allowsMetadata ? [] : calls.metadata, answer(0)),
    ...forEach(
      options.allowsMetadata ? [] : Object.values(calls.chmod).flat(),
      options.hasBroker ? ASK_BROKER : answer(0),
    ),
    ...ifEqual(
      calls.socket,
      load('firstArgument'),
      ...(options.allowsUnixSockets ? ifEqual(AF_UNIX, ALLOW) : []),
      answer(EACCES),
    ),
    // This call keeps the kind of socket in memory, which a filter cannot read.
    ...(calls.socketcall === undefined
      ? []
      : ifEqual(calls.socketcall, load('firstArgument'), ...ifEqual(SYS_SOCKET, answer(EACCES)), ALLOW)),
    ...ifEqual(calls.setrlimit, load('firstArgument'), ...keepMarker),
    ...ifEqual(
      calls.prlimit,
      load('firstArgument'),
      ...unlessEqual(0, answer(EPERM)),
      load('secondArgument'),
      ...keepMarker,
    ),
    ALLOW,
  ];
}

/** A classic BPF program for what Landlock leaves open, as an array of `struct sock_filter`. */
export function seccompFilter({ conventions }: Architecture, options: FilterOptions): BigUint64Array {
  const instructions: Instruction[] = [
    load('architecture'),
    ...conventions.flatMap((calls) => ifEqual(calls.auditCode, ...listRules(calls, options))),
    answer(ENOSYS),
  ];

  return BigUint64Array.from(
    instructions,
    ([code, skipIfTrue, skipIfFalse, operand]) =>
      (BigInt(operand) << 32n) | BigInt(code | (skipIfTrue << 16) | (skipIfFalse << 24)),
  );
}
