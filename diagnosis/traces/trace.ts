import type { DiagnosisKind } from '../../model/diagnosis.ts';
import type { Program } from '../../model/program.ts';
import type { Frame } from '../source-place.ts';

/** An exception or a panic that nothing caught. */
export interface Trace {
  /** "IndexError", "panic". */
  readonly title: string;
  /** The runtime's own words. It may be empty, or have several lines. */
  readonly message: string;
  /** Innermost first. */
  readonly frames: readonly Frame[];
  /** It ended one thread only, so the program may have gone on to any ending. */
  readonly isInThread?: boolean;
}

/** How one runtime reports a failure. */
export interface TraceFormat {
  /** The exit codes and signals with which it ends a program that failed so. */
  readonly endings: readonly (number | string)[];
  /** The traces in a standard error whose lines end in LF, in their order. */
  readonly read: (stderr: string, program: Program) => Trace[];
  /** The first row that matches "title: message" gives the kind. */
  readonly kinds: readonly (readonly [RegExp, DiagnosisKind])[];
}

/** The frames that a global pattern finds with its groups `path`, `line` and perhaps `column`. */
export function matchFrames(text: string, pattern: RegExp): Frame[] {
  return [...text.matchAll(pattern)].map(
    ({ groups: { path = '', line, column } = {} }): Frame => ({
      path,
      line: Number(line),
      ...(column && { column: Number(column) }),
    }),
  );
}
