import { constants } from 'node:fs';
import { checked, getAddress } from '../unix/ffi.ts';
import { libc, O_CLOEXEC, O_PATH } from './libc.ts';

const CREATE_RULESET = 444;
const ADD_RULE = 445;
export const RESTRICT_SELF = 446;
const ASK_VERSION = 1;
const RULE_PATH_BENEATH = 1;

/** The first version of the Landlock ABI that has each feature. */
export const ABI_WITH = { refer: 2, truncate: 3, tcp: 4, scopes: 6, unixPaths: 9 } as const;

const EXECUTE = 1 << 0;
const WRITE_FILE = 1 << 1;
const READ_FILE = 1 << 2;
const READ_FOLDER = 1 << 3;
const REMOVE_FILE = 1 << 5;
const MAKE_DEVICE = (1 << 6) | (1 << 11);
const MAKE_FILE = 1 << 8;
const FIRST_RIGHTS = (1 << 13) - 1;
const REFER = 1 << 13;
const TRUNCATE = 1 << 14;
const RESOLVE_UNIX = 1 << 16;
const FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
const BIND_AND_CONNECT_TCP = 3n;
const SCOPE_SIGNALS_AND_ABSTRACT_SOCKETS = 3n;

const RIGHTS = {
  list: READ_FOLDER,
  read: EXECUTE | READ_FILE | READ_FOLDER,
  /** Read and write what is there already. */
  use: READ_FILE | WRITE_FILE | TRUNCATE,
  semaphores: READ_FILE | WRITE_FILE | TRUNCATE | MAKE_FILE | REMOVE_FILE,
  write: ~MAKE_DEVICE,
} as const;

export interface Grant {
  readonly path: string;
  readonly right: keyof typeof RIGHTS;
}

/** 0 where the kernel has no Landlock, or has it switched off. */
export function landlockAbi(): number {
  return Math.max(0, libc.syscall(CREATE_RULESET, 0, 0, ASK_VERSION, 0));
}

/** Gives a descriptor for rules that deny all but the grants. A path that does not exist is skipped. */
export function createRuleset(abi: number, grants: readonly Grant[]): number {
  const handled =
    FIRST_RIGHTS |
    (abi >= ABI_WITH.refer ? REFER : 0) |
    (abi >= ABI_WITH.truncate ? TRUNCATE : 0) |
    (abi >= ABI_WITH.unixPaths ? RESOLVE_UNIX : 0);

  const structure = new BigUint64Array(new ArrayBuffer(24));
  const address = getAddress(structure);
  structure.set([
    BigInt(handled),
    abi >= ABI_WITH.tcp ? BIND_AND_CONNECT_TCP : 0n,
    abi >= ABI_WITH.scopes ? SCOPE_SIGNALS_AND_ABSTRACT_SOCKETS : 0n,
  ]);
  const ruleset = checked(
    libc.syscall(CREATE_RULESET, address, structure.byteLength, 0, 0),
    'landlock_create_ruleset',
  );

  for (const { path, right } of grants) {
    // There may be hundreds of grants, and a second `open` costs less than Node's `fstat`.
    const folder = libc.open(path, O_PATH | O_CLOEXEC | constants.O_DIRECTORY);
    const descriptor = folder >= 0 ? folder : libc.open(path, O_PATH | O_CLOEXEC);
    if (descriptor < 0) continue;

    const applicable = folder >= 0 ? handled : handled & FILE_RIGHTS;
    structure.set([BigInt(RIGHTS[right] & applicable), BigInt(descriptor)]);
    // A rule that the kernel refuses leaves the path denied, which is the safe side.
    libc.syscall(ADD_RULE, ruleset, RULE_PATH_BENEATH, address, 0);
    libc.close(descriptor);
  }

  return ruleset;
}
