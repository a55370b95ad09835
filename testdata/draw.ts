import type { Slot } from '../execution/launcher.ts';
import type { DrawPlan } from '../generator/run.ts';
import { deriveSeed } from '../generator/seed.ts';
import type { Content } from '../model/content.ts';
import type { Limits } from '../model/limits.ts';
import type { GeneratedOrigin, Recipe } from '../model/problem.ts';
import { formatCount } from '../model/units.ts';
import { generatorFault, type ToolFault } from './fault.ts';
import { generateInput } from './generate.ts';
import type { Tools } from './tools.ts';
import { checkGuarantees } from './validate.ts';

/** A way to make inputs, and the group whose guarantees they keep. */
export interface InputSource {
  readonly group: string;
  readonly recipe: Recipe;
}

/** An input, and how to make it again. */
export interface DrawnInput<Plan extends DrawPlan = DrawPlan> extends InputSource {
  readonly kind: 'drawn';
  readonly input: Content;
  readonly plan: Plan;
  /** What a generator program was called with. */
  readonly args?: readonly string[];
}

export interface DrawOptions {
  readonly generatorLimits?: Limits;
  readonly ignoreGuarantees?: boolean;
}

export const MOST_DRAWS = 1000;
/** The guarantees may rule a shape out, so after this many draws a case is a uniform one. Its bytes depend on this. */
const MOST_SHAPED_DRAWS = 4;

/** Generates inputs until one keeps the guarantees. `planDraw` gives the plan of each try, counted from 0. */
export async function drawUntilValid<Plan extends DrawPlan>(
  tools: Tools,
  slot: Slot,
  { group, recipe }: InputSource,
  planDraw: (drawCount: number) => Plan,
  { generatorLimits, ignoreGuarantees }: DrawOptions = {},
): Promise<DrawnInput<Plan> | ToolFault> {
  let lastReason = 'Its draws were rejected.';
  for (let drawCount = 0; drawCount < MOST_DRAWS; drawCount++) {
    const plan = planDraw(drawCount);
    const generated = await generateInput(tools, slot, recipe, plan, generatorLimits);
    if (generated.kind === 'fault') return generated;
    if (generated.kind === 'rejected') continue;

    const { input, args } = generated;
    const kept = ignoreGuarantees ? null : await checkGuarantees(tools, slot, input, group);
    if (kept?.kind === 'fault') return kept;
    if (kept?.kind !== 'invalid') return { kind: 'drawn', group, recipe, input, plan, args };
    lastReason = kept.message;
  }
  const deed = `gave no usable input in ${formatCount(MOST_DRAWS, 'draw')}. The last: ${lastReason}`;
  return generatorFault(recipe, 'refused', deed);
}

/** The input of a generated case: the first from its seed that keeps the guarantees. */
export async function drawCase(
  tools: Tools,
  slot: Slot,
  group: string,
  { recipe, seed, shapeIndex }: GeneratedOrigin,
): Promise<DrawnInput | ToolFault> {
  const varied =
    shapeIndex === undefined
      ? undefined
      : (await (await import('./varied.ts')).listVariedShapes(tools, slot, recipe))[shapeIndex];

  return drawUntilValid(tools, slot, { recipe, group }, (drawCount): DrawPlan => {
    const ownSeed = drawCount === 0 ? seed : deriveSeed(seed, drawCount);
    return varied === undefined || drawCount >= MOST_SHAPED_DRAWS
      ? { kind: 'seed', seed: ownSeed }
      : { kind: 'shape', seed: ownSeed, ...varied };
  });
}
