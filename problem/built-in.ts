import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../model/locations.ts';

export const BUILT_IN_FOLDER: string = join(PACKAGE_FOLDER, 'cases');
export const PROBLEM_FILE_NAME = 'judgekit.yaml';
export const PROBLEM_FILE_PATTERN = /^judgekit\.ya?ml$/i;

export function builtInFolder(name: string): string {
  return realpathSync.native(join(BUILT_IN_FOLDER, name));
}

export function builtInNames(): string[] {
  const names = existsSync(BUILT_IN_FOLDER) ? readdirSync(BUILT_IN_FOLDER) : [];
  return names.filter((name) => existsSync(join(BUILT_IN_FOLDER, name, PROBLEM_FILE_NAME))).sort();
}

/** Such a name means the built-in problem, even where a folder has it too. */
export function isBuiltInName(name: string): boolean {
  return builtInNames().includes(name);
}
