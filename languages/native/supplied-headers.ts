import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';
import { NotAProgramError, UserError } from '../../model/error.ts';
import type { BuildJob } from '../job.ts';
import { createStandardHeader, STANDARD_HEADER } from './standard-header.ts';
import type { NativeToolchain } from './toolchain.ts';

export const TESTLIB = 'testlib.h';

/** The testlib.h for a source that finds none by itself. `--testlib` may name the header or its folder. */
export function findTestlib({ settings, sources }: BuildJob): string | null {
  if (existsSync(join(sources.folder, TESTLIB)) && sources.mayImport(join(sources.folder, TESTLIB)))
    return TESTLIB;
  if (settings.testlibPath === undefined) return null;
  const given = resolve(settings.testlibPath);
  return tryStat(given)?.isDirectory() ? join(given, TESTLIB) : given;
}

export function explainMissingTestlib({ name }: BuildJob, testlibPath: string | null): UserError {
  if (testlibPath !== null)
    return new UserError(
      `--testlib: ${testlibPath} does not exist, and ${name} needs it.`,
      'Check the path.',
    );
  return new NotAProgramError(
    `${name} includes testlib.h, which is neither beside it nor on the include path.`,
    'Get it from https://github.com/MikeMirzayanov/testlib, then put it beside the source or pass --testlib PATH.',
  );
}

/** Fills the folder that is searched last with the headers that a program may count on. */
export function supplyHeaders(
  { source, sources }: BuildJob,
  toolchain: NativeToolchain,
  folder: string,
  testlibPath: string | null,
): void {
  mkdirSync(join(folder, dirname(STANDARD_HEADER)), { recursive: true });
  if (!toolchain.includeFolders.some((system): boolean => existsSync(join(system, STANDARD_HEADER))))
    writeFileSync(join(folder, STANDARD_HEADER), createStandardHeader());
  if (testlibPath !== null && tryStat(resolve(sources.folder, testlibPath))?.isFile())
    copyFileSync(resolve(sources.folder, testlibPath), join(folder, TESTLIB));
  for (const [name, text] of Object.entries(source.suppliedHeaders ?? {}))
    writeFileSync(join(folder, name), text);
}
