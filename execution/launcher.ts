import type { Content } from '../model/content.ts';
import type { Execution } from '../model/execution.ts';
import type { LauncherProofs } from '../model/launcher-proof.ts';
import type { Limits } from '../model/limits.ts';
import type { Program, Resident } from '../model/program.ts';

/** Streams that pass through while a program runs. Time spent waiting for them is not held against it. */
export interface LiveStreams {
  /** Null where the program reads the request's `input`. */
  readonly input: AsyncIterable<Uint8Array> | null;
  /** The input comes from a keyboard. */
  readonly isTyped: boolean;
  /** Both outputs go to a terminal, so the program should write each line, and each prompt, at once. */
  readonly isShownOnTerminal: boolean;
  readonly write: (stream: 'stdout' | 'stderr', chunk: Uint8Array) => void;
}

export interface RunRequest {
  readonly program: Program;
  readonly limits: Limits;
  /** The first arguments: paths, which the program gets as absolute ones. A relative one is in the scratch folder. */
  readonly pathArgs?: readonly string[];
  readonly args?: readonly string[];
  /** Standard input; empty if absent. */
  readonly input?: Content;
  /** Files to put in the scratch folder before the run, by relative path. */
  readonly files?: Readonly<Record<string, Content>>;
  /** Empty folders to make in the scratch folder before the run. */
  readonly folders?: readonly string[];
  /** Regular files to fetch from the scratch folder after the run, by relative path. `NAME/` means all below it. */
  readonly collect?: readonly string[];
  /** Start it from this process, where the launcher can. Otherwise it starts plainly. */
  readonly resident?: Resident;
  /** How long it may run past its time limit, so that a report can tell a narrow miss from a wide one. */
  readonly graceMs?: number;
  /** How much of its stderr is kept, half from the start and half from the end; 16 KB by default. */
  readonly keptStderrBytes?: number;
  /** With these, the execution's `output` is empty. */
  readonly live?: LiveStreams;
}

export type Side = 'solution' | 'interactor';

/** An interactive run: two programs, each reading what the other writes. */
export interface InteractiveRequest {
  readonly solution: RunRequest;
  readonly interactor: RunRequest;
  /** Relay the streams through the harness and record them, which is slower. */
  readonly transcribe: boolean;
  /** The interactor sees the end of its input only when the solution exits, even if it closed its output sooner. */
  readonly hidesClosedOutput?: boolean;
  /** Called when the interactor has ended. True if that settles the verdict, so the solution can be stopped. */
  readonly isDecisive: (interactor: Execution) => boolean;
  /** Called when the solution has ended. If true, the interactor first gets to judge what was sent until then. */
  readonly hasFailed: (solution: Execution) => boolean;
}

export interface InteractiveExecution {
  readonly solution: Execution;
  readonly interactor: Execution;
  /** The interactor could learn that the solution had left. Otherwise it decided on what was sent, and on that alone. */
  readonly sawSolutionLeave: boolean;
  readonly transcript: string | null;
}

/**
 * Runs one request at a time. Every process that a run started is gone when the run ends.
 * If the launcher fails or is closed, the promise is rejected: an `Execution` describes only what the program did.
 */
export interface Slot {
  run(request: RunRequest): Promise<Execution>;
  runInteractive(request: InteractiveRequest): Promise<InteractiveExecution>;
}

export interface LauncherOptions {
  readonly confine: boolean;
  /** The real path of the run's own temporary folder. The launcher works below it. */
  readonly workFolder: string;
  /** Our own folders that confined programs must not read, beside `workFolder`. By default, the cache. */
  readonly hiddenPaths?: readonly string[];
  /** Real paths that a program may read only where its `Access` says so, even inside a system folder such as /opt. */
  readonly privatePaths?: readonly string[];
  /** How the launchers did in their self-test on this host. Without it, the test is run each time. */
  readonly proofs?: LauncherProofs;
}

export interface Launcher {
  readonly name: string;
  /** Whether it keeps programs from the files that their `Access` does not list. */
  readonly confines: boolean;
  /** A sentence for each limit or rule that this host cannot enforce. */
  readonly unenforcedLimits: readonly string[];
  /** This is cheap, since a slot sets itself up only when it is first used. */
  createSlot(): Slot;
  /** Frees what the slots keep for a program that is not running and will not run again. */
  release(program: Program): void;
  /** Ends every program at once. Safe to call twice. */
  close(): Promise<void>;
}

/** What a run is rejected with when its launcher is closed under it. */
export class LauncherClosedError extends Error {
  constructor() {
    super('The launcher was closed.');
  }
}

export const NOT_CONFINED =
  'Programs were not confined: that needs Linux 5.13 or later with Landlock and glibc.';
