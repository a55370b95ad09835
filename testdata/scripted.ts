import { hashContent } from '../cache/hash.ts';
import type { Slot } from '../execution/launcher.ts';
import { type Content, contentSizeBytes, readContentText } from '../model/content.ts';
import { exitedCleanly } from '../model/execution.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import { displayPath } from '../model/locations.ts';
import type { GeneratorCall, ScriptedOrigin } from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';
import { executionFault, SetterFault, type ToolFault, toolFault, withArguments } from './fault.ts';
import type { Tools } from './tools.ts';

/** Large files last until the slot runs this generator again. */
export interface Called {
  readonly kind: 'called';
  readonly input: Content;
  /** Null unless the generator wrote one. */
  readonly answer: Content | null;
}

const LARGEST_SETTINGS_BYTES = 64 * 1024;

async function hasOnlyKeys(settings: Content, keys: readonly string[]): Promise<boolean> {
  if (contentSizeBytes(settings) > LARGEST_SETTINGS_BYTES) return false;

  const { isMap, parseDocument } = await import('yaml');
  const { contents, errors } = parseDocument(readContentText(settings));
  if (errors.length > 0) return false;
  return (
    contents === null || (isMap(contents) && contents.items.every(({ key }) => keys.includes(String(key))))
  );
}

async function callOnce(
  { programs }: Tools,
  slot: Slot,
  { source, fileStem, ignoredKeys = [] }: GeneratorCall,
  args: readonly string[],
): Promise<Called | ToolFault> {
  const { program } = await programs.buildSetterProgram(source);
  const collect =
    fileStem === undefined ? [] : ['in', 'ans', 'yaml'].map((ending) => `${fileStem}.${ending}`);
  const execution = await programs.findStarter(program).run(
    slot,
    (runner) => runner.run({ program, limits: TOOL_LIMITS, args, collect }),
    ({ ending }) => exitedCleanly(ending),
  );
  if (!exitedCleanly(execution.ending)) return executionFault('generator', source, execution);

  const [input, answer = null, settings] = collect.map((name) => execution.collected[name]);
  if (settings !== undefined && !(await hasOnlyKeys(settings, ignoredKeys))) {
    const deed = `wrote settings to ${fileStem}.yaml, which judgekit does not support. State them under the case's "yaml" key.`;
    return toolFault('generator', source, 'refused', deed);
  }
  if (fileStem !== undefined && input === undefined && contentSizeBytes(execution.output) === 0)
    return toolFault('generator', source, 'crashed', `printed nothing, and wrote no ${fileStem}.in.`);
  return { kind: 'called', input: input ?? execution.output, answer };
}

export async function callGenerator(
  tools: Tools,
  slot: Slot,
  call: GeneratorCall,
): Promise<Called | ToolFault> {
  let { args } = call;
  let called = await callOnce(tools, slot, call, args);
  for (const retryArgs of call.retryArgs ?? []) {
    if (called.kind === 'called' || called.cause !== 'crashed') break;
    args = retryArgs;
    called = await callOnce(tools, slot, call, args);
  }
  return called.kind === 'fault' ? withArguments(called, args) : called;
}

/** Throws a SetterFault unless the content has the hash that the problem states. `maker` is null for a given file. */
export function requireHash(
  caseName: string,
  { hashes }: ScriptedOrigin,
  part: 'input' | 'answer',
  content: Content,
  maker: ProgramSource | null,
): Content {
  const stated = hashes?.[part];
  if (hashes === undefined || stated === undefined) return content;

  const hash = hashContent(content);
  if (hash === stated.toLowerCase()) return content.kind === 'file' ? { ...content, hash } : content;

  const mismatch = `has the SHA-256 ${hash}, but ${displayPath(hashes.path)} states ${stated}.`;
  const role = part === 'input' ? 'generator' : 'reference';
  const fault = toolFault(role, maker, 'other-bytes', `made an ${part} that ${mismatch}`);
  throw new SetterFault(maker === null ? { ...fault, message: `Its ${part} ${mismatch}` } : fault, caseName);
}
