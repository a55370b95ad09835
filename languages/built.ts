import { resolve } from 'node:path';
import { combineFingerprints, fingerprintLocal, fingerprintSettings, UNKNOWN } from '../cache/fingerprint.ts';
import { tryStat } from '../cache/stamps.ts';
import { readContentHead } from '../model/content.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import type { Language } from '../model/language.ts';
import { MEBIBYTE } from '../model/limits.ts';
import type { BuildResult, Hint } from '../model/program.ts';
import type { Compiled } from './build-record.ts';
import { listSourcePaths } from './compile.ts';
import { COMPUTED_IMPORT, findDataFiles, mentionsFile } from './data-files.ts';
import { findExclusions } from './exclusions.ts';
import { createProgram, type ProgramParts, type SourceJob } from './job.ts';
import { fingerprintFiles, fingerprintReadable, fingerprintWords } from './program-fingerprint.ts';
import { findOrigin, hashSources, listCodeFiles } from './sources.ts';

/** How much of each source is searched for the names of data files. */
const SEARCHED_BYTES = MEBIBYTE;

/** How programs find the files around them. */
const FINDS_OWN_PATH =
  /\b(__file__|__dirname|__filename|import\.meta|BASH_SOURCE|current_exe|os\.Executable)\b|\b(argv|sys\.path)\[0\]|dirname "?\$|\/proc\/self\/exe/;
const OWN_FILES_HINT: Hint = {
  verdicts: ['RE', 'WA'],
  text: 'It looks for files of its own, and not all that lie near it are open to it. If it needs one, pass that to --allow-read.',
};

export interface Start extends ProgramParts {
  /** The user's folders that it may read whole, such as those of PYTHONPATH. */
  readonly libraryFolders?: readonly string[];
  /** Set where no toolchain said what the program imports or runs. */
  readonly hasUnknownImports?: boolean;
}

/** A program that runs where it lies has no folder in the cache. */
type Made = Pick<Compiled, 'dependencies' | 'identity' | 'wasCached'> & { readonly folder?: string };

function readSourceText(paths: readonly string[]): string {
  return (
    paths
      // testlib.h names no file of the setter's, and has most of the words that are searched for.
      .filter((path): boolean => !path.endsWith('testlib.h'))
      .map((path): string => Buffer.from(readContentHead({ kind: 'file', path }, SEARCHED_BYTES)).toString())
      .join('\n')
  );
}

/** Gives a built program its access to files, and the fingerprint that covers those files. */
export function finishBuild(
  job: SourceJob & { readonly language?: Language },
  made: Made,
  start: Start,
): BuildResult {
  const { cache, language, settings, source, sources } = job;
  const { userPaths } = made.dependencies;
  const codeFiles = listCodeFiles(job, sources);
  const givenPaths = sources.files.map(({ path }): string => path);
  const importedPaths = [...new Set(userPaths.map((path) => resolve(sources.folder, path)))]
    .filter((path): boolean => !codeFiles.some((file): boolean => file.path === path))
    .map((path): string => findOrigin(sources, path));
  const usedPaths = listSourcePaths(sources, userPaths);
  const text = readSourceText([...codeFiles.map(({ path }): string => path), ...importedPaths]);

  const dataPaths = [
    ...sources.files.filter((file): boolean => !codeFiles.includes(file)).map(({ origin }): string => origin),
    ...findDataFiles(job, usedPaths, text),
  ];
  const namedDataPaths = dataPaths.filter(
    (path) => mentionsFile(text, path) && !importedPaths.includes(path),
  );
  const openPaths = [
    ...(start.libraryFolders ?? []),
    ...(language?.readablePaths ?? []),
    ...(source.includePaths ?? []),
  ];
  const exclusions = findExclusions(
    job,
    { toolchainPaths: start.readablePaths, libraryPaths: openPaths, rivalPaths: sources.rivalPaths },
    start.hasUnknownImports ? null : text,
  );

  const isScript = language?.family === 'python' || language?.family === 'node';
  const looksAround = FINDS_OWN_PATH.test(text) || (isScript && COMPUTED_IMPORT.test(text));
  const program = createProgram(job, {
    ...start,
    language,
    sourcePaths: [...new Set([...usedPaths, ...namedDataPaths])],
    copies: [...(start.copies ?? []), ...sources.files]
      .filter(({ path, origin }) => path !== origin)
      .map(({ path, origin }) => ({ path, origin })),
    readablePaths: [
      ...(made.folder === undefined ? [] : [made.folder]),
      ...(sources.folder === sources.ownFolder ? givenPaths : [sources.folder]),
      ...[...start.readablePaths, ...importedPaths, ...dataPaths, ...openPaths],
    ],
    listablePaths: [...(start.listablePaths ?? []), ...(dataPaths.length > 0 ? [sources.ownFolder] : [])],
    hiddenPaths: exclusions.hiddenPaths,
    hints: job.launcher.confines && looksAround ? [OWN_FILES_HINT] : [],
  });

  // A script or data file that is saved after this may be read in either state, even if the edit is then undone.
  const builtMs = Date.now() + 1;
  const isEdited = (path: string): boolean => (tryStat(path)?.ctimeMs ?? Infinity) > builtMs;
  const fingerprint = async (): Promise<Fingerprint> =>
    combineFingerprints([
      [...usedPaths, ...dataPaths].some(isEdited) ? UNKNOWN : fingerprintLocal(),
      fingerprintSettings(
        hashSources(sources, codeFiles),
        language?.name,
        source.entryPoint,
        source.cppStandard,
        source.suppliedHeaders,
      ),
      fingerprintWords([...job.flags, ...(language?.runFlags ?? [])]),
      fingerprintFiles(cache, [...importedPaths, ...namedDataPaths]),
      fingerprintLocal(made.identity, language?.commands),
      fingerprintReadable(cache, [...dataPaths, ...openPaths, ...settings.readablePaths], exclusions),
    ]);
  return { kind: 'built', program, fingerprint, wasCached: made.wasCached };
}
