import type { DiagnosisKind } from '../../model/diagnosis.ts';

/**
 * A program that fails on its input. A language model wrote each one and labelled its line, before any diagnosis had
 * seen it. A label is where a person would want to be sent: do not move one to agree with the diagnosis.
 */
export interface FaultyProgram {
  readonly name: string;
  readonly file: string;
  /** Null for a wrong but well-defined program, which must get no cause. */
  readonly kind: DiagnosisKind | null;
  /** The line to name ends in `@fault`. Several do only where they are one fault, as in a recursion. */
  readonly source: string;
  readonly input: string;
  readonly answer: string;
}

const MARK = / @fault$/;

/** The source as it is judged, and its labelled lines, from 1. */
export function stripLabels({ source }: FaultyProgram): { text: string; lines: number[] } {
  const rows = source.trimStart().split('\n');
  return {
    text: `${rows.map((row) => row.replace(MARK, '')).join('\n')}\n`,
    lines: rows.flatMap((row, index) => (MARK.test(row) ? index + 1 : [])),
  };
}

export function joinItems(count: number, item: (index: number) => number | string, separator = ' '): string {
  return Array.from({ length: count }, (_, index) => item(index)).join(separator);
}

/** The count on one line and the items on the next. */
export function formatArray(count: number, item: (index: number) => number): string {
  return `${count}\n${joinItems(count, item)}`;
}

/** The tree 1-2-3-..., as its size and its edges. */
export function formatPath(vertices: number): string {
  return `${vertices}\n${joinItems(vertices - 1, (index) => `${index + 1} ${index + 2}`, '\n')}`;
}
