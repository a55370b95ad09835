import type { Readable, Writable } from 'node:stream';
import type { Ending } from '../model/execution.ts';
import type { Limits } from '../model/limits.ts';

/** A file that the harness has opened, and closes once the process has ended. */
export interface OpenFile {
  readonly descriptor: number;
  readonly path: string;
}

export interface ProcessRequest {
  /** The executable and its arguments. A bare name is looked up in the PATH of `environment`. */
  readonly words: readonly string[];
  readonly workingFolder: string;
  readonly environment: Readonly<Record<string, string>>;
  readonly stdin: OpenFile | 'pipe';
  readonly stdout: OpenFile | 'pipe';
  /** The caller enforces these from samples. A driver sets the stack from them, and may set backstops in the system. */
  readonly limits: Limits;
}

/** What a process and all that it started have used so far. */
export interface Reading {
  readonly cpuMs: number;
  /** The caller keeps the greatest, so a sample may give the present size. */
  readonly peakBytes: number;
  /** How many are alive, where the driver can count them. */
  readonly processCount?: number;
  /** The system has not let it begin yet, as while macOS scans a new executable. */
  readonly isLoading?: boolean;
}

export type Outcome =
  | { readonly ending: Ending; readonly reading: Reading | null }
  | { readonly startFailure: string; readonly hint?: string };

export interface DrivenProcess {
  /** Undefined if it could not be started. */
  readonly pid: number | undefined;
  /** A stream for each 'pipe' of the request, even if it could not be started. The caller destroys them. */
  readonly stdin: Writable | null;
  readonly stdout: Readable | null;
  readonly stderr: Readable;
  /** Fulfilled as soon as the process has ended, and what it left running has been killed. */
  readonly outcome: Promise<Outcome>;
  /** Null if nothing can be measured just now. Never called after `outcome` has settled. */
  sample(): Reading | null;
  /** Kills it and all that it started, so that `outcome` settles. Safe to call again, and after its end. */
  kill(): void;
}

/** All that a system must supply to get a launcher. `driven/` does the rest. */
export interface Driver {
  /** Without readings, wall time is held to the time limit. */
  readonly measures: boolean;
  /** A sentence for each limit that this driver cannot enforce. */
  readonly unenforcedLimits: readonly string[];
  start(request: ProcessRequest): DrivenProcess;
  /** Called once, when all its processes have ended. */
  close?(): void;
}
