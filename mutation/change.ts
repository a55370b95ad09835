import type { Mistake, Mutant } from '../model/mutant.ts';

/** C is read as C++. */
export type Grammar = 'cpp' | 'java' | 'python';

export interface MutatedFile {
  readonly path: string;
  readonly grammar: Grammar;
  /** Less a BOM, and with the line endings that it has on disk. */
  readonly text: string;
  /** What gives the text its bytes back. */
  readonly encoding: 'utf8' | 'latin1';
}

/** A part of a text, in UTF-16 units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The code around a change that a program can choose, as it runs, to take in its changed form. */
export interface Choice extends Span {
  readonly form: 'value' | 'condition' | 'statement';
}

export interface Change extends Span {
  readonly mistake: Mistake;
  readonly to: string;
  /** Null where only a build of its own can make the change, as for a type or a constant. */
  readonly choice: Choice | null;
  /** Of the mutants that need a build of their own, those with a higher number run first. */
  readonly priority: number;
}

/** A mutant with what it takes to build it. */
export interface SourceMutant extends Mutant {
  readonly source: MutatedFile;
  readonly change: Change;
}

/** The mutant's whole source, or that part of it which has the place of `span`. */
export function applyMutant(
  { source: { text }, change }: Pick<SourceMutant, 'source' | 'change'>,
  span: Span = { start: 0, end: text.length },
): string {
  return text.slice(span.start, change.start) + change.to + text.slice(change.end, span.end);
}
