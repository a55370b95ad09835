import type { Mistake } from '../model/mutant.ts';
import type { Change, MutatedFile } from './change.ts';
import { findChoice } from './choice.ts';
import { dropModulus, dropOne, shiftLoop } from './mistakes/arithmetic.ts';
import { dropBranch, dropOperand, moveBoundary, swapExtreme } from './mistakes/conditions.ts';
import { dropReset, keepLocal } from './mistakes/resets.ts';
import type { Edit, Rule } from './mistakes/rule.ts';
import { shrinkArray, shrinkInfinity } from './mistakes/sizes.ts';
import { narrowType } from './mistakes/types.ts';
import { type Outline, readOutline } from './outline.ts';
import { listRelevantNodes } from './relevance.ts';

const RULES: readonly Rule[] = [
  moveBoundary,
  dropOne,
  shiftLoop,
  dropOperand,
  dropBranch,
  narrowType,
  dropModulus,
  shrinkArray,
  shrinkInfinity,
  swapExtreme,
  dropReset,
  keepLocal,
];

/** Any other mistake that cannot be chosen at run time is in a constant expression, where it is seldom made. */
const WORTH_A_BUILD: readonly Mistake[] = [
  'narrowed-type',
  'small-array',
  'small-infinity',
  'missing-reset',
  'missing-modulus',
];

function toChange(edit: Edit, outline: Outline): Change {
  const { mistake, node, priority = 0, span: { start, end } = node } = edit;
  // Python's `if(a)or(b):` must not become `ifFalse:`.
  const to =
    start === node.start && /^\w\w$/.test(outline.text.charAt(start - 1) + edit.to.charAt(0))
      ? ` ${edit.to}`
      : edit.to;
  const choice = findChoice(edit, outline);
  const from = outline.text.slice(start, end);
  if (!/[\r\n]/.test(from)) return { mistake, start, end, to, choice, priority };

  // Of code that takes several lines, only the part that differs is the change.
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && from[head] === to[head]) head++;
  while (head + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  // It keeps a character of what was there, so that it is never a change from nothing.
  if (head + tail === from.length && head > 0) head--;
  const differing = to.slice(head, to.length - tail);
  return { mistake, start: start + head, end: end - tail, to: differing, choice, priority };
}

export async function listChanges(file: MutatedFile): Promise<Change[]> {
  const outline = await readOutline(file);
  const relevant = new Set(listRelevantNodes(outline));
  const edits = [...relevant]
    .flatMap((node): Edit[] => RULES.flatMap((rule): Edit[] => rule(node, outline)))
    .filter(({ node }): boolean => relevant.has(node) && !node.hasError && node.parent?.type !== 'ERROR');

  const changes = edits.map((edit): Change => toChange(edit, outline));
  if (file.grammar === 'python') return changes;
  return changes.filter(({ choice, mistake }) => choice !== null || WORTH_A_BUILD.includes(mistake));
}
