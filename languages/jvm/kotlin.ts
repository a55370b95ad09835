import { copyFileSync } from 'node:fs';
import { basename, delimiter, dirname, extname, join } from 'node:path';
import { stampFile, tryStat } from '../../cache/stamps.ts';
import { UserError } from '../../model/error.ts';
import type { Language } from '../../model/language.ts';
import type { BuildResult } from '../../model/program.ts';
import { type BuildDirectory, compile, type MakeResult } from '../compile.ts';
import { listUnits } from '../entry.ts';
import type { BuildJob, ProbeContext, SourceFile } from '../job.ts';
import { resolveLinks } from '../paths.ts';
import { findOnPath, findProgram, prependToPath } from '../search-path.ts';
import { toArgument } from '../sources.ts';
import { findPlainToolchain } from '../toolchain.ts';
import { archiveKotlinClasses } from './class-archive.ts';
import {
  COMPILER_JVM_FLAGS,
  COMPILER_LOCALE,
  findJvm,
  finishJvmBuild,
  type Jvm,
  listJars,
  needsOneMain,
  recordMainClass,
} from './runtime.ts';

const RUNTIME_JARS: readonly string[] = [
  'kotlin-stdlib.jar',
  'kotlin-stdlib-jdk7.jar',
  'kotlin-stdlib-jdk8.jar',
];

export interface KotlinToolchain {
  readonly executable: string;
  readonly home: string;
  readonly runtimeJars: readonly string[];
  readonly jvm: Jvm;
}

/** Found from its layout, since asking kotlinc anything takes seconds. */
export async function findKotlinToolchain(
  context: ProbeContext,
  language: Language,
): Promise<KotlinToolchain> {
  const { executable } = await findPlainToolchain(context, findProgram(language));
  const above = dirname(dirname(resolveLinks(executable)));
  const home = [
    above,
    join(above, 'libexec'),
    join(above, 'share', 'kotlin'),
    '/usr/share/kotlin',
    '/snap/kotlin/current',
  ].find((folder): boolean => tryStat(join(folder, 'lib', 'kotlin-stdlib.jar')) !== null);
  if (home === undefined) {
    throw new UserError(
      `There is no lib/kotlin-stdlib.jar beside ${executable}.`,
      "Put the Kotlin compiler's own bin folder on PATH.",
    );
  }
  const { JAVA_HOME } = process.env;
  const java =
    (JAVA_HOME && findOnPath(join(JAVA_HOME, 'bin', 'java'))) ||
    findProgram({ title: 'Kotlin', programs: ['java'] });
  const runtimeJars = RUNTIME_JARS.map((name): string => resolveLinks(join(home, 'lib', name))).filter(
    tryStat,
  );
  const ownLauncher = findOnPath(join(home, 'bin', basename(executable)));
  return { executable: ownLauncher ?? executable, home, runtimeJars, jvm: await findJvm(context, java) };
}

export async function buildKotlin(job: BuildJob): Promise<BuildResult> {
  const { sources, language, flags, source } = job;
  const { executable, home, runtimeJars, jvm } = await findKotlinToolchain(job, language);
  const libraries = listJars(job);

  // The class is named after the file, whose name must therefore be one that any locale can spell.
  const nameUnit = (unit: SourceFile, index: number): string =>
    /^[\w./\\-]+\.kt$/.test(toArgument(sources, unit)) ? basename(unit.path) : `Renamed${index}.kt`;

  async function make({ folder, outputFolder, run }: BuildDirectory): Promise<MakeResult> {
    const renames = listUnits(job).map((unit, index): [path: string, shownAs: string] => {
      const name = toArgument(sources, unit);
      const compiledName = nameUnit(unit, index);
      if (compiledName === basename(name)) return [name, name];
      const path = join(folder, compiledName);
      copyFileSync(unit.path, path);
      return [path, name];
    });
    const classPath = libraries.length > 0 ? ['-cp', libraries.join(delimiter)] : [];
    const { diagnostics } = await run({
      words: [
        executable,
        ...classPath,
        ...flags,
        '-d',
        outputFolder,
        ...renames.map(([path]): string => path),
      ],
      readablePaths: [home, ...jvm.readablePaths, ...language.readablePaths, ...libraries],
      environment: {
        ...COMPILER_LOCALE,
        JAVA_HOME: jvm.home,
        JAVA_OPTS: COMPILER_JVM_FLAGS.join(' '),
        PATH: prependToPath(dirname(jvm.executable)),
      },
    });
    if (diagnostics !== null) {
      const said = diagnostics.replace(/^(.* VM warning|WARNING): .*\n/gm, '');
      return {
        diagnostics: renames.reduce((text, [from, to]): string => text.replaceAll(from, () => to), said),
      };
    }
    const stem = basename(sources.namedPath ?? '', extname(sources.namedPath ?? ''));
    const preferred = ['MainKt', `${stem.replace(/^./, (first) => first.toUpperCase())}Kt`];
    return { diagnostics: recordMainClass(job, outputFolder, preferred) };
  }

  const jarStamps = [join(home, 'lib', 'kotlin-compiler.jar'), ...runtimeJars, ...libraries].map(stampFile);
  const [compiled, archive] = await Promise.all([
    compile(job, {
      keyParts: [jvm.identity, needsOneMain(job), source.entryPoint ?? '', ...flags, ...jarStamps],
      make,
    }),
    job.cache.isPersistent ? archiveKotlinClasses(job.cache, jvm, runtimeJars) : undefined,
  ]);
  if (compiled.kind === 'compile-error') return compiled;
  return finishJvmBuild(job, compiled, jvm, [...runtimeJars, ...libraries], nameUnit, archive);
}
