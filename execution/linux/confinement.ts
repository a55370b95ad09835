import { readdirSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../model/error.ts';
import { isWithin } from '../../model/locations.ts';
import type { Access } from '../../model/program.ts';
import { Arena, getAddress } from '../unix/ffi.ts';
import { reap } from '../unix/reap.ts';
import type { ShellRequest } from '../unix/spawn.ts';
import { Broker } from './broker.ts';
import { canChainCalls, type NativeCall } from './call-chain.ts';
import { kill } from './children.ts';
import { HiddenPaths } from './hidden-paths.ts';
import { ABI_WITH, createRuleset, type Grant, landlockAbi, RESTRICT_SELF } from './landlock.ts';
import { libc, O_CLOEXEC } from './libc.ts';
import { RESOURCES } from './resource-limits.ts';
import { seccompFilter } from './seccomp.ts';
import { spawnRestrictedShell } from './spawn.ts';
import { ARCHITECTURE, type Architecture } from './system-calls.ts';
import { SYSTEM_FOLDERS } from './system-folders.ts';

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
const SECCOMP_FILTER_FLAG_NEW_LISTENER = 8;
const CAPABILITY_VERSION_3 = 0x20080522;
const CAP_DAC_OVERRIDE = 1 << 1;

/** What one shell and its programs may touch. */
export interface Permissions {
  readonly access: Access;
  readonly grants: readonly Grant[];
  readonly usesSemaphores: boolean;
  readonly scratchFolder: string;
}

export interface ConfinedShell {
  readonly pid: number;
  /** Null where the harness itself runs under a filter that has a listener, since the kernel allows only one. */
  readonly broker: Broker | null;
}

/** What is hidden in a program's own readable paths, and what in the system's folders. */
interface Hiding {
  readonly hidden: HiddenPaths;
  readonly hiddenInSystem: HiddenPaths;
}

function isListener(descriptor: number): boolean {
  try {
    return readlinkSync(`/proc/self/fd/${descriptor}`) === 'anon_inode:seccomp notify';
  } catch {
    // It is not open.
    return false;
  }
}

/** A call that our filter refuses. Where it is let through, it writes a limit over the ones in `result`. */
function makeFilterProbe(result: Buffer): NativeCall {
  return { name: 'prlimit', args: [process.pid, RESOURCES.coreBytes, 0, getAddress(result)] };
}

/** Starts shells under Landlock and seccomp. */
export class Confinement {
  readonly #abi: number;
  readonly #alwaysHidden: readonly string[];
  readonly #privatePaths: readonly string[];
  readonly #probePath: string;
  readonly #isRoot = process.geteuid?.() === 0;
  readonly #hiddenByList = new WeakMap<readonly string[], Hiding>();
  readonly #filters = new Map<string, BigUint64Array>();
  readonly #listeners = new Set<number>();
  #canHaveBroker = true;

  /** Null where this host cannot confine. */
  static open(
    workFolder: string,
    hiddenPaths: readonly string[],
    privatePaths: readonly string[] = [],
  ): Confinement | null {
    const abi = landlockAbi();
    return abi > 0 && canChainCalls() ? new Confinement(abi, workFolder, hiddenPaths, privatePaths) : null;
  }

  private constructor(
    abi: number,
    workFolder: string,
    hiddenPaths: readonly string[],
    privatePaths: readonly string[],
  ) {
    this.#abi = abi;
    this.#alwaysHidden = [workFolder, ...hiddenPaths, ...(this.#isRoot ? READABLE_ONLY_BY_ROOT : [])];
    this.#privatePaths = privatePaths.filter((path) =>
      SYSTEM_FOLDERS.some((folder) => isWithin(path, folder)),
    );
    this.#probePath = join(workFolder, 'confinement-probe');
    writeFileSync(this.#probePath, '');
  }

  get unenforcedLimits(): string[] {
    return this.#abi >= ABI_WITH.scopes
      ? []
      : ['This kernel cannot keep a solution from signalling other processes; Linux 6.12 can.'];
  }

  #prepareHiding({ hiddenPaths }: Access): Hiding {
    const paths = [...hiddenPaths, ...this.#alwaysHidden];
    const hidden = new HiddenPaths(paths);
    const hiddenInSystem =
      this.#privatePaths.length === 0 ? hidden : new HiddenPaths([...paths, ...this.#privatePaths]);
    return { hidden, hiddenInSystem };
  }

  #listGrants({ access, grants, usesSemaphores, scratchFolder }: Permissions): Grant[] {
    const hiding = this.#hiddenByList.get(access.hiddenPaths) ?? this.#prepareHiding(access);
    this.#hiddenByList.set(access.hiddenPaths, hiding);
    const { hidden, hiddenInSystem } = hiding;

    const sharesMemory = usesSemaphores && !hidden.hasAnyIn(SEMAPHORE_FOLDER);
    return [
      ...SYSTEM_FOLDERS.flatMap((path) => hiddenInSystem.grantsToRead(path)),
      ...access.readablePaths.flatMap((path) => hidden.grantsToRead(path)),
      ...(access.listablePaths ?? []).map((path): Grant => ({ path, right: 'list' })),
      ...DEVICES.map((path): Grant => ({ path, right: 'use' })),
      ...access.writablePaths.map((path): Grant => ({ path, right: 'write' })),
      ...(sharesMemory ? [{ path: SEMAPHORE_FOLDER, right: 'semaphores' } as const] : []),
      { path: scratchFolder, right: access.isScratchReadOnly ? 'read' : 'write' },
      ...grants,
    ];
  }

  /** Starts a confined shell, which must wait for the harness before it runs anything. */
  spawn(request: ShellRequest, permissions: Permissions): ConfinedShell {
    const shell = this.#trySpawn(request, permissions);
    if (shell !== null) return shell;

    if (!this.#canHaveBroker)
      throw new UserError(
        'Programs cannot be confined, as this system refuses a seccomp filter.',
        'Allow the seccomp system call in the container, or pass --no-confine.',
      );
    this.#canHaveBroker = false;
    return this.spawn(request, permissions);
  }

  /** The listener is the new filter's, and has the lowest free number unless another thread opened or closed a file. */
  #openBroker(likelyListener: number, scratchFolder: string): Broker {
    const isNew = (descriptor: number): boolean => !this.#listeners.has(descriptor) && isListener(descriptor);
    const listener = isNew(likelyListener)
      ? likelyListener
      : readdirSync('/proc/self/fd').map(Number).find(isNew);
    if (listener === undefined) throw new Error('The seccomp filter has no listener.');

    this.#listeners.add(listener);
    return new Broker(listener, scratchFolder, (): void => void this.#listeners.delete(listener));
  }

  #findFilter(architecture: Architecture, allowsMetadata: boolean): BigUint64Array {
    const key = `${allowsMetadata} ${this.#canHaveBroker}`;
    const filter =
      this.#filters.get(key) ??
      seccompFilter(architecture, {
        allowsUnixSockets: this.#abi >= ABI_WITH.unixPaths,
        allowsTruncate: this.#abi >= ABI_WITH.truncate,
        allowsMetadata,
        hasBroker: this.#canHaveBroker,
        markerResource: RESOURCES.marker,
      });
    this.#filters.set(key, filter);
    return filter;
  }

  /**
   * The results of the confining calls cannot be read, so their effect is checked instead. The shell exits if it can
   * open the probe file. The result is null unless a call that worked before the filter was loaded fails after it.
   */
  #trySpawn(request: ShellRequest, permissions: Permissions): ConfinedShell | null {
    if (ARCHITECTURE === undefined) throw new Error(`There are no system call numbers for ${process.arch}.`);

    const ruleset = createRuleset(this.#abi, this.#listGrants(permissions));
    const arena = new Arena();
    const filter = this.#findFilter(ARCHITECTURE, permissions.access.writablePaths.length > 0);
    const filterProgram = arena.store(BigUint64Array.of(BigInt(filter.length), arena.store(filter)));

    // Root keeps only the capability to ignore file modes, so that it can judge in a folder that another user owns.
    const kept = this.#isRoot ? CAP_DAC_OVERRIDE : 0;

    const [before, after] = [arena.allocate(16).fill(1), arena.allocate(16).fill(1)];
    const isUntouched = (result: Buffer): boolean => result.every((byte) => byte === 1);
    const lowestFreeDescriptor = libc.open('/', O_CLOEXEC);
    libc.close(lowestFreeDescriptor);

    try {
      const probing = {
        ...request,
        script: `if true 2>/dev/null <"$1"; then exit; fi; shift\n${request.script}`,
        args: [this.#probePath, ...request.args],
      };
      const pid = spawnRestrictedShell(probing, [
        { name: 'prctl', args: [PR_SET_NO_NEW_PRIVS, 1] },
        {
          name: 'capset',
          args: [
            arena.store(Uint32Array.of(CAPABILITY_VERSION_3, 0)),
            arena.store(Uint32Array.of(kept, kept, 0, 0, 0, 0)),
          ],
        },
        { name: 'syscall', args: [RESTRICT_SELF, ruleset] },
        makeFilterProbe(before),
        {
          name: 'syscall',
          args: [
            ARCHITECTURE.seccomp,
            SECCOMP_SET_MODE_FILTER,
            SECCOMP_FILTER_FLAG_SPEC_ALLOW | (this.#canHaveBroker ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0),
            filterProgram,
          ],
        },
        makeFilterProbe(after),
      ]);

      if (isUntouched(before) || !isUntouched(after)) {
        kill(pid);
        reap(pid, 'block');
        return null;
      }
      const { scratchFolder } = permissions;
      return {
        pid,
        broker: this.#canHaveBroker ? this.#openBroker(lowestFreeDescriptor, scratchFolder) : null,
      };
    } finally {
      libc.close(ruleset);
      arena.release();
    }
  }
}
