import { dirname, join, resolve } from 'node:path';
import { tryStat } from '../../cache/stamps.ts';
import type { BuildResult, FastStart } from '../../model/program.ts';
import { finishBuild } from '../built.ts';
import { BINARY_NAME, compile } from '../compile.ts';
import { listUnits } from '../entry.ts';
import type { BuildJob } from '../job.ts';
import { resolveLinks } from '../paths.ts';
import { DEFAULT_STANDARD_FLAGS, findCppStandard, findStaticFlags } from './abilities.ts';
import { isCheckedBuild } from './checks-header.ts';
import { readNativeFlags } from './flags.ts';
import type { LinkedProgram } from './fork-server.ts';
import { explainGnuExtensions } from './gnu-extensions.ts';
import { makeNative } from './make.ts';
import { adaptToMingw, MINGW_FLAGS } from './mingw.ts';
import { divideFlags } from './separate-link.ts';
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

/** The row's flags with a standard that the compiler has, then the source's own standard, then the user's flags. */
async function fitFlags(job: BuildJob, toolchain: NativeToolchain): Promise<string[]> {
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
    ...(await fitFlags(job, toolchain)),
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
      makeNative(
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
