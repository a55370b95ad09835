// The jobs that start no program, and so need no engine process. They are built into a file of their own.

import { resolve } from 'node:path';
import { runDescribe } from '../jobs/describe.ts';
import { openInputs } from '../jobs/gen/inputs.ts';
import { throwAsUserError } from '../model/error.ts';
import { option } from '../model/option-table.ts';
import { DESCRIBE_OPTIONS, GEN_INPUT_OPTIONS } from '../model/options.ts';
import { isBuiltInName } from '../problem/built-in.ts';
import { readOptions } from './read-options.ts';

export async function describeProblem(given: unknown): Promise<{ description: string }> {
  const { cwd = '.', ...options } = readOptions({ ...DESCRIBE_OPTIONS, cwd: option('text', '--cwd') }, given);
  const { problem = '.' } = options;

  const path = isBuiltInName(problem) ? problem : resolve(cwd, problem);
  return runDescribe({ ...options, problem: path }).catch(throwAsUserError);
}

export async function drawInputs(given: unknown): Promise<{ inputs: string[]; notices: readonly string[] }> {
  const { names, notices, draw } = await openInputs(readOptions(GEN_INPUT_OPTIONS, given));
  return { inputs: names.map((name) => draw(name).toString()), notices };
}
