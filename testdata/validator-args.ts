import { basename } from 'node:path';
import { readContentText } from '../model/content.ts';
import { GROUP_PLACEHOLDER, type Validator } from '../model/problem.ts';
import type { Program } from '../model/program.ts';
import { isSourceIn } from '../model/source-endings.ts';

const TESTLIB_INCLUDE = /^\s*#\s*include\s*["<]([^">]*\/)?testlib\.h[">]/m;

/** A header from the system's folders is not among a program's files, so the sources are read too. */
export function includesTestlib({ sourcePaths }: Program): boolean {
  return (
    sourcePaths.some((path) => basename(path) === 'testlib.h') ||
    sourcePaths.some(
      (path) => isSourceIn(path, 'cpp') && TESTLIB_INCLUDE.test(readContentText({ kind: 'file', path })),
    )
  );
}

/** Its arguments, with `{group}` where it is told the group. */
export function listArgumentTemplates(
  { args, mayBeToldGroup }: Validator,
  usesTestlib: boolean,
): readonly string[] {
  return mayBeToldGroup && usesTestlib && !args.includes('--group')
    ? [...args, '--group', GROUP_PLACEHOLDER]
    : args;
}

export function listArguments(validator: Validator, usesTestlib: boolean, group: string): readonly string[] {
  if (!validator.mayBeToldGroup) return validator.args;
  return listArgumentTemplates(validator, usesTestlib).map((arg) =>
    arg.replaceAll(GROUP_PLACEHOLDER, () => group),
  );
}

export function isToldGroup(validator: Validator, usesTestlib: boolean): boolean {
  const templates = listArgumentTemplates(validator, usesTestlib);
  return validator.mayBeToldGroup === true && templates.some((arg) => arg.includes(GROUP_PLACEHOLDER));
}
