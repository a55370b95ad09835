import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { runDescribe } from '../jobs/describe.ts';
import { describeError, errorCode, UserError } from '../model/error.ts';
import { option } from '../model/option-table.ts';
import { DESCRIBE_OPTIONS } from '../model/options.ts';
import { builtInNames } from '../problem/built-in.ts';
import { readOptions } from './read-options.ts';

/** It starts no program, so it needs no engine process. */
export async function describeProblem(given: unknown): Promise<{ description: string }> {
  const { cwd = '.', ...options } = readOptions({ ...DESCRIBE_OPTIONS, cwd: option('text', '--cwd') }, given);
  const path = resolve(cwd, options.problem ?? '.');
  const isBuiltIn = !existsSync(path) && builtInNames().includes(options.problem ?? '');

  try {
    return await runDescribe(isBuiltIn ? options : { ...options, problem: path });
  } catch (error) {
    throw errorCode(error) === undefined ? error : new UserError(describeError(error));
  }
}
