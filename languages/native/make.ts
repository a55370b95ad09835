import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, isAbsolute, join, resolve } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';
import { isWithin } from '../../model/locations.ts';
import type { Dependencies } from '../build-record.ts';
import {
  BINARY_NAME,
  type BuildDirectory,
  type CompilerResult,
  DENIAL,
  type MakeResult,
  MESSAGE_CHARACTERS,
} from '../compile.ts';
import { listUnits } from '../entry.ts';
import type { BuildJob, SourceFile } from '../job.ts';
import { parseMakeRules } from '../make-rules.ts';
import { decodeSource, toArgument } from '../sources.ts';
import { CHECKS_HEADER_PATH, isCheckedBuild, WARNINGS_NAME } from './checks-header.ts';
import type { NativeFlags } from './flags.ts';
import { describeIncludes, findEmbeddedNames, isPackaged, listNames } from './includes.ts';
import type { MingwDirectory } from './mingw.ts';
import {
  choosePrecompiledHeader,
  HEADERS_KIND,
  precompileInBackground,
  usePrecompiledHeader,
} from './precompiled-header.ts';
import { chainSteps, OBJECT_NAME, type StepFlags } from './separate-link.ts';
import { explainMissingTestlib, findTestlib, supplyHeaders, TESTLIB } from './supplied-headers.ts';
import { chooseDialect, type NativeToolchain } from './toolchain.ts';

const LINKS_MORE = /^-(L|l(?!m$)|Wl,|Xlinker)/;
const REFUSED_HEADER = /\b(PCH|AST) file|precompiled (header|file)/;

interface NativeJob extends BuildJob {
  readonly toolchain: NativeToolchain;
  readonly nativeFlags: NativeFlags;
  readonly linkFlags: readonly string[];
  /** Null where one command compiles and links. */
  readonly stepFlags: StepFlags | null;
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
export async function makeNative(
  job: NativeJob,
  directory: BuildDirectory & Partial<MingwDirectory>,
): Promise<MakeResult> {
  const { sources, toolchain, nativeFlags: flags, language } = job;
  const { executable, environment } = toolchain;
  const [suppliedFolder, rulesPath] = [join(directory.folder, 'include'), join(directory.folder, 'rules.d')];
  const testlibPath = findTestlib(job);
  supplyHeaders(job, toolchain, suppliedFolder, testlibPath);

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
  const header = process.platform === 'win32' ? null : choosePrecompiledHeader(toolchain, flags, units);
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
      ? (result.diagnostics?.replace(result.stdout.trim().slice(0, MESSAGE_CHARACTERS), '').trim() ?? null)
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
