import { pathToFileURL } from 'node:url';
import { type Execution, exitedCleanly } from '../model/execution.ts';
import { displayPath } from '../model/locations.ts';
import type { Program } from '../model/program.ts';
import type { InteractiveExecution, Slot } from './launcher.ts';

function withOwnPaths(execution: Execution, { copies = [], sourcePaths }: Program): Execution {
  if (exitedCleanly(execution.ending) || execution.stderr === '') return execution;

  const files = [...copies, ...sourcePaths.map((path) => ({ path, origin: path }))];
  const stderr = files.reduce(
    (text, { path, origin }): string =>
      text.replaceAll(pathToFileURL(path).href, () => path).replaceAll(path, () => displayPath(origin)),
    execution.stderr,
  );
  return { ...execution, stderr };
}

/** The slot, with the files in a crashed program's traceback named as the user would type them. */
export function namingOwnFiles(slot: Slot): Slot {
  return {
    run: async (request): Promise<Execution> => withOwnPaths(await slot.run(request), request.program),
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
