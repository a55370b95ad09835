import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { UserError } from '../../model/error.ts';
import { BINARY_NAME } from '../compile.ts';
import type { ProbeContext } from '../job.ts';
import type { Language } from '../languages.ts';
import { findOnPath, findProgram, passPathVariables, prependToPath } from '../search-path.ts';
import { ask, findInstallation, findPlainToolchain, probeOnce, type Toolchain } from '../toolchain.ts';

export type Dialect = 'c' | 'c++';

export interface NativeToolchain extends Toolchain {
  readonly isGcc: boolean;
  /** Where it looks for `<header>`, in order. */
  readonly includeFolders: readonly string[];
  /** Empty where a static program does not link or does not run. */
  readonly staticFlags: readonly string[];
}

/** Best first. gold links a static program in about half the time of the default linker. */
const STATIC_FLAG_CHOICES: readonly (readonly string[])[] = [['-static', '-fuse-ld=gold'], ['-static']];
const TRIAL_SOURCES: Readonly<Record<Dialect, string>> = {
  c: '#include <string.h>\nint main(int count, char **words) { return strlen(words[count - 1]) == 0; }\n',
  'c++': 'int main() { try { throw 0; } catch (int code) { return code; } }\n',
};

export function chooseDialect({ name, like }: Language): Dialect {
  return (like ?? name) === 'c' ? 'c' : 'c++';
}

async function findStaticFlags(
  compiler: string,
  dialect: Dialect,
  folder: string,
): Promise<readonly string[]> {
  const [source, binary] = [join(folder, 'trial'), join(folder, BINARY_NAME)];
  writeFileSync(source, TRIAL_SOURCES[dialect]);
  for (const flags of STATIC_FLAG_CHOICES) {
    try {
      await ask(compiler, [...flags, '-x', dialect, source, '-o', binary]);
      await ask(binary, []);
      return flags;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return [];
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
  return probeOnce<NativeToolchain>(context, dialect, path, async () => {
    const { executable } = await findPlainToolchain(context, path);
    const folder = mkdtempSync(join(context.workFolder, 'probe-'));
    try {
      const [{ stderr }, parts, staticFlags] = await Promise.all([
        ask(executable, ['-E', '-v', '-x', dialect, '-']),
        findParts(executable, dialect),
        findStaticFlags(executable, dialect, folder),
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
        staticFlags,
        readablePaths: [
          ...findInstallation(executable),
          ...includeFolders,
          ...parts.map(dirname),
          ...passed.readablePaths,
        ],
        environment: { ...passed.environment, PATH: prependToPath(dirname(executable)) },
        watchedPaths: parts,
      };
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}
