import type { Content } from '../model/content.ts';
import type { Execution } from '../model/execution.ts';
import type { Limits } from '../model/limits.ts';
import type { Program } from '../model/program.ts';

export interface RunRequest {
  readonly program: Program;
  readonly limits: Limits;
  readonly args?: readonly string[];
  /** Standard input; empty if absent. */
  readonly input?: Content;
  /** Laid in the scratch folder first, by relative path. */
  readonly files?: Readonly<Record<string, Content>>;
  /** Empty folders made in the scratch folder first. */
  readonly folders?: readonly string[];
  /** Relative paths of regular files to fetch from the scratch folder afterwards. `NAME/` is all that lie below it. */
  readonly collect?: readonly string[];
  /** Start it afresh even if it has a warm start. */
  readonly cold?: boolean;
  /** How far past its time limit it may run, which tells a narrow miss from a wide one. */
  readonly graceMs?: number;
}

/** Two programs, each reading what the other writes. */
export interface InteractiveRequest {
  readonly solution: RunRequest;
  readonly interactor: RunRequest;
  /** Relay the streams through the harness and record them, which is slower. */
  readonly transcribe: boolean;
  /** The interactor meets the end of its input only when the solution ends, even if that closes its output sooner. */
  readonly hidesClosedOutput?: boolean;
  /** Asked if the interactor ends first: whether the solution can be stopped at once. */
  readonly isDecisive: (interactor: Execution) => boolean;
}

export interface InteractiveExecution {
  readonly solution: Execution;
  readonly interactor: Execution;
  readonly endedFirst: 'solution' | 'interactor';
  readonly transcript: string | null;
}

/**
 * Runs one request at a time. Nothing that a run started outlives it.
 * A fault of the launcher, or its closing, is a rejected promise and never an `Execution`.
 */
export interface Slot {
  run(request: RunRequest): Promise<Execution>;
  runInteractive(request: InteractiveRequest): Promise<InteractiveExecution>;
}

export interface LauncherOptions {
  readonly confine: boolean;
  /** The real path of the run's own temporary folder. The launcher works below it. */
  readonly workFolder: string;
}

export interface Launcher {
  readonly name: 'linux' | 'portable';
  /** Whether it keeps programs from the files that their `Access` does not list. */
  readonly confines: boolean;
  /** A sentence for each limit or rule that this host cannot enforce. */
  readonly unenforcedLimits: readonly string[];
  /** Cheap: a slot sets itself up when it is first used. */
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
