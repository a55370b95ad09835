import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { stampFile, tryStat } from '../cache/stamps.ts';
import { isWithin } from '../model/locations.ts';
import type { BuildResult } from '../model/program.ts';
import { compile, type Workshop } from './compile.ts';
import { formatOf, requireStartable } from './executable-format.ts';
import { type Interpreter, interpreterOfScript } from './interpreter.ts';
import { type BuildContext, joinRuntimes, NO_RUNTIME, type PathSource, programOf } from './job.ts';
import { realPathOf } from './reach.ts';
import { findOnPath } from './search-path.ts';
import { isScript, withoutWindowsMarks } from './shell.ts';
import { filesBelow, hashOfSources, originsOf, readSources, type SourceFile } from './sources.ts';
import { findInstallation } from './toolchain.ts';

const DEFAULT_LINE: readonly string[] = ['/usr/bin/env', 'sh'];

async function startOf(context: BuildContext, path: string): Promise<Interpreter> {
  const format = formatOf(path);
  if (format.kind === 'binary') {
    requireStartable(path, format);
    return { ...NO_RUNTIME, words: [path], identity: '' };
  }
  const interpreter = await interpreterOfScript(
    context,
    format.kind === 'script' ? format.words : DEFAULT_LINE,
  );
  return { ...interpreter, words: [...interpreter.words, path] };
}

/** A folder with a `build` script, a `run` script or both, as Kattis packages have. Neither needs its x bit. */
export async function buildScripted(context: BuildContext, source: PathSource): Promise<BuildResult> {
  const sources = readSources(context, source, source.extraPaths ?? []);
  const includePaths = source.includePaths ?? [];
  const compilers = ['cc', 'c++'].flatMap((name): string | string[] => findOnPath(name) ?? []);
  const toolchains = {
    readablePaths: [...compilers.flatMap(findInstallation), ...includePaths],
    environment: includePaths.length > 0 ? { CPATH: includePaths.join(delimiter) } : NO_RUNTIME.environment,
  };
  const shell = await interpreterOfScript(context, DEFAULT_LINE);

  async function make({ ownFolder, run }: Workshop): Promise<string | null> {
    for (const name of ['build', 'run'])
      if (tryStat(join(ownFolder, name))) chmodSync(join(ownFolder, name), 0o755);
    if (tryStat(join(ownFolder, 'build'))?.isFile()) {
      const start = await startOf(context, join(ownFolder, 'build'));
      const complaint = await run({ ...joinRuntimes(shell, start, toolchains), words: start.words });
      if (complaint !== null) return complaint;
    }
    const runPath = realPathOf(join(ownFolder, 'run'));
    const isMade = tryStat(runPath)?.isFile() && isWithin(runPath, realPathOf(ownFolder));
    return isMade ? null : 'Its build script left no file named run.';
  }

  const isScriptFile = (file: SourceFile): boolean => isScript(file) || /[\\/](build|run)$/.test(file.path);
  const compiled = await compile(context, sources, {
    keyParts: [shell.identity, ...compilers.map(stampFile), ...includePaths.flatMap(stampsBelow)],
    keepsSources: true,
    bytesOf: (file): Buffer =>
      isScriptFile(file) && !file.bytes.includes(0) ? withoutWindowsMarks(file.bytes) : file.bytes,
    make,
  });
  if (compiled.kind === 'compile-error') return compiled;
  const start = await startOf(context, join(compiled.folder, 'run'));
  const own = { ...NO_RUNTIME, readablePaths: [compiled.folder] };
  const program = programOf(context, {
    ...joinRuntimes(start, toolchains, own),
    words: start.words,
    sourcePaths: originsOf(sources),
  });
  return {
    kind: 'built',
    program,
    fingerprint: async () => ({ portable: hashOfSources(sources), local: compiled.contentHash }),
    wasCached: compiled.wasCached,
  };
}

function stampsBelow(path: string): string[] {
  const names = tryStat(path)?.isDirectory() ? filesBelow(path) : [''];
  return names.map((name): string => name + stampFile(join(path, name)));
}
