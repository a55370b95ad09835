import pLimit from 'p-limit';
import { memoize } from '../../cache/memoize.ts';
import type { Launcher, Slot } from '../../execution/launcher.ts';
import { readContent } from '../../model/content.ts';
import { describeEnding, ranOutOfTime } from '../../model/execution.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import type { Program } from '../../model/program.ts';
import { WORKER_PATH } from './host.ts';
import { type ModuleReply, type ModuleRequest, REPLY_FILE } from './protocol.ts';

function makeWorkerProgram(bundlePath: string): Program {
  return {
    name: 'Node',
    words: [process.execPath, WORKER_PATH],
    environment: {},
    workingFolder: null,
    access: {
      readablePaths: [process.execPath, WORKER_PATH, bundlePath],
      writablePaths: [],
      hiddenPaths: [],
    },
    fastStart: null,
    sourcePaths: [],
  };
}

/** For modules that came in a zip, which are a stranger's: each call is a confined program. */
export class ConfinedModuleHost {
  readonly #slot: Slot;
  readonly #programs = new Map<string, Program>();
  readonly #inTurn = pLimit(1);

  constructor(private readonly launcher: Launcher) {
    this.#slot = launcher.createSlot();
  }

  call(request: ModuleRequest, limitMs: number): Promise<ModuleReply> {
    return this.#inTurn(() => this.#run(request, limitMs));
  }

  async #run(request: ModuleRequest, limitMs: number): Promise<ModuleReply> {
    const { deserialize, serialize } = await import('node:v8');
    const { bundlePath } = request;
    const program = memoize(this.#programs, bundlePath, () => makeWorkerProgram(bundlePath));
    const { ending, collected } = await this.#slot.run({
      program,
      limits: { ...TOOL_LIMITS, cpuMs: limitMs },
      input: { kind: 'bytes', bytes: serialize(request) },
      collect: [REPLY_FILE],
    });

    const reply = collected[REPLY_FILE];
    if (reply !== undefined && ending.kind === 'exited') return deserialize(readContent(reply));
    return { kind: ranOutOfTime(ending) ? 'timed-out' : 'crashed', reason: describeEnding(ending) };
  }

  /** A call under way keeps its program, which the launcher ends if the run is cut short. */
  stop(): void {
    void this.#inTurn((): void => {
      for (const program of this.#programs.values()) this.launcher.release(program);
    });
  }
}
