import { pathToFileURL } from 'node:url';
import { type Execution, exitedCleanly } from '../model/execution.ts';
import { displayPath } from '../model/locations.ts';
import type { Program } from '../model/program.ts';
import type { InteractiveExecution, LiveStreams, Slot } from './launcher.ts';

type Rename = readonly [from: string, to: string];

function listRenames({ copies = [], sourcePaths }: Program): Rename[] {
  return [...copies, ...sourcePaths.map((path) => ({ path, origin: path }))].flatMap(
    ({ path, origin }): Rename[] => [
      [pathToFileURL(path).href, path],
      [path, displayPath(origin)],
    ],
  );
}

function applyRenames(text: string, renames: readonly Rename[]): string {
  return renames.reduce((renamed, [from, to]): string => renamed.replaceAll(from, () => to), text);
}

function withOwnPaths(execution: Execution, program: Program): Execution {
  if (exitedCleanly(execution.ending) || execution.stderr === '') return execution;
  return { ...execution, stderr: applyRenames(execution.stderr, listRenames(program)) };
}

/** Nothing is held back, so a path that is split between two chunks stays as it is. */
function withOwnLivePaths(live: LiveStreams, program: Program): LiveStreams {
  // Latin-1 keeps every byte, also of a character that a chunk cuts in two.
  const toLatin1 = (data: string | Uint8Array): string => Buffer.from(data).toString('latin1');
  const renames = listRenames(program).map(([from, to]): Rename => [toLatin1(from), toLatin1(to)]);

  return {
    ...live,
    write(stream, chunk): void {
      // A program's own terminal carries its stderr as stdout.
      const mayBeStderr = stream === 'stderr' || live.isShownOnTerminal;
      live.write(stream, mayBeStderr ? Buffer.from(applyRenames(toLatin1(chunk), renames), 'latin1') : chunk);
    },
  };
}

/** The slot, with the files in a crashed program's traceback named as the user would type them. */
export function namingOwnFiles(slot: Slot): Slot {
  return {
    async run(request): Promise<Execution> {
      const { live, program } = request;
      const named = live ? { ...request, live: withOwnLivePaths(live, program) } : request;
      return withOwnPaths(await slot.run(named), program);
    },
    async runInteractive(request): Promise<InteractiveExecution> {
      const execution = await slot.runInteractive(request);
      return {
        ...execution,
        solution: withOwnPaths(execution.solution, request.solution.program),
        interactor: withOwnPaths(execution.interactor, request.interactor.program),
      };
    },
  };
}
