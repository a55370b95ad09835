import type { Slot } from '../execution/launcher.ts';
import { drawArguments } from '../generator/arguments.ts';
import type { DrawRecord } from '../generator/record.ts';
import { type Drawn, type DrawPlan, drawInput } from '../generator/run.ts';
import type { JudgeContext } from '../judge/context.ts';
import { type Content, textContent } from '../model/content.ts';
import type { Draw } from '../model/draw.ts';
import { exitedCleanly } from '../model/execution.ts';
import { type Limits, TOOL_LIMITS } from '../model/limits.ts';
import type { Problem, Recipe } from '../model/problem.ts';
import { descriptionOf } from './describe.ts';
import { executionFault, type ToolFault, toolFault } from './fault.ts';
import { callModule, toolOf } from './tools.ts';

export type Generated =
  | {
      readonly kind: 'generated';
      /** A large one lasts until the slot runs the same generator again. */
      readonly input: Content;
      /** If the plan records. For a program, these are the draws of its arguments. */
      readonly record?: DrawRecord;
      /** What a program was called with. */
      readonly args?: readonly string[];
    }
  /** The generator gave up on these draws. */
  | { readonly kind: 'rejected' }
  | ToolFault;

type DescriptionRecipe = Extract<Recipe, { kind: 'description' }>;

const generators = new WeakMap<DescriptionRecipe, (draw: Draw) => string>();

async function generatorOf(problem: Problem, recipe: DescriptionRecipe): Promise<(draw: Draw) => string> {
  const description = await descriptionOf(problem, recipe.narrowing);
  if (description === null) throw new Error(`${problem.name} has no description to generate from.`);
  const generate = (await import('../generator/description/generate.ts')).descriptionGenerator(description);
  generators.set(recipe, generate);
  return generate;
}

function fromDrawn(drawn: Drawn | null): Generated {
  return drawn === null
    ? { kind: 'rejected' }
    : { kind: 'generated', input: textContent(drawn.text), record: drawn.record };
}

/** One input from a description, a module or a program. Neither the guarantees nor the validators are asked. */
export async function generateInput(
  context: JudgeContext,
  slot: Slot,
  recipe: Recipe,
  plan: DrawPlan,
  limits: Limits = TOOL_LIMITS,
): Promise<Generated> {
  if (recipe.kind === 'description') {
    return fromDrawn(drawInput(generators.get(recipe) ?? (await generatorOf(context.problem, recipe)), plan));
  }
  const tool = await toolOf(context, recipe.source);
  if (tool.kind === 'module') {
    const reply = await callModule(
      context,
      slot,
      tool.bundlePath,
      { kind: 'generate', plan, argsTemplate: recipe.args },
      limits.cpuMs,
    );
    if (reply.kind === 'returned') return fromDrawn(reply);
    return reply.kind === 'refused'
      ? { kind: 'rejected' }
      : toolFault('generator', recipe.source, reply.kind, reply.reason);
  }
  const drawn = drawInput((draw) => JSON.stringify(drawArguments(recipe.args, draw)), plan);
  if (drawn === null) return { kind: 'rejected' };
  const args: string[] = JSON.parse(drawn.text);
  const execution = await slot.run({ program: tool.program, limits, args });
  if (exitedCleanly(execution.ending))
    return { kind: 'generated', input: execution.output, record: drawn.record, args };
  const fault = executionFault('generator', recipe.source, execution);
  return args.length === 0
    ? fault
    : { ...fault, message: `${fault.message}\nIts arguments were: ${args.join(' ')}` };
}
