import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Access } from '../../model/program.ts';
import { canChainCalls } from './call-chain.ts';
import { HiddenPaths } from './hidden-paths.ts';
import { ABI_WITH, createRuleset, type Grant, landlockAbi, RESTRICT_SELF } from './landlock.ts';
import { Arena, libc } from './libc.ts';
import { RESOURCES } from './resource-limits.ts';
import { ARCHITECTURE, seccompFilter } from './seccomp.ts';
import { type ShellRequest, spawnShell } from './spawn.ts';

const SYSTEM_FOLDERS =
  '/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /proc /sys /nix /gnu /snap /home/linuxbrew'.split(' ');
const DEVICES = ['/dev/null', '/dev/zero', '/dev/full', '/dev/random', '/dev/urandom'];
const READABLE_ONLY_BY_ROOT = [
  '/etc/shadow',
  '/etc/shadow-',
  '/etc/gshadow',
  '/etc/gshadow-',
  '/etc/ssh',
  '/etc/ssl/private',
];
const SEMAPHORE_FOLDER = '/dev/shm';

const PR_SET_NO_NEW_PRIVS = 38;
const SECCOMP_SET_MODE_FILTER = 1;
// Without it, older kernels slow a filtered program down with speculation barriers.
const SECCOMP_FILTER_FLAG_SPEC_ALLOW = 4;
const CAPABILITY_VERSION_3 = 0x20080522;
const CAP_DAC_OVERRIDE = 1 << 1;

/** What one shell and its programs may touch. */
export interface Permissions {
  readonly access: Access;
  readonly grants: readonly Grant[];
  readonly usesSemaphores: boolean;
}

/** Starts shells under Landlock and seccomp. */
export class Confinement {
  readonly #abi: number;
  readonly #alwaysHidden: readonly string[];
  readonly #probePath: string;
  readonly #isRoot = process.geteuid?.() === 0;
  readonly #hiddenByList = new WeakMap<readonly string[], HiddenPaths>();

  /** Null where this host cannot confine. */
  static open(workFolder: string, hiddenPaths: readonly string[]): Confinement | null {
    const abi = landlockAbi();
    return abi > 0 && canChainCalls() ? new Confinement(abi, workFolder, hiddenPaths) : null;
  }

  private constructor(abi: number, workFolder: string, hiddenPaths: readonly string[]) {
    this.#abi = abi;
    this.#alwaysHidden = [workFolder, ...hiddenPaths, ...(this.#isRoot ? READABLE_ONLY_BY_ROOT : [])];
    this.#probePath = join(workFolder, 'confinement-probe');
    writeFileSync(this.#probePath, '');
  }

  get unenforcedLimits(): string[] {
    return this.#abi >= ABI_WITH.scopes
      ? []
      : ['This kernel cannot keep a solution from signalling other processes; Linux 6.12 can.'];
  }

  #listGrants({ access, grants, usesSemaphores }: Permissions): Grant[] {
    const hidden =
      this.#hiddenByList.get(access.hiddenPaths) ??
      new HiddenPaths([...access.hiddenPaths, ...this.#alwaysHidden]);
    this.#hiddenByList.set(access.hiddenPaths, hidden);

    const sharesMemory = usesSemaphores && !hidden.hasAnyIn(SEMAPHORE_FOLDER);
    return [
      ...[...SYSTEM_FOLDERS, ...access.readablePaths].flatMap((path) => hidden.grantsToRead(path)),
      ...(access.listablePaths ?? []).map((path): Grant => ({ path, right: 'list' })),
      ...DEVICES.map((path): Grant => ({ path, right: 'use' })),
      ...access.writablePaths.map((path): Grant => ({ path, right: 'write' })),
      ...(sharesMemory ? [{ path: SEMAPHORE_FOLDER, right: 'semaphores' } as const] : []),
      ...grants,
    ];
  }

  /**
   * Starts a confined shell and gives its pid. The results of the confining calls cannot be read, so their effect is
   * checked instead: the shell exits if it can open the probe file, and is killed if it has no seccomp filter.
   */
  spawn(request: Omit<ShellRequest, 'restrictions'>, permissions: Permissions): number {
    if (ARCHITECTURE === undefined) throw new Error(`There are no system call numbers for ${process.arch}.`);

    const ruleset = createRuleset(this.#abi, this.#listGrants(permissions));
    const arena = new Arena();
    const filter = seccompFilter(ARCHITECTURE, {
      allowsUnixSockets: this.#abi >= ABI_WITH.unixPaths,
      allowsTruncate: this.#abi >= ABI_WITH.truncate,
      allowsMetadata: permissions.access.writablePaths.length > 0,
      markerResource: RESOURCES.marker,
    });
    const filterProgram = arena.store(BigUint64Array.of(BigInt(filter.length), arena.store(filter)));

    // Root keeps only the capability to ignore file modes, so that it can judge in a folder that another user owns.
    const kept = this.#isRoot ? CAP_DAC_OVERRIDE : 0;

    try {
      const pid = spawnShell({
        ...request,
        script: `if true 2>/dev/null <"$1"; then exit; fi; shift\n${request.script}`,
        args: [this.#probePath, ...request.args],
        restrictions: [
          { name: 'prctl', args: [PR_SET_NO_NEW_PRIVS, 1] },
          {
            name: 'capset',
            args: [
              arena.store(Uint32Array.of(CAPABILITY_VERSION_3, 0)),
              arena.store(Uint32Array.of(kept, kept, 0, 0, 0, 0)),
            ],
          },
          { name: 'syscall', args: [RESTRICT_SELF, ruleset] },
          {
            name: 'syscall',
            args: [
              ARCHITECTURE.seccomp,
              SECCOMP_SET_MODE_FILTER,
              SECCOMP_FILTER_FLAG_SPEC_ALLOW,
              filterProgram,
            ],
          },
        ],
      });

      if (!/^Seccomp:\s+2$/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'))) process.kill(pid, 'SIGKILL');
      return pid;
    } finally {
      libc.close(ruleset);
      arena.release();
    }
  }
}
