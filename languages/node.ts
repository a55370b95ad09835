import { readFileSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { isWithin } from '../model/locations.ts';
import type { BuildResult } from '../model/program.ts';
import { builtFrom } from './built.ts';
import { bundle, type Compile, isBuildFailure } from './bundle.ts';
import { entryOf } from './entry.ts';
import type { BuildJob } from './job.ts';
import { realPathOf } from './reach.ts';
import { findProgram } from './search-path.ts';
import { hashOfSources, originsOf, type SourceFile, takeBeside, textOf } from './sources.ts';
import { stagedPath, writeSources } from './stage.ts';
import { plainToolchain } from './toolchain.ts';

/** What a CommonJS file takes for granted, for a bundle that has to be an ES module. */
const COMMON_JS_GLOBALS = `import { createRequire as createRequire$ } from 'node:module';
Object.assign(globalThis, { require: createRequire$(import.meta.url), __filename: import.meta.filename, __dirname: import.meta.dirname });`;
const BUNDLED = '.bundle';
const LARGEST_STACK_BYTES = 1024 * MEBIBYTE;

/** CommonJS starts sooner, so an ES module is made only for top-level await or `import.meta`. */
async function makeScript(path: string, compile: Compile): Promise<{ name: string; text: string }> {
  const stem = basename(path, extname(path));
  // The map is read only after a crash. Its names are relative to `outdir`, where nothing is written.
  const mapping = { sourcemap: 'inline', sourcesContent: false, outdir: dirname(path) } as const;
  try {
    const { text, metafile, warnings } = await compile({ ...mapping, format: 'cjs' });
    const inputs = Object.values(metafile.inputs);
    // Left as it is, its stack traces have the right line numbers.
    const isPlain = /\.c?js$/i.test(path) && inputs.length === 1 && inputs[0]?.format !== 'esm';
    if (!warnings.some(({ id }): boolean => id === 'empty-import-meta')) {
      return isPlain
        ? { name: `${stem}.cjs`, text: textOf({ bytes: readFileSync(path) }) }
        : { name: `${stem}${BUNDLED}.cjs`, text };
    }
  } catch (error) {
    if (!isBuildFailure(error) || !error.errors.some(({ text }) => text.startsWith('Top-level await')))
      throw error;
  }
  return {
    name: `${stem}${BUNDLED}.mjs`,
    text: (await compile({ ...mapping, format: 'esm', banner: { js: COMMON_JS_GLOBALS } })).text,
  };
}

/** Sources that differ from the files on disk, by extras or constants, are bundled from a copy. */
async function copyIfChanged({ sources, source, cache }: BuildJob): Promise<string | null> {
  const isChanged = (file: SourceFile): boolean =>
    file.path !== file.origin ||
    (source.constants !== undefined && !file.bytes.equals(readFileSync(file.origin)));
  if (!sources.given.some(isChanged)) return null;
  for (const file of sources.files.values()) {
    for (const [, name = ''] of textOf(file).matchAll(/['"](\.\.?\/[^'"\n]{1,200})['"]/g)) {
      for (const suffix of ['', '.js', '.ts']) takeBeside(sources, file, name + suffix);
    }
  }
  return cache.store(
    'sources',
    hashOfSources(sources),
    async (folder): Promise<void> => void writeSources(sources, folder),
  );
}

export async function buildNode(job: BuildJob): Promise<BuildResult> {
  const { sources, language, settings } = job;
  const toolchain = await plainToolchain(job.cache, findProgram(language));
  const entry = entryOf(job);
  const copyFolder = await copyIfChanged(job);
  const entryPath = realPathOf(
    copyFolder === null ? entry.path : stagedPath(sources, copyFolder, entry.path),
  );
  const mayImport = (path: string): boolean =>
    path === entryPath ||
    (copyFolder !== null && isWithin(path, realPathOf(copyFolder))) ||
    sources.mayRead(path);
  const bundled = await bundle(
    { entryPath, purpose: 'program', mayImport, make: (compile) => makeScript(entryPath, compile) },
    job.cache,
  );
  if (bundled.kind === 'unsuited') throw new Error('Every script is a program.');
  const sourcePaths = copyFolder === null ? bundled.sourcePaths : originsOf(sources);
  if (bundled.kind === 'compile-error') {
    for (const missing of bundled.missingPaths) sources.missingPaths.add(missing);
    return { kind: 'compile-error', message: bundled.message, sourcePaths };
  }

  // The heap may pass the limit, so that running out of memory is the judge's finding and not a crash.
  const stackBytes = Math.min(settings.memoryBytes, LARGEST_STACK_BYTES) * 0.9;
  const sizeFlags = [
    `--stack-size=${Math.floor(stackBytes / 1024)}`,
    `--max-old-space-size=${Math.ceil(settings.memoryBytes / MEBIBYTE)}`,
  ];
  const path = bundled.bundlePath;
  const contentHash = hashParts(bundled.contentHash, toolchain.identity);
  return builtFrom(
    job,
    { kind: 'compiled', folder: dirname(path), contentHash, wasCached: bundled.wasCached },
    {
      words: [toolchain.executable, ...sizeFlags, ...language.runFlags, path],
      readablePaths: toolchain.readablePaths,
      environment: {},
      sourcePaths,
      copies: [
        basename(path) === `${basename(entryPath, extname(entryPath))}.cjs`
          ? { kind: 'file', path, origin: entry.origin }
          : { kind: 'bundle', path, folder: dirname(entry.origin) },
      ],
    },
  );
}
