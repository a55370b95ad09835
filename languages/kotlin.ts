import { writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, extname, join } from 'node:path';
import { stampFile, tryStat } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import { UserError } from '../model/error.ts';
import type { BuildResult } from '../model/program.ts';
import { kotlinClassArchive } from './class-archive.ts';
import { compile, type Workshop } from './compile.ts';
import { unitsOf } from './entry.ts';
import type { BuildJob } from './job.ts';
import { builtForJvm, COMPILER_JVM_FLAGS, type Jvm, jarsIn, jvmBehind, recordMainClass } from './jvm.ts';
import type { Language } from './languages.ts';
import { realPathOf } from './reach.ts';
import { findOnPath, findProgram, pathStartingWith } from './search-path.ts';
import { argumentFor } from './stage.ts';
import { plainToolchain } from './toolchain.ts';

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
export async function kotlinToolchain(cache: Cache, language: Language): Promise<KotlinToolchain> {
  const { executable } = await plainToolchain(cache, findProgram(language));
  const above = dirname(dirname(realPathOf(executable)));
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
  const runtimeJars = RUNTIME_JARS.map((name): string => realPathOf(join(home, 'lib', name))).filter(tryStat);
  const ownLauncher = findOnPath(join(home, 'bin', basename(executable)));
  return { executable: ownLauncher ?? executable, home, runtimeJars, jvm: await jvmBehind(cache, java) };
}

export async function buildKotlin(job: BuildJob): Promise<BuildResult> {
  const { sources, language, flags, source } = job;
  const { executable, home, runtimeJars, jvm } = await kotlinToolchain(job.cache, language);
  const libraries = jarsIn(job);

  async function make({ ownFolder, outputFolder, run }: Workshop): Promise<string | null> {
    // The class is named after the file, whose name must therefore be one that any locale can spell.
    const renames = unitsOf(job).map((unit, index): [path: string, shownAs: string] => {
      const name = argumentFor(sources, unit);
      if (/^[\w./\\-]+\.kt$/.test(name)) return [name, name];
      const path = join(ownFolder, `Renamed${index}.kt`);
      writeFileSync(path, unit.bytes);
      return [basename(path), name];
    });
    const classPath = libraries.length > 0 ? ['-cp', libraries.join(delimiter)] : [];
    const complaint = await run({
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
        JAVA_HOME: jvm.home,
        JAVA_OPTS: COMPILER_JVM_FLAGS.join(' '),
        PATH: pathStartingWith(dirname(jvm.executable)),
      },
    });
    if (complaint !== null) {
      const said = complaint.replace(/^(.* VM warning|WARNING): .*\n/gm, '');
      return renames.reduce((text, [from, to]): string => text.replaceAll(from, () => to), said);
    }
    const stem = basename(sources.namedPath ?? '', extname(sources.namedPath ?? ''));
    return recordMainClass(outputFolder, source.entryPoint, [
      'MainKt',
      `${stem.replace(/^./, (first) => first.toUpperCase())}Kt`,
    ]);
  }

  const jarStamps = [join(home, 'lib', 'kotlin-compiler.jar'), ...runtimeJars, ...libraries].map(stampFile);
  const [compiled, archive] = await Promise.all([
    compile(job, sources, {
      keyParts: [jvm.identity, source.entryPoint ?? '', ...flags, ...jarStamps],
      make,
    }),
    job.cache.isPersistent ? kotlinClassArchive(job.cache, jvm, runtimeJars) : undefined,
  ]);
  if (compiled.kind === 'compile-error') return compiled;
  return builtForJvm(job, compiled, jvm, [...runtimeJars, ...libraries], archive);
}
