// The parts of a report of `mutate`. After changing one, run `npm run schema`.
import type { Mutant } from './mutant.ts';
import type { Verdict } from './result.ts';

export interface NumberedMutant extends Mutant {
  /** Its place among all the mutants of the run, from 0, whichever shard ran it. */
  readonly index: number;
}

/** A valid input that shows a mutant wrong, although it passes the tests. */
export interface Hole {
  /** The subtask whose tests it passes, and for which the input is valid. Null for the whole problem. */
  readonly subtask: string | null;
  readonly input: string;
  readonly expected: string;
  readonly actual: string;
  readonly verdict: Verdict;
  readonly message: string;
  /** The saved case that closes it. Its input may be another hole's. */
  readonly savedPath: string | null;
}

export interface MutantResult extends NumberedMutant {
  /** A survivor passes every test, or is a hole of a subtask. */
  readonly status: 'killed' | 'survived';
  /** That of its first hole. Null where none is known, so that a survivor may be a right program. */
  readonly input: string | null;
  readonly holes: readonly Hole[];
  /** A case that it fails under the problem's own limits. */
  readonly killedBy: { readonly case: string; readonly verdict: Verdict } | null;
}

export interface MutatedSource {
  readonly file: string;
  readonly text: string;
}

export interface Mutation {
  readonly sources: readonly MutatedSource[];
  readonly caseCount: number;
  readonly mutants: readonly MutantResult[];
  /** The mutants that time or an interrupt kept from being judged. */
  readonly unreached: readonly NumberedMutant[];
  /** How many valid inputs the survivors were tried on. */
  readonly runs: number;
}

export function isHole({ holes }: MutantResult): boolean {
  return holes.length > 0;
}

/** A run that judged no mutant has measured nothing, and so cannot succeed. */
export function isSuccess(mutants: readonly MutantResult[]): boolean {
  return mutants.length > 0 && !mutants.some(isHole);
}

/** It passes every test, and no input is known to show it wrong. */
export function isUnproven({ status, holes }: MutantResult): boolean {
  return status === 'survived' && holes.length === 0;
}
