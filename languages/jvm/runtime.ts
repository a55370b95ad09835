import { readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join, sep } from 'node:path';
import { listFiles } from '../../cache/entry.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { isWithin } from '../../model/locations.ts';
import type { BuildResult, SourceCopy } from '../../model/program.ts';
import { listChoices } from '../../model/suggest.ts';
import type { Compiled } from '../build-record.ts';
import { finishBuild } from '../built.ts';
import { listUnits } from '../entry.ts';
import type { BuildJob, ProbeContext, SourceFile } from '../job.ts';
import { resolveLinks } from '../paths.ts';
import { findOnPath } from '../search-path.ts';
import { ask, probeOnce, type Toolchain } from '../toolchain.ts';
import { offerResidentJvm } from './fast-start.ts';

const MAIN_CLASS_NAME = 'main-class.txt';
/** What the virtual machine holds in memory beside its heap. */
const OVERHEAD_MEBIBYTES = 64;
/** The most that `-Xss` takes. */
const LARGEST_STACK_MEBIBYTES = 1024;

/** No performance file, which it could not write, and none of its own warnings among the program's output. */
const QUIET_JVM_FLAGS: readonly string[] = [
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
  '-XX:+DisplayVMOutputToStderr',
];
/** A compiler ends too soon to gain from the optimising tier. */
export const COMPILER_JVM_FLAGS: readonly string[] = [
  ...QUIET_JVM_FLAGS,
  '-XX:TieredStopAtLevel=1',
  '-Xss64m',
  '-Xmx2g',
  '-Dfile.encoding=UTF-8',
];

/** In any other locale, a virtual machine cannot open a file whose path is not ASCII. */
export const COMPILER_LOCALE = { LC_ALL: 'C.UTF-8' };

/** Its `executable` is `java`. */
export interface Jvm extends Toolchain {
  readonly home: string;
  /** From Java 9, its own warnings go to standard output unless they are switched off. */
  readonly logsToStdout: boolean;
}

/** The virtual machine behind `java` or `javac`. */
export function findJvm(context: ProbeContext, path: string): Promise<Jvm> {
  return probeOnce<Jvm>(context, 'jvm', path, async () => {
    const prefix = /javac(\.exe)?$/i.test(path) ? '-J' : '';
    const { stderr } = await ask(path, [
      `${prefix}-XshowSettings:properties`,
      `${prefix}-XX:-UsePerfData`,
      '-version',
    ]);
    const property = (name: string): string => new RegExp(`^ *${name} = (.*)`, 'm').exec(stderr)?.[1] ?? '';
    // Java 8 reports the runtime inside the development kit.
    const home = property('java.home').replace(/(?<=jdk.*)[\\/]jre$/, '');
    return {
      executable: findOnPath(join(home, 'bin', 'java')) ?? join(dirname(resolveLinks(path)), 'java'),
      version: `Java ${property('java.version')}`,
      home,
      logsToStdout: !property('java.version').startsWith('1.'),
      readablePaths: [home],
      environment: {},
      watchedPaths: [join(home, 'release'), join(home, 'lib', 'modules')],
    };
  });
}

/**
 * The heap is collected in full when it nears the limit, so garbage never causes an MLE. It may then grow past the
 * limit, so that a program which does need more gets MLE, and not an exception.
 */
function fitMemory(memoryBytes: number): string[] {
  const limit = Math.ceil(memoryBytes / MEBIBYTE);
  const start = Math.min(Math.max(limit - OVERHEAD_MEBIBYTES, 16), 2048);
  const young = Math.min(Math.ceil(start / 6), 128);
  const stack = Math.min(limit, LARGEST_STACK_MEBIBYTES);
  return [
    `-Xms${start}m`,
    `-Xmn${young}m`,
    `-Xmx${2 * limit + start}m`,
    `-Xss${stack}m`,
    '-XX:MinHeapFreeRatio=10',
  ];
}

/** Whether the first of several classes with a main method may be another program, such as a brute force. */
export function needsOneMain({ sources, settings }: BuildJob): boolean {
  const hasDriver = sources.files.some(({ origin }): boolean => !isWithin(origin, sources.ownPath));
  return sources.namedPath === null && !hasDriver && !settings.guessesStart;
}

/** Finds the class to start among those compiled, and writes its name down. Returns diagnostics if there is none. */
export function recordMainClass(job: BuildJob, folder: string, preferred: readonly string[]): string | null {
  const { entryPoint } = job.source;
  const classes = listFiles(folder)
    .filter((path): boolean => path.endsWith('.class'))
    .sort()
    .map((path) => ({
      name: path.slice(0, -'.class'.length).replaceAll(sep, '.'),
      bytes: readFileSync(join(folder, path)),
    }));
  // These are entries of a class's constant pool: a method's name, and its type.
  const naming = classes.filter(({ bytes }): boolean => bytes.includes('\x01\x00\x04main'));
  const classic = naming.filter(({ bytes }): boolean => bytes.includes('\x16([Ljava/lang/String;)V'));
  const names = (classic.length > 0 ? classic : naming).map(({ name }): string => name);
  const find = (wanted: string): string | undefined =>
    names.find((name): boolean => name === wanted) ??
    names.find((name): boolean => name.endsWith(`.${wanted}`));
  const wanted = entryPoint === undefined ? preferred.map(find).find(Boolean) : find(entryPoint);
  const outerNames = names.filter((name): boolean => !name.includes('$'));
  if (entryPoint === undefined && wanted === undefined && outerNames.length > 1 && needsOneMain(job))
    return `It is not clear which class to start from: ${listChoices(outerNames)}.\nCall it ${preferred[0]}, or name its file in place of the folder.`;

  const mainClass = entryPoint === undefined ? (wanted ?? names[0]) : wanted;
  if (mainClass === undefined)
    return `No class${entryPoint === undefined ? '' : ` named ${entryPoint}`} has a main method.`;
  writeFileSync(join(folder, MAIN_CLASS_NAME), mainClass);
  return null;
}

/** `nameUnit` gives the name under which a source was compiled, and `archive` is for class data sharing. */
export function finishJvmBuild(
  job: BuildJob,
  compiled: Compiled,
  jvm: Jvm,
  libraries: readonly string[],
  nameUnit: (unit: SourceFile, index: number) => string,
  archive: { readonly flags: readonly string[]; readonly readablePaths: readonly string[] } = {
    flags: [],
    readablePaths: [],
  },
): BuildResult {
  const listWords = (memoryFlags: readonly string[], classFolder: string): string[] => [
    jvm.executable,
    ...QUIET_JVM_FLAGS,
    ...(jvm.logsToStdout ? ['-Xlog:disable'] : []),
    ...archive.flags,
    ...memoryFlags,
    ...['-Dfile.encoding=UTF-8', '-Dstdout.encoding=UTF-8', '-Duser.language=en', '-Duser.country=US'],
    // The JVM ignores TMPDIR, which is the folder that it runs in.
    '-Djava.io.tmpdir=.',
    ...job.language.runFlags,
    ...['-cp', [...libraries, classFolder].join(delimiter)],
  ];
  const mainClass = readFileSync(join(compiled.folder, MAIN_CLASS_NAME), 'utf8');

  return finishBuild(job, compiled, {
    words: [...listWords(fitMemory(job.settings.memoryBytes), compiled.folder), mainClass],
    // A library could keep state between cases, or change the virtual machine's.
    fastStart:
      listJars(job).length > 0
        ? null
        : offerResidentJvm(job, jvm, { classFolder: compiled.folder, mainClass, listWords }),
    readablePaths: [...jvm.readablePaths, ...archive.readablePaths, ...libraries],
    environment: {},
    copies: listUnits(job).flatMap((unit, index): SourceCopy[] => {
      const name = nameUnit(unit, index);
      return name === basename(unit.path) ? [] : [{ path: join(compiled.folder, name), origin: unit.origin }];
    }),
  });
}

/** Libraries that the language's row or the package names. */
export function listJars({ language, source }: BuildJob): string[] {
  return [...language.readablePaths, ...(source.includePaths ?? [])].filter((path): boolean =>
    path.endsWith('.jar'),
  );
}
