import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { combineFingerprints, fingerprintLocal } from '../cache/fingerprint.ts';
import { hashParts } from '../cache/hash.ts';
import { stampFile } from '../cache/stamps.ts';
import { NotAProgramError } from '../model/error.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import { displayPath } from '../model/locations.ts';
import type { BuildResult } from '../model/program.ts';
import { findExclusions } from './exclusions.ts';
import { detectFormat, requireStartable } from './executable-format.ts';
import { type Interpreter, isShell, prepareShebang } from './interpreter.ts';
import { type BuildContext, createProgram } from './job.ts';
import { resolveFolderLinks, resolveLinks } from './paths.ts';
import { fingerprintFiles, fingerprintReadable } from './program-fingerprint.ts';
import { passPathVariables } from './search-path.ts';
import { dropWindowsMarks } from './sources.ts';

/** For a shell script that was saved on Windows. */
async function storeCleanCopy({ cache }: BuildContext, path: string): Promise<string> {
  const bytes = dropWindowsMarks(readFileSync(path));
  const folder = await cache.store(
    'scripts',
    hashParts(basename(path), bytes),
    async (entry): Promise<void> => {
      writeFileSync(join(entry, basename(path)), bytes);
    },
  );
  return join(folder, basename(path));
}

/** How to start a binary, or a script with a `#!` line, where it lies. */
export async function prepareFile(context: BuildContext, path: string): Promise<Interpreter> {
  const format = detectFormat(path);
  if (format.kind === 'binary') {
    requireStartable(path, format);
    const libraries = passPathVariables('LD_LIBRARY_PATH');
    const readablePaths = [resolveLinks(path), ...context.secrets.dropHidden(libraries.readablePaths)];
    return {
      ...libraries,
      readablePaths,
      words: [path],
      identity: hashParts(path, stampFile(path)),
      libraryFolders: readablePaths.slice(1),
    };
  }
  if (format.kind === 'other') {
    const extensions = context.languages.flatMap((language): readonly string[] => language.extensions);
    throw new NotAProgramError(
      `${displayPath(path)} is not an executable, has no #! line and is in no known language.`,
      `Give it one of these endings: ${extensions.join(' ')}. Or pass --language, or run it with -c.`,
    );
  }
  const interpreter = await prepareShebang(context, format.words);
  const script =
    format.isClean || !isShell(interpreter.words[0] ?? '') ? path : await storeCleanCopy(context, path);
  return {
    words: [...interpreter.words, script],
    readablePaths: [...interpreter.readablePaths, resolveLinks(script)],
    environment: interpreter.environment,
    identity: interpreter.identity,
    libraryFolders: interpreter.libraryFolders,
  };
}

export async function buildExecutable(
  context: BuildContext,
  givenPath: string,
  includePaths: readonly string[],
): Promise<BuildResult> {
  const path = resolveFolderLinks(givenPath);
  const { identity, libraryFolders = [], ...start } = await prepareFile(context, path);
  const { cache, settings } = context;
  const folders = [
    ...context.secrets.dropHidden([dirname(path), dirname(resolveLinks(path)), process.cwd()]),
    ...includePaths,
  ];
  const exclusions = findExclusions(
    context,
    { toolchainPaths: start.readablePaths, libraryPaths: libraryFolders },
    null,
  );
  const { hiddenPaths } = exclusions;
  const readablePaths = [...start.readablePaths, ...folders];
  const program = createProgram(context, { ...start, readablePaths, hiddenPaths, sourcePaths: [path] });

  const fingerprint = async (): Promise<Fingerprint> =>
    combineFingerprints([
      fingerprintFiles(cache, [path]),
      fingerprintLocal(identity),
      fingerprintReadable(cache, [...folders, ...libraryFolders, ...settings.readablePaths], exclusions),
    ]);
  return { kind: 'built', program, fingerprint, wasCached: true };
}
