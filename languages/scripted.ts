import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { stampFile, tryStat } from '../cache/stamps.ts';
import { isWithin } from '../model/locations.ts';
import type { BuildResult } from '../model/program.ts';
import { finishBuild } from './built.ts';
import { type BuildDirectory, compile, type MakeResult } from './compile.ts';
import { detectFormat, requireStartable } from './executable-format.ts';
import { type Interpreter, prepareShebang } from './interpreter.ts';
import { type BuildContext, joinRuntimes, NO_RUNTIME, type PathSource, type SourceFile } from './job.ts';
import { resolveLinks } from './paths.ts';
import { stampFolders } from './program-fingerprint.ts';
import { findOnPath } from './search-path.ts';
import { dropWindowsMarks, hashSources, readSources, writeSources } from './sources.ts';
import { findInstallation } from './toolchain.ts';

const DEFAULT_LINE: readonly string[] = ['/usr/bin/env', 'sh'];

async function prepareScript(context: BuildContext, path: string): Promise<Interpreter> {
  const format = detectFormat(path);
  if (format.kind === 'binary') {
    requireStartable(path, format);
    return { ...NO_RUNTIME, words: [path], identity: '' };
  }
  const interpreter = await prepareShebang(context, format.kind === 'script' ? format.words : DEFAULT_LINE);
  return { ...interpreter, words: [...interpreter.words, path] };
}

function cleanIfScript(file: SourceFile): SourceFile {
  const isScript =
    /(\.(ba)?sh|[\\/](build|run))$/i.test(file.path) || detectFormat(file.path).kind === 'script';
  return isScript && !file.bytes.includes(0) ? { ...file, bytes: dropWindowsMarks(file.bytes) } : file;
}

/** A folder with a `build` script, a `run` script or both, as Kattis packages have. Neither needs its x bit. */
export async function buildScripted(context: BuildContext, source: PathSource): Promise<BuildResult> {
  const sources = await readSources(context, source);
  const job = { ...context, source, sources, flags: [] };
  const includePaths = source.includePaths ?? [];
  const compilers = ['cc', 'c++'].flatMap((name): string | string[] => findOnPath(name) ?? []);
  const toolchains = {
    readablePaths: [...compilers.flatMap(findInstallation), ...includePaths],
    environment: includePaths.length > 0 ? { CPATH: includePaths.join(delimiter) } : NO_RUNTIME.environment,
  };
  const shell = await prepareShebang(context, DEFAULT_LINE);

  async function make({ outputFolder, run }: BuildDirectory): Promise<MakeResult> {
    writeSources(sources, sources.files.map(cleanIfScript), outputFolder);
    const [buildPath, runPath] = [join(outputFolder, 'build'), join(outputFolder, 'run')];
    for (const path of [buildPath, runPath]) if (tryStat(path)) chmodSync(path, 0o755);

    if (tryStat(buildPath)?.isFile()) {
      const start = await prepareScript(context, buildPath);
      const runtime = joinRuntimes(shell, start, toolchains);
      const { diagnostics } = await run({ ...runtime, words: start.words, workingFolder: outputFolder });
      if (diagnostics !== null) return { diagnostics };
    }

    const isMade = tryStat(runPath)?.isFile() && isWithin(resolveLinks(runPath), resolveLinks(outputFolder));
    return { diagnostics: isMade ? null : 'Its build script left no file named run.' };
  }

  const keyParts = [
    shell.identity,
    compilers.map(stampFile),
    hashSources(sources, sources.files),
    stampFolders(job, includePaths),
  ];
  const compiled = await compile(job, { keyParts, make });
  if (compiled.kind === 'compile-error') return compiled;

  const start = await prepareScript(context, join(compiled.folder, 'run'));
  return finishBuild(
    job,
    { ...compiled, identity: compiled.identity + start.identity },
    {
      ...joinRuntimes(start, toolchains),
      libraryFolders: start.libraryFolders,
      words: start.words,
      hasUnknownImports: true,
    },
  );
}
