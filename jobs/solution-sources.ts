import { existsSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { UserError } from '../model/error.ts';
import type { StressOptions, TestOptions } from '../model/options.ts';
import type { ProgramSource } from '../model/program.ts';
import { expandPattern } from './patterns.ts';

export interface NamedSource {
  /** As the user wrote it, or would write it. */
  readonly name: string;
  readonly source: ProgramSource;
}

/** What a job was told of its solutions, and of the programs that cannot be one. */
export type SolutionOptions = Pick<TestOptions, 'solutions' | 'command' | 'problem' | 'allowRead'> &
  Pick<StressOptions, 'solution' | 'reference' | 'generator' | 'validator' | 'checker' | 'interactor'> & {
    readonly scorer?: string;
  };

export interface SolutionChoice<Options> {
  /** At least one. */
  readonly sources: readonly [NamedSource, ...NamedSource[]];
  /** The options, as if the user had named the solution that was found, and its problem. */
  readonly options: Options;
  /** Says which source was taken, where the user named none. */
  readonly notices: readonly string[];
}

const IF_NONE = "Check the solution's path. To judge a command, write -c 'COMMAND'.";

function nameFile(name: string): NamedSource {
  return { name, source: { kind: 'path', path: resolve(name) } };
}

/**
 * The solutions of `test`, `run` or `stress`. With none named, it is the source saved last. A problem's name or
 * folder, as in `test a`, stands for the source of that problem. `operandKey` is the job's option for its operand.
 */
export async function chooseSolutions<Options extends SolutionOptions>(
  options: Options,
  operandKey: 'solutions' | 'solution' = 'solutions',
): Promise<SolutionChoice<Options>> {
  const { solution, solutions = solution === undefined ? [] : [solution], command } = options;
  const [operand] = solutions;
  // Both come from a script's mistake, such as an unset variable. Judging some other program would hide that.
  if (solutions.includes('')) throw new UserError("A solution's name is empty.", IF_NONE);
  if (options.solutions?.length === 0 && command === undefined)
    throw new UserError('The list of solutions is empty.', 'Name at least one.');

  // A bare word may be a problem's name, even where a file has that name too.
  const isFileNamed =
    operand !== undefined &&
    /[./\\]/.test(operand) &&
    existsSync(operand) &&
    !statSync(operand).isDirectory();
  if (command === undefined && solutions.length <= 1 && !isFileNamed) {
    const { findSolution } = await import('./saved-last/find.ts');
    const { reference, generator, validator, checker, interactor, scorer } = options;
    const otherPrograms = [reference, generator, validator, checker, interactor, scorer].flatMap(
      (path) => path ?? [],
    );
    const found = await findSolution(operand, { ...options, otherPrograms });
    if (found !== null) {
      const { path, problem = options.problem, notice } = found;
      return {
        sources: [nameFile(path)],
        options: { ...options, [operandKey]: operandKey === 'solution' ? path : [path], problem },
        notices: [notice],
      };
    }
  }

  const paths = await Promise.all(solutions.map((pattern) => expandPattern(pattern, IF_NONE)));
  const [first, ...rest]: NamedSource[] = [
    ...[...new Set(paths.flat())].map(nameFile),
    ...(command === undefined ? [] : [{ name: command, source: { kind: 'command', command } } as const]),
  ];
  if (first !== undefined) return { sources: [first, ...rest], options, notices: [] };

  throw new UserError(
    'No solution was named, and no source here looks like one.',
    "Save one in this folder, or name a source file or an executable, such as sol.cpp, or write -c 'COMMAND'. A reference, generator, checker or template is taken only by name.",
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
