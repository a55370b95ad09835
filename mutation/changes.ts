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

/** A compile takes as long as many mutants' runs, so a file gets only this many of each mistake that need their own. */
const MOST_OWN_BUILDS: Readonly<Partial<Record<Mistake, number>>> = {
  'narrowed-type': 3,
  'small-array': 2,
  'small-infinity': 2,
  'missing-reset': 2,
  'missing-modulus': 2,
};

function toChange(edit: Edit, outline: Outline): Change {
  const { mistake, node, to, span: { start, end } = node } = edit;
  const choice = findChoice(edit, outline);
  const from = outline.text.slice(start, end);
  if (!/[\r\n]/.test(from)) return { mistake, start, end, to, choice };

  // Of code that takes several lines, only the part that differs is the change.
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && from[head] === to[head]) head++;
  while (head + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  // It keeps a character of what was there, so that it is never a change from nothing.
  if (head + tail === from.length && head > 0) head--;
  return { mistake, start: start + head, end: end - tail, to: to.slice(head, to.length - tail), choice };
}

export async function listChanges(file: MutatedFile): Promise<Change[]> {
  const outline = await readOutline(file);
  const relevant = new Set(listRelevantNodes(outline));
  const edits = [...relevant]
    .flatMap((node): Edit[] => RULES.flatMap((rule): Edit[] => rule(node, outline)))
    .filter(({ node }): boolean => relevant.has(node) && !node.hasError && node.parent?.type !== 'ERROR')
    .sort((left, right): number => (right.priority ?? 0) - (left.priority ?? 0));

  const ownBuildsLeft = { ...MOST_OWN_BUILDS };
  return edits
    .map((edit): Change => toChange(edit, outline))
    .filter(({ mistake, choice }): boolean => {
      if (choice !== null || file.grammar === 'python') return true;
      const left = ownBuildsLeft[mistake] ?? 0;
      ownBuildsLeft[mistake] = left - 1;
      return left > 0;
    });
}
