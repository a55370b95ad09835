import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, isAbsolute, join, resolve } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';
import { NotAProgramError, UserError } from '../../model/error.ts';
import { isWithin } from '../../model/locations.ts';
import type { BuildResult, FastStart } from '../../model/program.ts';
import type { Dependencies } from '../build-record.ts';
import { finishBuild } from '../built.ts';
import { BINARY_NAME, type BuildDirectory, type CompilerResult, compile, DENIAL } from '../compile.ts';
import { listUnits } from '../entry.ts';
import type { BuildJob, SourceFile } from '../job.ts';
import { parseMakeRules } from '../make-rules.ts';
import { resolveLinks } from '../reach.ts';
import { decodeSource, toArgument } from '../sources.ts';
import { DEFAULT_STANDARD_FLAGS, findCppStandard, findStaticFlags } from './abilities.ts';
import { CHECKS_HEADER_PATH, isCheckedBuild, WARNINGS_NAME } from './checks-header.ts';
import { type NativeFlags, readNativeFlags } from './flags.ts';
import type { LinkedProgram } from './fork-server.ts';
import { explainGnuExtensions } from './gnu-extensions.ts';
import { describeIncludes, findEmbeddedNames, isPackaged, listNames } from './includes.ts';
import { adaptToMingw, MINGW_FLAGS, type MingwDirectory } from './mingw.ts';
import {
  choosePrecompiledHeader,
  HEADERS_KIND,
  precompileInBackground,
  usePrecompiledHeader,
} from './precompiled-header.ts';
import { chainSteps, divideFlags, OBJECT_NAME, type StepFlags } from './separate-link.ts';
import { createStandardHeader, STANDARD_HEADER } from './standard-header.ts';
import { chooseDialect, findNativeToolchain, type NativeToolchain } from './toolchain.ts';

/** Only on Linux can the stack be raised when a program starts. */
const STACK_FLAGS: Readonly<Record<string, readonly string[]>> = {
  darwin: ['-Wl,-stack_size,0x20000000'],
  win32: ['-Wl,--stack,0x20000000'],
};
const IS_WINDOWS = process.platform === 'win32';
const DEFIES_STATIC = /^-(fsanitize=|shared|static|fopenmp|fuse-ld=|flto|pie$|l(?!m$))/;
/** Sanitizers cannot be linked statically, and need the program's line numbers. */
const DEFIES_CHECKS = /^-(static|s|Werror=.*)$/;
const LINKS_MORE = /^-(L|l(?!m$)|Wl,|Xlinker)/;
const REFUSED_HEADER = /\b(PCH|AST) file|precompiled (header|file)/;
const TESTLIB = 'testlib.h';

interface NativeJob extends BuildJob {
  readonly toolchain: NativeToolchain;
  readonly nativeFlags: NativeFlags;
  readonly linkFlags: readonly string[];
  /** Null where one command compiles and links. */
  readonly stepFlags: StepFlags | null;
}

/** The testlib.h for a source that finds none by itself. `--testlib` may name the header or its folder. */
function findTestlib({ settings, sources }: BuildJob): string | null {
  if (existsSync(join(sources.folder, TESTLIB)) && sources.mayImport(join(sources.folder, TESTLIB)))
    return TESTLIB;
  if (settings.testlibPath === undefined) return null;
  const given = resolve(settings.testlibPath);
  return tryStat(given)?.isDirectory() ? join(given, TESTLIB) : given;
}

function explainMissingTestlib({ name }: BuildJob, testlibPath: string | null): UserError {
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
function supplyHeaders(job: NativeJob, folder: string, testlibPath: string | null): void {
  const { source, sources, toolchain } = job;
  mkdirSync(join(folder, dirname(STANDARD_HEADER)), { recursive: true });
  if (!toolchain.includeFolders.some((system): boolean => existsSync(join(system, STANDARD_HEADER))))
    writeFileSync(join(folder, STANDARD_HEADER), createStandardHeader());
  if (testlibPath !== null && tryStat(resolve(sources.folder, testlibPath))?.isFile())
    copyFileSync(resolve(sources.folder, testlibPath), join(folder, TESTLIB));
  for (const [name, text] of Object.entries(source.suppliedHeaders ?? {}))
    writeFileSync(join(folder, name), text);
}

/** The libraries in the linker's trace, and the files that could take their place. */
function describeLibraries(
  { nativeFlags }: NativeJob,
  trace: string,
): Required<Omit<Dependencies, 'shadows'>> {
  const lines = trace
    .split(/\r?\n/)
    .map((line): string => line.replace(/^-l\S* \((.*)\)$/, '$1').replace(/\([^/]*\)$/, ''));
  const paths = [...new Set(lines)].filter((path) => isAbsolute(path) && tryStat(path)?.isFile());
  const names = nativeFlags.words
    .filter((word): boolean => word.startsWith('-l'))
    .flatMap((word): string[] => ['.a', '.so', '.dylib'].map((ending) => `lib${word.slice(2)}${ending}`));
  return {
    userPaths: [...nativeFlags.inputPaths, ...paths.filter((path): boolean => !isPackaged(path))],
    stampedPaths: paths.filter(isPackaged),
    probedPaths: nativeFlags.libraryFolders.flatMap((folder) =>
      names.map((name): string => join(folder, name)),
    ),
  };
}

/**
 * The compiler first gets only the named sources and the include folders, which is all that most programs need.
 * If that fails, the preprocessor lists the headers, and those that the program may have are added.
 */
async function make(
  job: NativeJob,
  directory: BuildDirectory & Partial<MingwDirectory>,
): Promise<Dependencies & { diagnostics: string | null }> {
  const { sources, toolchain, nativeFlags: flags, language } = job;
  const { executable, environment } = toolchain;
  const [suppliedFolder, rulesPath] = [join(directory.folder, 'include'), join(directory.folder, 'rules.d')];
  const testlibPath = findTestlib(job);
  supplyHeaders(job, suppliedFolder, testlibPath);

  const { findListed = (path: string): string[] => [path] } = directory;
  const readRules = (text: string): string[][] =>
    parseMakeRules(text).map((rule) => rule.flatMap(findListed));

  let units = listUnits(job);
  const isSeveral = units.length > 1 || flags.inputPaths.length > 0;
  const listArguments = (words = flags.words): string[] => [
    ...units.flatMap((unit): string[] => {
      const isC = isSeveral && sources.files.length > 1 && extname(unit.path) === '.c';
      return ['-x', isC ? 'c' : chooseDialect(language), toArgument(sources, unit)];
    }),
    ...['-x', 'none', ...words, '-idirafter', suppliedFolder],
  ];
  const isChecked = isCheckedBuild(flags.words);
  const checksPaths = isChecked ? [CHECKS_HEADER_PATH] : [];
  const grantedPaths = [
    ...checksPaths,
    ...toolchain.readablePaths,
    ...language.readablePaths,
    ...job.secrets.dropHidden([...flags.searchedFolders, ...flags.libraryFolders, ...flags.inputPaths]),
  ];
  // A header that it may not read ends the listing, and is the fault to show.
  let denial: string | undefined;
  const scan = async (): Promise<string[][]> => {
    const words = [executable, '-M', '-MG', ...listArguments()];
    const { diagnostics, stdout } = await directory.scan({ words, readablePaths: grantedPaths, environment });
    denial = diagnostics?.match(/^.*fatal error: .*Permission denied$/m)?.[0];
    return readRules(stdout);
  };

  let rules = isSeveral ? await scan() : [];
  const includedPaths = rules.flatMap((rule): string[] =>
    rule.slice(1).map((path) => resolve(sources.folder, path)),
  );
  // A source that another one includes is not compiled by itself as well.
  if (units.length > 1)
    units = units.filter(({ path }: SourceFile): boolean => !includedPaths.includes(path));

  // MinGW crashes on a precompiled header that is large, or whose address in memory is taken.
  const header = IS_WINDOWS ? null : choosePrecompiledHeader(toolchain, flags, units);
  const precompiledFolders = [header && job.cache.find(HEADERS_KIND, header.key)].filter(
    (path) => path !== null,
  );
  let isHeaderRefused = false;
  const isTraced = flags.words.some((word): boolean => LINKS_MORE.test(word));
  const listCommand = (): string[] => {
    const { linkFlags, stepFlags } = job;
    // A precompiled header counts only if it comes first, so it must go before the header of the checks.
    const compiler = [
      executable,
      ...precompiledFolders.flatMap((folder): string[] =>
        header === null || isHeaderRefused ? [] : usePrecompiledHeader(header, folder, isChecked),
      ),
    ];
    const compiling = [...listArguments(stepFlags?.compile), '-pipe', '-MD', '-MF', rulesPath];
    const output = ['-o', join(directory.outputFolder, BINARY_NAME)];
    if (stepFlags === null)
      return [...compiler, ...linkFlags, ...compiling, ...(isTraced ? ['-Wl,-t'] : []), ...output];

    const objectPath = join(directory.outputFolder, OBJECT_NAME);
    return chainSteps(
      [...compiler, ...compiling, '-c', '-o', objectPath],
      [executable, objectPath, ...stepFlags.link, ...output],
    );
  };
  const link = (): Promise<CompilerResult> => {
    const wantedPaths = [
      ...rules.flat(),
      ...flags.inputPaths,
      ...units.map(decodeSource).flatMap(findEmbeddedNames),
    ]
      .filter((path): boolean => !isPackaged(path))
      .map((path): string => resolve(sources.folder, path));
    return directory.run({
      words: listCommand(),
      readablePaths: [...grantedPaths, ...precompiledFolders, ...wantedPaths.filter(sources.mayImport)],
      environment,
    });
  };

  let result = await link();
  // GCC passes over a precompiled header that does not fit, but clang fails.
  isHeaderRefused = precompiledFolders.length > 0 && REFUSED_HEADER.test(result.diagnostics ?? '');
  if (isHeaderRefused) result = await link();
  if (result.diagnostics !== null && !isSeveral) {
    rules = await scan();
    if (DENIAL.test(result.diagnostics)) result = await link();
  }
  if (denial !== undefined) return { diagnostics: denial, userPaths: [] };
  if (header !== null && precompiledFolders.length === 0) await precompileInBackground(job.cache, header);
  if (/testlib\.h'?:? (No such file|file not found)/.test(result.diagnostics ?? ''))
    throw explainMissingTestlib(job, testlibPath);

  if (isChecked) writeFileSync(join(directory.outputFolder, WARNINGS_NAME), result.remarks ?? '');

  const compiledRules = existsSync(rulesPath) ? readRules(readFileSync(rulesPath, 'utf8')) : [];
  const listedPaths = new Set([...rules, ...compiledRules].flat());
  const usesTestlib = [...listedPaths].some((path) => isWithin(path, join(suppliedFolder, TESTLIB)));
  const isOurs = (path: string): boolean =>
    [directory.folder, ...precompiledFolders, ...checksPaths].some((folder) => isWithin(path, folder));
  const search = {
    folder: sources.folder,
    userFolders: flags.includeFolders,
    systemFolders: toolchain.includeFolders,
  };
  const includes = describeIncludes(
    [...listedPaths].filter((path): boolean => !isOurs(path)),
    search,
  );
  const libraries = describeLibraries(job, result.stdout);
  // The compiler does not list what a precompiled header holds.
  const precompiledNames = precompiledFolders.length === 0 ? [] : listNames(toolchain.includeFolders);
  const testlibProbes = usesTestlib
    ? ['.', ...flags.includeFolders].map((folder) => join(folder, TESTLIB))
    : [];
  return {
    diagnostics: isTraced
      ? (result.diagnostics?.replace(result.stdout.trim().slice(0, 8192), '').trim() ?? null)
      : result.diagnostics,
    userPaths: [
      ...includes.userPaths,
      ...libraries.userPaths,
      ...(usesTestlib && testlibPath ? [testlibPath] : []),
    ],
    stampedPaths: [...includes.stampedPaths, ...libraries.stampedPaths, ...checksPaths],
    probedPaths: [...includes.probedPaths, ...libraries.probedPaths, ...testlibProbes],
    shadows: { ...includes.shadows, names: [...includes.shadows.names, ...precompiledNames] },
  };
}

/** The row's flags with a standard that the compiler has, then the source's own standard, then the user's flags. */
async function chooseFlags(job: BuildJob, toolchain: NativeToolchain): Promise<string[]> {
  const { language, flags, source } = job;
  const year = chooseDialect(language) === 'c++' ? source.cppStandard : undefined;
  const isChecked = isCheckedBuild(flags);
  const userFlags = flags
    .slice(language.flags.length)
    .filter((flag) => !(isChecked && DEFIES_CHECKS.test(flag)));
  return [
    ...language.flags.flatMap((flag) =>
      DEFAULT_STANDARD_FLAGS.includes(flag) ? toolchain.standardFlags : flag,
    ),
    ...(year === undefined ? [] : await findCppStandard(job, toolchain, year)),
    ...(IS_WINDOWS ? MINGW_FLAGS : []),
    ...userFlags,
  ];
}

function offerForkServer(job: BuildJob, linked: LinkedProgram): FastStart {
  return {
    leastCases: 20,
    limitShare: 0.5,
    forks: true,
    prepare: async () => (await import('./fork-server.ts')).linkForkServer(job, linked),
  };
}

export async function buildNative(job: BuildJob): Promise<BuildResult> {
  const { sources, language, source, settings } = job;
  const toolchain = await findNativeToolchain(job, language);
  const packageFolders = (source.includePaths ?? []).map((path) =>
    tryStat(path)?.isFile() ? dirname(path) : path,
  );
  const givenFlags = readNativeFlags([
    ...(await chooseFlags(job, toolchain)),
    ...packageFolders.map((folder): string => `-I${folder}`),
  ]);
  // From a copy or a link, `#include "../lib.h"` is looked for beside the user's own file too.
  const homes = sources.namedPath === null ? [] : [sources.ownFolder, dirname(resolveLinks(sources.ownPath))];
  const ownFolders = [...new Set(homes)].filter((folder): boolean => folder !== sources.folder);
  const nativeFlags = {
    ...givenFlags,
    words: [...givenFlags.words, ...ownFolders.flatMap((folder): string[] => ['-iquote', folder])],
    includeFolders: [...ownFolders, ...givenFlags.includeFolders],
  };
  const isStatic =
    settings.linksStatically && !nativeFlags.words.some((flag): boolean => DEFIES_STATIC.test(flag));
  const staticFlags = isStatic ? await findStaticFlags(job, toolchain, chooseDialect(language)) : [];
  const linkFlags = [...staticFlags, ...(STACK_FLAGS[process.platform] ?? [])];

  const divided = listUnits(job).length === 1 ? divideFlags(nativeFlags.words) : null;
  const stepFlags = divided && { ...divided, link: [...linkFlags, ...divided.link] };

  const testlibPaths = settings.testlibPath === undefined ? [] : [resolve(settings.testlibPath)];
  // A zip is unpacked in a new folder on every run. That must not change what the program is known by.
  const workFolder = resolveLinks(job.workFolder);
  const place = nativeFlags.words.filter((word): boolean => word.includes(workFolder));
  const steadyWords = nativeFlags.words.map((word) =>
    place.includes(word) ? word.replace(workFolder, '').replace(/[\\/][^\\/]+/, '') : word,
  );
  const compiled = await compile(job, {
    keyParts: [
      toolchain.identity,
      language.name,
      linkFlags,
      steadyWords,
      testlibPaths,
      stepFlags?.link,
      source.suppliedHeaders,
    ],
    place,
    isQuiet: isCheckedBuild(nativeFlags.words),
    libraryFolders: [
      ...[...toolchain.readablePaths, ...language.readablePaths, ...testlibPaths, '/usr', '/opt'],
      ...[...nativeFlags.searchedFolders, ...nativeFlags.libraryFolders, ...nativeFlags.inputPaths],
    ],
    make: (directory) =>
      make(
        { ...job, toolchain, nativeFlags, linkFlags, stepFlags },
        IS_WINDOWS ? adaptToMingw(directory, sources, listUnits(job)) : directory,
      ),
  });
  if (compiled.kind === 'compile-error')
    return { ...compiled, message: explainGnuExtensions(compiled.message, toolchain) };

  // Windows looks for the compiler's DLLs on PATH, where Git and others put their own.
  const libraryVariable = IS_WINDOWS ? 'PATH' : 'LD_LIBRARY_PATH';
  const libraryPath = toolchain.environment[libraryVariable];
  const isDynamic = !linkFlags.includes('-static');
  return finishBuild(job, compiled, {
    words: [join(compiled.folder, BINARY_NAME)],
    fastStart:
      stepFlags && offerForkServer(job, { folder: compiled.folder, toolchain, linkFlags: stepFlags.link }),
    readablePaths: isDynamic ? toolchain.readablePaths : [],
    libraryFolders: isDynamic ? job.secrets.dropHidden(nativeFlags.libraryFolders) : [],
    environment: libraryPath === undefined ? {} : { [libraryVariable]: libraryPath },
  });
}
