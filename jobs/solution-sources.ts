import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { UserError } from '../model/error.ts';
import type { TestOptions } from '../model/options.ts';
import type { ProgramSource } from '../model/program.ts';
import { expandPattern } from './patterns.ts';

export interface NamedSource {
  /** As the user wrote it. */
  readonly name: string;
  readonly source: ProgramSource;
}

const IF_NONE = "Check the solution's path. To judge a command, write -c 'COMMAND'.";

export async function solutionSources({ solutions = [], command }: TestOptions): Promise<NamedSource[]> {
  const paths = new Set(
    (await Promise.all(solutions.map((pattern) => expandPattern(pattern, IF_NONE)))).flat(),
  );
  const sources = [...paths].map(
    (name): NamedSource => ({ name, source: { kind: 'path', path: resolve(name) } }),
  );
  if (command !== undefined) sources.push({ name: command, source: { kind: 'command', command } });
  if (sources.length > 0) return sources;
  throw new UserError(
    'No solution was named.',
    "Name a source file or an executable, as in `judgekit test sol.cpp`, or write -c 'COMMAND'.",
  );
}

/** The files that may tell which problem is meant. For a command such as `python3 a.py`, it is the last one named. */
export function listSolutionPaths(sources: readonly NamedSource[]): string[] {
  return sources.flatMap(({ source }) => {
    if (source.kind === 'path') return [source.path];
    const words = source.kind === 'command' ? source.command.split(/[\s'"]+/) : [];
    return words.filter((word) => !isAbsolute(word) && existsSync(word)).slice(-1);
  });
}
