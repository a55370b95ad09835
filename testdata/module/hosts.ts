import { memoize } from '../../cache/memoize.ts';
import type { Launcher, Slot } from '../../execution/launcher.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import { ConfinedModuleHost } from './confined-host.ts';
import { DescriptionThreads } from './description-threads.ts';
import { ModuleHost } from './host.ts';
import type { ModuleReply, ModuleRequest } from './protocol.ts';

/** Calls the modules of one problem. Each slot has a host of its own, so that slots work side by side. */
export class ModuleHosts {
  readonly #hosts = new Map<Slot, ModuleHost | ConfinedModuleHost>();
  readonly descriptionThreads = new DescriptionThreads();

  constructor(
    private readonly launcher: Launcher,
    private readonly isConfined: boolean,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', this.stop);
  }

  async call(slot: Slot, request: ModuleRequest, limitMs: number = TOOL_LIMITS.cpuMs): Promise<ModuleReply> {
    this.signal.throwIfAborted();
    const host = memoize(this.#hosts, slot, () =>
      this.isConfined ? new ConfinedModuleHost(this.launcher) : new ModuleHost(),
    );
    const reply = await host.call(request, limitMs);
    this.signal.throwIfAborted();
    return reply;
  }

  readonly stop = (): void => {
    this.signal.removeEventListener('abort', this.stop);
    this.descriptionThreads.stop();
    for (const host of this.#hosts.values()) host.stop();
  };
}
