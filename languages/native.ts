import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { hashFile, stampFile, tryStat } from '../cache/stamps.ts';
import { NotAProgramError, UserError } from '../model/error.ts';
import type { BuildResult } from '../model/program.ts';
import { builtFrom } from './built.ts';
import { BINARY_NAME, compile, type Workshop } from './compile.ts';
import { unitsOf } from './entry.ts';
import { type BuildJob, NO_RUNTIME } from './job.ts';
import { readNativeFlags } from './native-flags.ts';
import { followIncludes } from './native-includes.ts';
import { dialectOf, type NativeToolchain, nativeToolchain } from './native-toolchain.ts';
import { HEADERS_KIND, precompiledHeaderFor, precompileInBackground } from './precompiled-header.ts';
import { unhidden } from './reach.ts';
import { originsOf, type SourceFile, textOf } from './sources.ts';
import { argumentFor } from './stage.ts';
import { STANDARD_HEADER, standardHeaderStandIn } from './standard-header.ts';

/** Only on Linux can the stack be raised when a program starts. */
const STACK_FLAGS: Readonly<Record<string, readonly string[]>> = {
  darwin: ['-Wl,-stack_size,0x20000000'],
  win32: ['-Wl,--stack,0x20000000'],
};
/** Stands for a compile error, so that a build whose header was saved meanwhile is dropped and done again. */
const EDITED = '\0edited';
const DEFIES_STATIC = /^-(fsanitize=|shared|static|fopenmp|fuse-ld=|flto|pie$|l(?!m$))/;

function linkFlagsFor(toolchain: NativeToolchain, flags: readonly string[]): readonly string[] {
  const staticFlags = flags.some((flag): boolean => DEFIES_STATIC.test(flag)) ? [] : toolchain.staticFlags;
  return [...staticFlags, ...(STACK_FLAGS[process.platform] ?? [])];
}

/** `--testlib` may name the header or its folder. The header joins the sources unless the program brings its own. */
function supplyTestlib({ settings, sources, name }: BuildJob): void {
  if (sources.take(join(sources.folder, 'testlib.h')) !== null || settings.testlibPath === undefined) return;
  const given = resolve(settings.testlibPath);
  const path = tryStat(given)?.isDirectory() ? join(given, 'testlib.h') : given;
  if (!tryStat(path)?.isFile())
    throw new UserError(`--testlib: ${path} does not exist, and ${name} needs it.`, 'Check the path.');
  sources.add(join(sources.folder, 'testlib.h'), path);
}

/** A source that another one includes is not compiled by itself as well. */
function translationUnitsOf(job: BuildJob): SourceFile[] {
  const units = unitsOf(job);
  if (units.length === 1) return units;
  const included = units.flatMap((unit): string[] =>
    [...textOf(unit).matchAll(/^[ \t]*#[ \t]*include[ \t]*"(.+?)"/gm)].map(([, name = '']) =>
      join(dirname(unit.path), name),
    ),
  );
  return units.filter(({ path }): boolean => !included.includes(path));
}

export async function buildNative(job: BuildJob): Promise<BuildResult> {
  const { sources, language, source } = job;
  const toolchain = await nativeToolchain(job.cache, job.workFolder, language);
  const packageFolders = (source.includePaths ?? []).map((path) =>
    tryStat(path)?.isFile() ? dirname(path) : path,
  );
  const flags = readNativeFlags([...job.flags, ...packageFolders.map((folder): string => `-I${folder}`)]);
  const units = translationUnitsOf(job);
  const search = {
    userFolders: flags.includeFolders,
    systemFolders: toolchain.includeFolders,
    forcedNames: flags.forcedNames,
  };
  const includes = followIncludes(sources, units, search);
  const lacksTestlib = includes.missingNames.has('testlib.h');
  if (lacksTestlib) supplyTestlib(job);

  const linkFlags = linkFlagsFor(toolchain, flags.words);
  const libraryStamps = flags.libraryFolders.flatMap((folder): string[] =>
    flags.words
      .filter((word) => word.startsWith('-l'))
      .map((word) => stampFile(join(folder, `lib${word.slice(2)}.a`))),
  );
  const libraries = { ...NO_RUNTIME, readablePaths: unhidden(job, flags.libraryFolders) };

  async function make({ ownFolder, outputFolder, run }: Workshop): Promise<string | null> {
    const header = precompiledHeaderFor(toolchain, flags, units, includes);
    const precompiledFolder = header && job.cache.find(HEADERS_KIND, header.key);
    const headerFolders = [
      ...(precompiledFolder ? [precompiledFolder] : []),
      ...(lacksTestlib ? [ownFolder] : []),
    ];
    if (includes.missingNames.has(STANDARD_HEADER)) {
      const folder = join(dirname(outputFolder), 'include');
      mkdirSync(join(folder, 'bits'), { recursive: true });
      writeFileSync(join(folder, STANDARD_HEADER), standardHeaderStandIn());
      headerFolders.push(folder);
    }
    const dialect = dialectOf(language);
    const words = [
      toolchain.executable,
      ...headerFolders.map((folder): string => `-I${folder}`),
      ...units.flatMap((unit): string[] => {
        const isC = units.length > 1 && extname(unit.path) === '.c';
        return ['-x', isC ? 'c' : dialect, argumentFor(sources, unit)];
      }),
      ...['-x', 'none', '-pipe', ...linkFlags, ...flags.words, '-o', join(outputFolder, BINARY_NAME)],
    ];
    const readablePaths = [
      ...[toolchain, language, libraries].flatMap((part): readonly string[] => part.readablePaths),
      ...unhidden(job, flags.includeFolders),
      ...includes.ownPaths,
      ...headerFolders,
    ];
    const complaint = await run({ words, readablePaths, environment: toolchain.environment });
    if (header !== null && precompiledFolder === null) await precompileInBackground(job.cache, header);
    if (complaint !== null && /testlib\.h'?:? (No such file|file not found)/.test(complaint)) {
      throw new NotAProgramError(
        `${job.name} includes testlib.h, which is neither beside it nor on the include path.`,
        'Get it from https://github.com/MikeMirzayanov/testlib, then put it beside the source or pass --testlib PATH.',
      );
    }
    const isEdited = includes.ownPaths.some((path): boolean => hashFile(path) !== includes.marks.get(path));
    return isEdited ? EDITED : complaint;
  }

  const keyParts = [
    toolchain.identity,
    language.name,
    ...linkFlags,
    ...flags.words,
    ...libraryStamps,
    ...[...includes.marks].flat(),
    includes.isComplete ? '' : randomUUID(),
  ];
  const compiled = await compile(job, sources, { keyParts, make });
  if (compiled.kind === 'compile-error' && compiled.message.startsWith(EDITED)) return buildNative(job);
  const sourcePaths = [...originsOf(sources), ...includes.ownPaths];
  if (compiled.kind === 'compile-error') return { ...compiled, sourcePaths };
  const { LD_LIBRARY_PATH } = toolchain.environment;
  return builtFrom(job, compiled, {
    words: [join(compiled.folder, BINARY_NAME)],
    readablePaths: linkFlags.includes('-static')
      ? []
      : [...toolchain.readablePaths, ...libraries.readablePaths],
    environment: LD_LIBRARY_PATH === undefined ? {} : { LD_LIBRARY_PATH },
    sourcePaths,
  });
}
