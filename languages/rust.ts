import { basename, extname, isAbsolute, join } from 'node:path';
import { stampFile } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import type { BuildResult } from '../model/program.ts';
import { builtFrom } from './built.ts';
import { BINARY_NAME, compile } from './compile.ts';
import { entryOf } from './entry.ts';
import { type BuildJob, NO_RUNTIME } from './job.ts';
import type { Language } from './languages.ts';
import { findOnPath, findProgram } from './search-path.ts';
import { type Sources, takeBeside, textOf } from './sources.ts';
import { argumentFor } from './stage.ts';
import { ask, findInstallation, probeOnce, type Toolchain } from './toolchain.ts';

const MODULE = /\bmod\s+(?:r#)?(\w+)\s*([;{])/g;
const NAMED_FILE = /(?:#\[\s*path\s*=|\binclude(?:_str|_bytes)?!\s*[([{])\s*r?#*"([^"\n]{1,500})"/g;

export function rustToolchain(cache: Cache, language: Language): Promise<Toolchain> {
  const path = findProgram(language);
  return probeOnce<Toolchain>(cache, 'rust', path, async () => {
    const sysroot = (await ask(path, ['--print', 'sysroot'])).stdout.trim();
    const executable = findOnPath(join(sysroot, 'bin', 'rustc')) ?? path;
    const linker = findOnPath('cc');
    return {
      executable,
      version: (await ask(executable, ['--version'])).stdout.trim(),
      readablePaths: [
        sysroot,
        ...findInstallation(executable),
        ...(linker === null ? [] : findInstallation(linker)),
      ],
      environment: { PATH: process.env.PATH ?? '' },
      watchedPaths: [join(sysroot, 'lib')],
    };
  });
}

/** Adds the files of `mod`, `#[path]` and `include!`. Returns those that are named by an absolute path. */
function takeModules(sources: Sources): string[] {
  const absolutePaths: string[] = [];
  for (const file of sources.files.values()) {
    const text = textOf(file);
    const stem = basename(file.path, extname(file.path));
    const folders = ['.', stem];
    for (const [, name = '', end] of text.matchAll(MODULE)) {
      if (end === '{') folders.push(name, join(stem, name), join(folders.at(-2) ?? '.', name));
      for (const folder of end === ';' ? folders : []) {
        takeBeside(sources, file, join(folder, `${name}.rs`));
        takeBeside(sources, file, join(folder, name, 'mod.rs'));
      }
    }
    for (const [, name = ''] of text.matchAll(NAMED_FILE)) {
      if (isAbsolute(name)) absolutePaths.push(name);
      else takeBeside(sources, file, name);
    }
  }
  return absolutePaths;
}

export async function buildRust(job: BuildJob): Promise<BuildResult> {
  const { sources, language, flags } = job;
  const toolchain = await rustToolchain(job.cache, language);
  const entry = argumentFor(sources, entryOf(job, /\bfn\s+main\s*\(/));
  const absolutePaths = takeModules(sources);
  // rustc refuses an edition that is given twice.
  const lastEdition = flags.findLastIndex((flag): boolean => flag.startsWith('--edition'));
  const ownFlags = flags.filter(
    (flag, index): boolean => !flag.startsWith('--edition=') || index === lastEdition,
  );
  const compiled = await compile(job, sources, {
    keyParts: [toolchain.identity, entry, ...ownFlags, ...absolutePaths.map(stampFile)],
    make: ({ outputFolder, run }) =>
      run({
        words: [
          toolchain.executable,
          '--crate-name=main',
          ...ownFlags,
          entry,
          '-o',
          join(outputFolder, BINARY_NAME),
        ],
        readablePaths: [
          ...toolchain.readablePaths,
          ...language.readablePaths,
          ...absolutePaths.filter(sources.mayRead),
        ],
        environment: toolchain.environment,
      }),
  });
  if (compiled.kind === 'compile-error') return compiled;
  return builtFrom(job, compiled, { ...NO_RUNTIME, words: [join(compiled.folder, BINARY_NAME)] });
}
