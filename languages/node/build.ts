import { copyFileSync, existsSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import type { Message } from 'esbuild';
import { MEBIBYTE } from '../../model/limits.ts';
import type { BuildResult } from '../../model/program.ts';
import { dependencies } from '../../package.json';
import { finishBuild } from '../built.ts';
import { type BuildDirectory, compile } from '../compile.ts';
import { chooseEntry } from '../entry.ts';
import type { BuildJob } from '../job.ts';
import { isInstalledPackage, resolveLinks } from '../paths.ts';
import { findProgram } from '../search-path.ts';
import { findPlainToolchain } from '../toolchain.ts';
import { chooseLoader, ESBUILD_OPTIONS, ImportRecorder, isBuildFailure, isJavaScript } from './imports.ts';
import { freeLoneScript } from './lone-script.ts';
import { chooseStackBytes } from './stack.ts';
import { stripTypes } from './typescript.ts';

/** The endings that Node itself tries. */
const NODE_EXTENSIONS = ['.js', '.json', '.node'];

async function collectErrors(work: Promise<unknown>): Promise<Message[]> {
  try {
    await work;
    return [];
  } catch (error) {
    if (isBuildFailure(error)) return error.errors;
    throw error;
  }
}

/** What Node reads beside the scripts: the package.json files that say how to load them, and installed packages. */
function listNodePaths({ secrets }: BuildJob, stampedPaths: readonly string[]): string[] {
  const marker = `${sep}node_modules${sep}`;
  const paths = stampedPaths.flatMap((path): string[] => {
    if (isInstalledPackage(path)) return [path.slice(0, path.indexOf(marker) + marker.length - 1)];
    return basename(path) === 'package.json' ? [path] : [];
  });
  const installedFiles = stampedPaths.filter(
    (path) => isInstalledPackage(path) && secrets.findCover(path) !== null,
  );
  return [...secrets.dropHidden([...new Set(paths)]), ...installedFiles];
}

/** JavaScript runs where it lies, and esbuild only lists its imports. TypeScript runs as JavaScript from the cache. */
export async function buildNode(job: BuildJob): Promise<BuildResult> {
  const { sources, language, settings } = job;
  const toolchain = await findPlainToolchain(job, findProgram(language));
  const entry = chooseEntry(job);
  const entryPath = resolveLinks(entry.path);
  const isTyped =
    (!isJavaScript(entry.path) && (language.like ?? language.name) === 'typescript') ||
    /\.[cm]?ts$/i.test(entry.path);

  async function check(
    imports: ImportRecorder,
    { folder, outputFolder, run }: BuildDirectory,
  ): Promise<string | null> {
    const { build } = await import('esbuild');
    const errors = await collectErrors(
      build({
        ...ESBUILD_OPTIONS,
        entryPoints: [entryPath],
        loader: chooseLoader(entryPath, isTyped),
        bundle: true,
        format: 'esm',
        plugins: [imports.plugin],
        ...(!isTyped && { resolveExtensions: NODE_EXTENSIONS }),
      }),
    );

    // A bundler refuses more than Node does, so most of its errors decide nothing.
    const isFatal = ({ text, location }: Message): boolean =>
      text.startsWith('A solution may not') ||
      (isTyped &&
        text.startsWith('Could not resolve') &&
        !/\b(require|import)\s*\(/.test(location?.lineText ?? ''));
    if (errors.some(isFatal)) return imports.describeErrors(errors.filter(isFatal));
    if (isTyped)
      return (
        imports.describeErrors(await collectErrors(stripTypes(entryPath, imports, outputFolder))) || null
      );
    if (sources.namedPath !== null)
      freeLoneScript(entryPath, imports.loadedPaths, join(outputFolder, '0.cjs'));
    if (errors.length === 0 || existsSync(join(outputFolder, '0.cjs'))) return null;

    const readablePaths = [
      ...toolchain.readablePaths,
      ...listNodePaths(job, imports.listDependencies().stampedPaths),
    ];
    const checkSyntax = async (path: string): Promise<string | null> => {
      if (path !== entryPath) copyFileSync(entryPath, path);
      const { diagnostics } = await run({
        words: [toolchain.executable, '--check', path],
        readablePaths,
        environment: {},
      });
      return diagnostics?.replace(/\n {4}at [\s\S]*/, '').replaceAll(path, () => entryPath) ?? null;
    };

    // Node passes a file unchecked once it has seen the syntax of an ES module in it, so each kind is tried too.
    return (
      (await checkSyntax(entryPath)) ??
      ((await checkSyntax(join(folder, 'script.cjs'))) && (await checkSyntax(join(folder, 'script.mjs'))))
    );
  }

  const compiled = await compile(job, {
    keyParts: [
      toolchain.identity,
      dependencies.esbuild,
      isTyped,
      sources.namedPath === null,
      relative(sources.folder, entry.path),
    ],
    place: [sources.folder, entryPath],
    async make(directory) {
      const imports = new ImportRecorder(entryPath, sources.mayImport);
      return { diagnostics: await check(imports, directory), ...imports.listDependencies() };
    },
  });
  if (compiled.kind === 'compile-error') return compiled;

  const stackBytes = chooseStackBytes(toolchain.executable, settings.memoryBytes);
  // The heap may pass the limit, so that running out of memory is the judge's finding and not a crash.
  const sizeFlags = [
    `--stack-size=${Math.floor(stackBytes / 1024)}`,
    `--max-old-space-size=${Math.ceil(settings.memoryBytes / MEBIBYTE)}`,
  ];
  const madePath = ['0.cjs', '0.mjs'].map((name): string => join(compiled.folder, name)).find(existsSync);
  const script = [...(isTyped ? ['--enable-source-maps'] : []), madePath ?? entry.path];
  return finishBuild(job, compiled, {
    entryPath: entry.origin,
    words: [toolchain.executable, ...sizeFlags, ...language.runFlags, ...script],
    readablePaths: [
      ...toolchain.readablePaths,
      ...listNodePaths(job, compiled.dependencies.stampedPaths ?? []),
    ],
    environment: {},
  });
}
