import { ContentMemo } from '../cache/memo.ts';
import type { Slot } from '../execution/launcher.ts';
import type { JudgeContext } from '../judge/context.ts';
import { bundleModule } from '../languages/module.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import { isWithin } from '../model/locations.ts';
import type { Program, ProgramSource } from '../model/program.ts';
import { ConfinedModuleHost } from './module/confined-host.ts';
import { ModuleHost } from './module/host.ts';
import type { ModuleCall, ModuleReply } from './module/protocol.ts';
import { buildTool } from './programs.ts';

/** A generator, reference, validator or guarantee, ready to be called. */
export type Tool =
  | { readonly kind: 'module'; readonly bundlePath: string; readonly fingerprint: () => Promise<Fingerprint> }
  | { readonly kind: 'program'; readonly program: Program; readonly fingerprint: () => Promise<Fingerprint> };

/** What lasts for one job. */
interface Supplies {
  readonly tools: Map<string, Promise<Tool>>;
  readonly hosts: Map<Slot, ModuleHost | ConfinedModuleHost>;
  readonly memo: ContentMemo;
}

/** By launcher, which a context shares with those derived from it. */
const suppliesByLauncher = new WeakMap<object, Supplies>();

function suppliesOf(context: JudgeContext): Supplies {
  const known = suppliesByLauncher.get(context.launcher);
  if (known !== undefined) return known;
  const supplies: Supplies = { tools: new Map(), hosts: new Map(), memo: new ContentMemo(context.cache) };
  const stopHosts = (): void => {
    for (const host of supplies.hosts.values()) host.stop();
  };
  context.control.signal.addEventListener('abort', stopHosts);
  context.cleanups.push(async (): Promise<void> => {
    context.control.signal.removeEventListener('abort', stopHosts);
    stopHosts();
    if (context.cache.isPersistent) await supplies.memo.release();
  });
  suppliesByLauncher.set(context.launcher, supplies);
  return supplies;
}

export function memoOf(context: JudgeContext): ContentMemo {
  return suppliesOf(context).memo;
}

async function prepare(context: JudgeContext, source: ProgramSource): Promise<Tool> {
  // A package's programs are written for another judge, and are always confined.
  const mayBeModule = source.kind === 'path' && ['judgekit', 'loose'].includes(context.problem.format);
  const bundled = mayBeModule ? await bundleModule(source.path, context.cache) : null;
  if (bundled === null) return { ...(await buildTool(context, source)), kind: 'program' };
  context.control.emit({ type: 'files-used', paths: bundled.sourcePaths });
  return { kind: 'module', ...bundled };
}

/** Built once for a job. A compile error is a UserError. */
export function toolOf(context: JudgeContext, source: ProgramSource): Promise<Tool> {
  const { tools } = suppliesOf(context);
  const key = JSON.stringify(source);
  const tool = tools.get(key) ?? prepare(context, source);
  tools.set(key, tool);
  return tool;
}

/** Each slot has its own thread for modules. */
export async function callModule(
  context: JudgeContext,
  slot: Slot,
  bundlePath: string,
  call: ModuleCall,
  limitMs: number = TOOL_LIMITS.cpuMs,
): Promise<ModuleReply> {
  const { hosts } = suppliesOf(context);
  const isFromZip = isWithin(context.problem.folder, context.workFolder);
  const host = hosts.get(slot) ?? (isFromZip ? new ConfinedModuleHost(context.launcher) : new ModuleHost());
  hosts.set(slot, host);
  context.control.signal.throwIfAborted();
  const reply = await host.call({ bundlePath, call }, limitMs);
  context.control.signal.throwIfAborted();
  return reply;
}
