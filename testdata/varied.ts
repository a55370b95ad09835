import { hashContent } from '../cache/hash.ts';
import { memoize } from '../cache/memoize.ts';
import type { Slot } from '../execution/launcher.ts';
import { VARIED_SHAPES, type VariedShape } from '../generator/search/varied.ts';
import type { Recipe } from '../model/problem.ts';
import { generateInput } from './generate.ts';
import type { Tools } from './tools.ts';

// These decide which shape a case gets, so they are as fixed as its bytes.
const TRIAL_SEED = '0';
const TRIAL_SIZE = 16;

/** Leaves out each shape that makes the same small input as an earlier one, as a tree's shape does for an array. */
async function tryShapes(tools: Tools, slot: Slot, recipe: Recipe): Promise<VariedShape[]> {
  const byHash = new Map<string, VariedShape>();
  for (const varied of VARIED_SHAPES) {
    const { shape, size = TRIAL_SIZE } = varied;
    const trial = await generateInput(tools, slot, recipe, { kind: 'shape', seed: TRIAL_SEED, shape, size });
    // A generator that fails here is reported for the case of that shape.
    const hash = trial.kind === 'generated' ? hashContent(trial.input) : shape.name;
    if (!byHash.has(hash)) byHash.set(hash, varied);
  }
  return [...byHash.values()];
}

/** The shapes that make a difference to a recipe's inputs, in order. */
export function listVariedShapes(tools: Tools, slot: Slot, recipe: Recipe): Promise<readonly VariedShape[]> {
  return memoize(tools.variedShapes, recipe, () => tryShapes(tools, slot, recipe));
}
