import type { Slot } from '../execution/launcher.ts';
import type { Solution } from '../judge/solution.ts';
import type { Difference, Marks } from '../model/comparison.ts';
import type { Content } from '../model/content.ts';
import type { Diagnosed } from '../model/diagnosis.ts';
import type { Execution } from '../model/execution.ts';
import type { Limits } from '../model/limits.ts';
import type { Shard } from '../model/options.ts';
import type { Counterexample as ReportedCounterexample } from '../model/report.ts';
import type { Verdict } from '../model/result.ts';
import type { InputSource } from '../testdata/draw.ts';

/** An input, and the group whose guarantees it keeps. */
export interface GroupInput {
  readonly input: Content;
  readonly group: string;
}

/** A solution that failed on an input. Its bytes are in memory, so it outlasts the slot that ran it. */
export interface Failure extends Diagnosed, Pick<Execution, 'ending' | 'cpuMs'> {
  readonly solution: Solution;
  /** Where the reference gave no answer, the solution whose output was used as the answer. */
  readonly against: Solution | null;
  readonly group: string;
  readonly input: Uint8Array;
  /** Null where the failure shows without an answer, and there is none to trust. */
  readonly answer: Uint8Array | null;
  /** The start of a very long output. */
  readonly output: Uint8Array;
  readonly verdict: Verdict;
  readonly message: string;
  readonly difference?: Difference;
  readonly marks?: Marks;
  readonly stderr: string;
}

export interface HuntRequest {
  /** Each input is given to these in order, until one fails. */
  readonly solutions: readonly Solution[];
  /** Attempts take turns among these. */
  readonly inputSources: readonly InputSource[];
  readonly seed: string;
  /** Attempts in all, over all shards. Without it and `durationMs`, only a failure ends the search. */
  readonly runs?: number;
  readonly durationMs?: number;
  readonly shard?: Shard;
  /** Where the reference then refuses an input, the first solution's output is used as the answer. */
  readonly ignoreGuarantees?: boolean;
  /** An input that this turns down passes without being run, in the search and in shrinking. */
  readonly isOfInterest?: (slot: Slot, subject: GroupInput) => Promise<boolean>;
  /** Which failures count, in the search and in shrinking. Defaults to all. */
  readonly isWanted?: (failure: Failure) => boolean;
  /** What the reference may take before the search stays smaller. Defaults to the time limit. */
  readonly referenceMs?: number;
  /** Where the reference fails only on large inputs, later ones stay smaller. Otherwise that is its fault. */
  readonly excusesLargeInputs?: boolean;
  /** No input has an answer, so the search tries the largest ones early. */
  readonly lacksReference?: boolean;
  /** Has the largest inputs tried too. Gives the solution to run on those that the reference cannot answer. */
  readonly openUnanswered?: () => Promise<Solution>;
  /** The inputs come from a guess, so one that a validator turns away is only dropped. */
  readonly dropsInvalid?: boolean;
  readonly generatorLimits?: Limits;
  readonly shrinkMs?: number;
}

/** The smallest failure that shrinking reached. */
export interface Counterexample
  extends Pick<
    ReportedCounterexample,
    'attempt' | 'originalBytes' | 'shrinkRuns' | 'isFullyShrunk' | 'flaky'
  > {
  readonly failure: Failure;
}

export interface HuntResult {
  /** Inputs that were judged, up to and with the first failure. */
  readonly runs: number;
  readonly counterexample: Counterexample | null;
}
