import type { Slot } from '../execution/launcher.ts';
import { deriveSeed } from '../generator/seed.ts';
import type { JudgeContext } from '../judge/context.ts';
import type { Content } from '../model/content.ts';
import type { Recipe } from '../model/problem.ts';
import { formatCount } from '../model/units.ts';
import { type ToolFault, toolFault } from './fault.ts';
import { generateInput } from './generate.ts';
import { checkGuarantees } from './validate.ts';

export type DrawnCase = { readonly kind: 'drawn'; readonly input: Content } | ToolFault;

const MOST_DRAWS = 1000;

export function generatorFault(recipe: Recipe, cause: ToolFault['cause'], deed: string): ToolFault {
  return toolFault('generator', recipe.kind === 'generator' ? recipe.source : null, cause, deed);
}

/** The input of a generated case: the first from this seed that keeps the guarantees. */
export async function drawCase(
  context: JudgeContext,
  slot: Slot,
  recipe: Recipe,
  seed: string,
  group: string,
): Promise<DrawnCase> {
  let lastReason = 'Its draws were rejected.';
  for (let drawCount = 0; drawCount < MOST_DRAWS; drawCount++) {
    const generated = await generateInput(context, slot, recipe, {
      kind: 'seed',
      seed: drawCount === 0 ? seed : deriveSeed(seed, drawCount),
    });
    if (generated.kind === 'fault') return generated;
    if (generated.kind === 'rejected') continue;
    const kept = await checkGuarantees(context, slot, generated.input, group);
    if (kept.kind === 'fault') return kept;
    if (kept.kind === 'valid') return { kind: 'drawn', input: generated.input };
    lastReason = kept.message;
  }
  return generatorFault(
    recipe,
    'refused',
    `gave no usable input in ${formatCount(MOST_DRAWS, 'draw')}. The last: ${lastReason}`,
  );
}
