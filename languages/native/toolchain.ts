import { dirname, isAbsolute, resolve } from 'node:path';
import type { ProbeContext } from '../job.ts';
import type { Language } from '../languages.ts';
import { findOnPath, findProgram, passPathVariables, prependToPath } from '../search-path.ts';
import { ask, findInstallation, findPlainToolchain, probeOnce, type Toolchain } from '../toolchain.ts';
import { type Dialect, findDefaultStandard } from './abilities.ts';

export interface NativeToolchain extends Toolchain {
  readonly isGcc: boolean;
  /** Where it looks for `<header>`, in order. */
  readonly includeFolders: readonly string[];
  /** For the newest standard that it has, up to the default one. */
  readonly standardFlags: readonly string[];
}

export function chooseDialect({ name, like }: Language): Dialect {
  return (like ?? name) === 'c' ? 'c' : 'c++';
}

/** The parts of the compiler and the libraries that end up in a program. */
async function findParts(compiler: string, dialect: Dialect): Promise<string[]> {
  const questions = [
    `-print-prog-name=${dialect === 'c' ? 'cc1' : 'cc1plus'}`,
    '-print-file-name=libc.a',
    '-print-file-name=libstdc++.a',
  ];
  const answers = await Promise.all(questions.map((question) => ask(compiler, [question])));
  return [...answers.map(({ stdout }): string => stdout.trim()), findOnPath('ld') ?? ''].filter(isAbsolute);
}

export async function findNativeToolchain(
  context: ProbeContext,
  language: Language,
): Promise<NativeToolchain> {
  const path = findProgram(language);
  const dialect = chooseDialect(language);
  return probeOnce<NativeToolchain>(context, `${dialect} compiler`, path, async () => {
    const { executable } = await findPlainToolchain(context, path);
    const [{ stderr }, parts, standardFlags] = await Promise.all([
      ask(executable, ['-E', '-v', '-x', dialect, '-']),
      findParts(executable, dialect),
      findDefaultStandard(executable, dialect),
    ]);
    const listed = /<\.\.\.> search starts here:(.*)End of search list/s.exec(stderr)?.[1] ?? '';
    const includeFolders = (listed.match(/\S.*/g) ?? []).map((line): string => resolve(line.trim()));
    const passed = passPathVariables(
      'CPATH',
      'C_INCLUDE_PATH',
      'CPLUS_INCLUDE_PATH',
      'LIBRARY_PATH',
      'LD_LIBRARY_PATH',
      'SDKROOT',
    );
    return {
      executable,
      version: /^.*\b(gcc|clang) version \S+/m.exec(stderr)?.[0] ?? '',
      isGcc: /^gcc version/m.test(stderr),
      includeFolders,
      standardFlags,
      readablePaths: [
        ...findInstallation(executable),
        ...includeFolders,
        ...parts.map(dirname),
        ...passed.readablePaths,
      ],
      environment: { ...passed.environment, PATH: prependToPath(dirname(executable)) },
      watchedPaths: parts,
    };
  });
}
