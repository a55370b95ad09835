import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Language } from '../../model/language.ts';
import type { ProbeContext } from '../job.ts';
import { findOnPath, passPathVariables, prependToPath } from '../search-path.ts';
import { ask, findInstallation, findPlainToolchain, probeOnce, type Toolchain } from '../toolchain.ts';
import { type Dialect, findDefaultStandard } from './abilities.ts';
import { findCompiler } from './homebrew.ts';

/** `xcode-select --switch` points this link at another compiler. */
const XCODE_SELECTION = '/var/db/xcode_select_link';

export interface NativeToolchain extends Toolchain {
  readonly isGcc: boolean;
  /** Whether its C++ library is GCC's, as clang's often is on Linux. */
  readonly hasGnuLibrary: boolean;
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

/** Apple's /usr/bin/clang only starts the real one, and stays the same when Xcode or its SDK changes. */
function findBehindShim(verboseOutput: string, includeFolders: readonly string[]): string[] {
  const installedFolder = /^InstalledDir: (.+)$/m.exec(verboseOutput)?.[1];
  return [
    ...(installedFolder === undefined ? [] : [join(installedFolder, 'clang')]),
    ...includeFolders.map((folder): string => join(folder, '__config')),
    ...includeFolders.map((folder): string => join(folder, '..', '..', 'SDKSettings.json')),
    XCODE_SELECTION,
  ].filter((path): boolean => existsSync(path));
}

export async function findNativeToolchain(
  context: ProbeContext,
  language: Language,
): Promise<NativeToolchain> {
  const path = findCompiler(language);
  const dialect = chooseDialect(language);
  return probeOnce<NativeToolchain>(context, `${dialect} compiler`, path, async () => {
    const { executable } = await findPlainToolchain(context, path);
    const [{ stderr }, parts, standardFlags] = await Promise.all([
      ask(executable, ['-E', '-v', '-x', dialect, '-']),
      findParts(executable, dialect),
      findDefaultStandard(executable, dialect),
    ]);
    const listed = /<\.\.\.> search starts here:(.*)End of search list/s.exec(stderr)?.[1] ?? '';
    const includeFolders = (listed.match(/\S.*/g) ?? []).map((line): string =>
      resolve(line.trim().replace(/ \(framework directory\)$/, '')),
    );
    const passed = passPathVariables(
      'CPATH',
      'C_INCLUDE_PATH',
      'CPLUS_INCLUDE_PATH',
      'LIBRARY_PATH',
      'LD_LIBRARY_PATH',
      'SDKROOT',
      'DEVELOPER_DIR',
    );
    return {
      executable,
      version: /^.*\b(gcc|clang) version \S+/m.exec(stderr)?.[0] ?? '',
      isGcc: /^gcc version/m.test(stderr),
      hasGnuLibrary:
        dialect === 'c' || includeFolders.some((folder) => existsSync(join(folder, 'bits', 'c++config.h'))),
      includeFolders,
      standardFlags,
      readablePaths: [
        ...findInstallation(executable),
        ...includeFolders,
        ...parts.map(dirname),
        ...passed.readablePaths,
      ],
      environment: { ...passed.environment, PATH: prependToPath(dirname(executable)) },
      watchedPaths: [...parts, ...findBehindShim(stderr, includeFolders)],
    };
  });
}
