import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { JudgeContext } from '../judge/context.ts';
import type { Builder } from '../languages/builder.ts';
import { UserError } from '../model/error.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import { displayPath, isWithin } from '../model/locations.ts';
import type { BuildResult, ProgramSource } from '../model/program.ts';

export type BuiltProgram = Extract<BuildResult, { kind: 'built' }>;

const NOTHING_HIDDEN: readonly string[] = [];
const toolsByBuilder = new WeakMap<Builder, Map<string, Promise<BuiltProgram>>>();

function allowedPaths({ options }: JudgeContext): string[] {
  return (options.allowRead ?? []).map((path): string => {
    if (existsSync(path)) return resolve(path);
    throw new UserError(`--allow-read ${path}: no such file or folder.`, 'Check the path.');
  });
}

export function sourceName(source: ProgramSource): string {
  return source.kind === 'command' ? source.command : displayPath(source.path);
}

/** What a zip was unpacked to is not the user's to change. */
function noteFilesUsed({ control, workFolder }: JudgeContext, result: BuildResult): void {
  const paths = result.kind === 'built' ? result.program.sourcePaths : result.sourcePaths;
  control.emit({ type: 'files-used', paths: paths.filter((path) => !isWithin(path, workFolder)) });
}

/** A contestant's program, or one of the problem's known solutions. It cannot read the problem's secrets. */
export async function buildSolution(context: JudgeContext, source: ProgramSource): Promise<BuildResult> {
  const { problem, options } = context;
  const result = await context.builder.build(source, {
    role: 'solution',
    readablePaths: allowedPaths(context),
    hiddenPaths: problem.secretPaths,
    memoryBytes: context.limits.memoryBytes,
    compileFlags: options.compileFlags,
    language: options.language,
    pythonImports: problem.pythonImports ?? undefined,
    extrasByLanguage: problem.solutionExtras,
    extrasConstants: problem.solutionConstants,
    emit: context.control.emit,
    testlibPath: options.testlib,
  });
  noteFilesUsed(context, result);
  return result;
}

async function buildToolAfresh(context: JudgeContext, source: ProgramSource): Promise<BuiltProgram> {
  const result = await context.builder.build(source, {
    role: 'tool',
    readablePaths: [context.problem.folder, ...allowedPaths(context)],
    hiddenPaths: NOTHING_HIDDEN,
    memoryBytes: TOOL_LIMITS.memoryBytes,
    emit: context.control.emit,
    testlibPath: context.options.testlib,
  });
  noteFilesUsed(context, result);
  if (result.kind === 'built') return result;
  throw new UserError(
    `${sourceName(source)} does not compile:\n${result.message.trimEnd()}`,
    'Mend it, and run the command again.',
  );
}

/** A setter's program, built once for the job. It may read the problem's folder. */
export function buildTool(context: JudgeContext, source: ProgramSource): Promise<BuiltProgram> {
  const tools = toolsByBuilder.get(context.builder) ?? new Map<string, Promise<BuiltProgram>>();
  toolsByBuilder.set(context.builder, tools);
  const key = JSON.stringify(source);
  const tool = tools.get(key) ?? buildToolAfresh(context, source);
  tools.set(key, tool);
  return tool;
}
