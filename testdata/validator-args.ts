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

/** Whether it gets `--group` without the setter asking. */
export function getsGroupFlag({ args, listedGroups = [] }: Validator, usesTestlib: boolean): boolean {
  return usesTestlib && listedGroups.length > 0 && !args.includes('--group');
}

export function asksForGroup({ args, listedGroups }: Validator): boolean {
  return listedGroups !== undefined && args.some((arg) => arg.includes(GROUP_PLACEHOLDER));
}

/** Names such as `sample` and `regressions` are ours, not the setter's, so a validator gets them only by asking. */
export function listArguments(validator: Validator, usesTestlib: boolean, group: string): readonly string[] {
  const { args, listedGroups } = validator;
  if (listedGroups === undefined) return args;

  const own = args.map((arg) => arg.replaceAll(GROUP_PLACEHOLDER, () => group));
  const addsFlag = getsGroupFlag(validator, usesTestlib) && listedGroups.includes(group);
  return addsFlag ? [...own, '--group', group] : own;
}
