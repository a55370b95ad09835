import type { Mistake } from '../../model/mutant.ts';
import type { Choice, Span } from '../change.ts';
import type { Outline } from '../outline.ts';
import type { Syntax } from '../parse.ts';

export interface Edit {
  readonly mistake: Mistake;
  /** The code that the mistake changes, and that a shared program would choose as a whole. */
  readonly node: Syntax;
  /** What is replaced, if only a part of the node. */
  readonly span?: Span;
  readonly to: string;
  /** A `declaration` cannot be chosen at run time. */
  readonly form: Choice['form'] | 'declaration';
  /** Higher for a mistake that is likelier to matter. It is 0 by default. */
  readonly priority?: number;
}

/** The mistakes of one kind that can be made at a node. */
export type Rule = (node: Syntax, outline: Outline) => Edit[];

export function writeTruth({ grammar, path }: Outline, value: boolean): string {
  if (grammar === 'python') return value ? 'True' : 'False';
  return path.endsWith('.c') ? `${Number(value)}` : `${value}`;
}

export function dropStatement(mistake: Mistake, node: Syntax, { grammar }: Outline): Edit {
  return { mistake, node, to: grammar === 'python' ? 'pass' : ';', form: 'statement' };
}
