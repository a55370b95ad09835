import { accessSync, constants, mkdirSync, renameSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { Cache } from '../cache/store.ts';
import type { BuildResult } from '../model/program.ts';
import { builtFrom } from './built.ts';
import { BINARY_NAME, compile, type Workshop } from './compile.ts';
import { unitsOf } from './entry.ts';
import { formatOf } from './executable-format.ts';
import { type BuildJob, NO_RUNTIME } from './job.ts';
import type { Language } from './languages.ts';
import { realPathOf } from './reach.ts';
import { findOnPath, findProgram } from './search-path.ts';
import { argumentFor } from './stage.ts';
import { ask, probeOnce, type Toolchain } from './toolchain.ts';

/** Nothing is downloaded, and no C compiler is started. */
const OFFLINE = { GOPROXY: 'off', GOTOOLCHAIN: 'local', GOWORK: 'off', GOENV: 'off', CGO_ENABLED: '0' };
const ACCEPTED_NAME = /^[A-Za-z0-9][\w.-]*(?<!_test)\.go$/;

export function goToolchain(cache: Cache, language: Language): Promise<Toolchain> {
  const path = findProgram(language);
  return probeOnce<Toolchain>(cache, 'go', path, async () => {
    const [root = '', version = ''] = (await ask(path, ['env', 'GOROOT', 'GOVERSION'])).stdout
      .trim()
      .split(/\r?\n/);
    return {
      executable: findOnPath(join(root, 'bin', 'go')) ?? path,
      version,
      readablePaths: [root, ...['src', 'pkg'].map((name): string => realPathOf(join(root, name)))],
      environment: { ...OFFLINE, GOROOT: root },
      watchedPaths: [join(root, 'VERSION')],
    };
  });
}

/** Go keeps its compiled standard library here, which later builds would otherwise take seconds to make again. */
async function packageCacheFor({ cache, workFolder }: BuildJob, toolchain: Toolchain): Promise<string> {
  const folder = await cache.store('go-packages', toolchain.identity, async (): Promise<void> => {});
  try {
    accessSync(folder, constants.W_OK);
    return folder;
  } catch {
    return mkdirSync(join(workFolder, 'go-packages'), { recursive: true }) ?? join(workFolder, 'go-packages');
  }
}

export async function buildGo(job: BuildJob): Promise<BuildResult> {
  const { sources, language, flags } = job;
  const toolchain = await goToolchain(job.cache, language);

  async function make({ ownFolder, outputFolder, run }: Workshop): Promise<string | null> {
    const isProgramFile = (path: string): boolean =>
      dirname(path) === sources.folder && !path.endsWith('_test.go');
    const units = unitsOf(job).filter(
      ({ path }): boolean => path === sources.namedPath || isProgramFile(path),
    );
    // Go passes over files with certain names.
    const renames = new Map<string, string>();
    const names = units.map((unit, index): string => {
      const name = argumentFor(sources, unit);
      if (ACCEPTED_NAME.test(basename(name))) return name;
      const newName = `.${sep}renamed${index}.go`;
      renameSync(join(ownFolder, name), join(ownFolder, newName));
      renames.set(newName, name);
      return newName;
    });
    const packageCache = await packageCacheFor(job, toolchain);
    const complaint = await run({
      words: [toolchain.executable, 'build', ...flags, '-o', join(outputFolder, BINARY_NAME), ...names],
      readablePaths: [...toolchain.readablePaths, ...language.readablePaths],
      writablePaths: [packageCache],
      environment: {
        ...toolchain.environment,
        GOCACHE: packageCache,
        GOPATH: join(dirname(outputFolder), 'go'),
      },
    });
    if (complaint !== null)
      return [...renames].reduce((text, [from, to]) => text.replaceAll(from, () => to), complaint);
    return formatOf(join(outputFolder, BINARY_NAME)).kind === 'binary'
      ? null
      : 'The program is not in `package main`.';
  }

  const compiled = await compile(job, sources, { keyParts: [toolchain.identity, ...flags], make });
  if (compiled.kind === 'compile-error') return compiled;
  return builtFrom(job, compiled, { ...NO_RUNTIME, words: [join(compiled.folder, BINARY_NAME)] });
}
