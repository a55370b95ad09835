import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Execution, exitedCleanly } from '../model/execution.ts';
import { displayPath } from '../model/locations.ts';
import type { Program, SourceCopy } from '../model/program.ts';
import type { InteractiveExecution, Slot } from './launcher.ts';

const INLINE_MAP = '//# sourceMappingURL=data:application/json;base64,';

const sourceMaps = new WeakMap<SourceCopy, SourceMap>();

function sourceMapOf(copy: SourceCopy): SourceMap | null {
  const known = sourceMaps.get(copy);
  if (known !== undefined) return known;
  const text = readFileSync(copy.path, 'latin1');
  const at = text.lastIndexOf(INLINE_MAP);
  if (at < 0) return null;
  const map = new SourceMap(JSON.parse(Buffer.from(text.slice(at + INLINE_MAP.length), 'base64').toString()));
  sourceMaps.set(copy, map);
  return map;
}

/** `rest` is what follows the copy's path, which in a stack trace starts with a line and perhaps a column. */
function placeIn(copy: SourceCopy, rest: string): string {
  if (copy.kind === 'file') return displayPath(copy.origin) + rest;
  const [place = '', line, column] = /^:(\d+)(?::(\d+))?/.exec(rest) ?? [];
  // With no column, the end of the line finds that line's last statement.
  const found = line && sourceMapOf(copy)?.findOrigin(Number(line), Number(column ?? 1e6));
  if (!found || !('fileName' in found)) return copy.path + rest;
  const name = displayPath(resolve(copy.folder, decodeURIComponent(found.fileName)));
  return `${name}:${found.lineNumber}${column === undefined ? '' : `:${found.columnNumber}`}${rest.slice(place.length)}`;
}

function withOwnPaths(execution: Execution, { copies }: Program): Execution {
  if (copies === undefined || exitedCleanly(execution.ending)) return execution;
  const stderr = copies.reduce((text, copy): string => {
    const [first = '', ...rests] = text
      .replaceAll(pathToFileURL(copy.path).href, () => copy.path)
      .split(copy.path);
    return first + rests.map((rest) => placeIn(copy, rest)).join('');
  }, execution.stderr);
  return { ...execution, stderr };
}

/** The slot, with the user's own files in place of the cached copies that a crashed program's traceback names. */
export function namingOwnFiles(slot: Slot): Slot {
  return {
    run: async (request): Promise<Execution> => withOwnPaths(await slot.run(request), request.program),
    async runInteractive(request): Promise<InteractiveExecution> {
      const joined = await slot.runInteractive(request);
      return {
        ...joined,
        solution: withOwnPaths(joined.solution, request.solution.program),
        interactor: withOwnPaths(joined.interactor, request.interactor.program),
      };
    },
  };
}
