import type { Slot } from '../execution/launcher.ts';
import { drawArguments } from '../generator/arguments.ts';
import type { DrawRecord } from '../generator/record.ts';
import { type Drawn, type DrawPlan, drawInput } from '../generator/run.ts';
import { type Content, textContent } from '../model/content.ts';
import { exitedCleanly } from '../model/execution.ts';
import { type Limits, TOOL_LIMITS } from '../model/limits.ts';
import type { Recipe } from '../model/problem.ts';
import { executionFault, type ToolFault, toolFault, withArguments } from './fault.ts';
import type { DescriptionWriter, Tools } from './tools.ts';

export type Generated =
  | {
      readonly kind: 'generated';
      /** A large input is a file, which is overwritten when the slot runs this generator again. */
      readonly input: Content;
      /** The random draws, if the plan asks to record them. For a program, they are those of its arguments. */
      readonly record?: DrawRecord;
      /** What a program was called with. */
      readonly args?: readonly string[];
    }
  /** The generator gave up on these draws. */
  | { readonly kind: 'rejected' }
  | ToolFault;

function fromDrawn(drawn: Drawn<string | Uint8Array> | null): Generated {
  if (drawn === null) return { kind: 'rejected' };
  const { text, record } = drawn;
  return {
    kind: 'generated',
    input: typeof text === 'string' ? textContent(text) : { kind: 'bytes', bytes: text },
    record,
  };
}

async function drawDescribed(
  tools: Tools,
  slot: Slot,
  writer: DescriptionWriter,
  plan: DrawPlan,
): Promise<Drawn<Uint8Array> | null> {
  const drawHere = (): Drawn<Uint8Array> | null => drawInput(writer.write, plan);
  // The sizes in a search jump about, and a record costs more to send than to make.
  if (plan.kind !== 'seed' || plan.isRecorded) return drawHere();

  const request = { kind: 'generate', description: writer.description, plan } as const;
  const drawn = await tools.modules.descriptionThreads.perform(slot, request, writer.lastSizeBytes, drawHere);
  writer.lastSizeBytes = drawn?.text.length ?? writer.lastSizeBytes;
  return drawn;
}

/** One input from a description, a module or a program. Neither the guarantees nor the validators are asked. */
export async function generateInput(
  tools: Tools,
  slot: Slot,
  recipe: Recipe,
  plan: DrawPlan,
  limits: Limits = TOOL_LIMITS,
): Promise<Generated> {
  if (recipe.kind === 'description')
    return fromDrawn(await drawDescribed(tools, slot, await tools.makeGenerator(recipe), plan));

  const tool = await tools.programs.loadTool(recipe.source);
  if (tool.kind === 'module') {
    const call = { kind: 'generate', plan, argsTemplate: recipe.args } as const;
    const reply = await tools.modules.call(slot, { bundlePath: tool.bundlePath, call }, limits.cpuMs);
    if (reply.kind === 'returned') return fromDrawn(reply);
    return reply.kind === 'refused'
      ? { kind: 'rejected' }
      : toolFault('generator', recipe.source, reply.kind, reply.reason);
  }

  const drawn = drawInput((draw) => drawArguments(recipe.args, draw), plan);
  if (drawn === null) return { kind: 'rejected' };
  const args = drawn.text;
  const execution = await tools.programs.findStarter(tool.program).run(
    slot,
    (runner) => runner.run({ program: tool.program, limits, args }),
    ({ ending }) => exitedCleanly(ending),
  );
  if (exitedCleanly(execution.ending))
    return { kind: 'generated', input: execution.output, record: drawn.record, args };
  return withArguments(executionFault('generator', recipe.source, execution), args);
}
