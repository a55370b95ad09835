import { existsSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, resolve, sep } from 'node:path';
import type { BuildFailure, BuildOptions, Message, Metafile, OnLoadResult, PluginBuild } from 'esbuild';
import { hashParts } from '../cache/hash.ts';
import { foldersUpFrom, hashFile, type Provenance, readFreshNote, stampFile } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import { displayPath } from '../model/locations.ts';
import { dependencies, version } from '../package.json';

export const SCRIPT_EXTENSIONS: readonly string[] = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'];
const RESOLVED_SUFFIXES: readonly string[] = ['', '.tsx', '.jsx', '.json', ...SCRIPT_EXTENSIONS];

export interface BundleRequest {
  readonly entryPath: string;
  /** Tells apart the ways in which one file is bundled. */
  readonly purpose: string;
  readonly mayImport: (path: string) => boolean;
  /** Makes the bundle by calling `compile` once or more. Null if the file does not suit the purpose. */
  readonly make: (compile: Compile) => Promise<{ readonly name: string; readonly text: string } | null>;
}

/** Rejects with esbuild's failure. */
export type Compile = (
  options: BuildOptions,
) => Promise<{ text: string; metafile: Metafile; warnings: Message[] }>;

export type Bundled =
  | {
      readonly kind: 'bundled';
      readonly bundlePath: string;
      readonly contentHash: string;
      readonly sourcePaths: string[];
      readonly wasCached: boolean;
    }
  | { readonly kind: 'unsuited' }
  | {
      readonly kind: 'compile-error';
      readonly message: string;
      readonly sourcePaths: string[];
      readonly missingPaths: string[];
    };

interface BundleNote extends Provenance {
  readonly bundle: { readonly name: string; readonly contentHash: string } | null;
  readonly inputPaths: readonly string[];
}

function isInstalled(path: string): boolean {
  return path.includes(`${sep}node_modules${sep}`);
}

export function isBuildFailure(error: unknown): error is BuildFailure {
  return error instanceof Error && 'errors' in error && Array.isArray(error.errors);
}

function describeMessage({ text, location }: Message, { entryPath, mayImport }: BundleRequest): string {
  if (location === null) return `error: ${text}`;
  // A tsconfig.json can extend any file, which esbuild would then quote.
  if (!mayImport(resolve(location.file)))
    return `${displayPath(entryPath)}: error: its settings name a file that it may not read.`;
  const place = `${displayPath(resolve(location.file))}:${location.line}:${location.column + 1}`;
  return `${place}: error: ${text}\n${location.lineText.slice(0, 200)}`;
}

/** Files that, by appearing or changing, would make an import lead elsewhere. */
function rivalsOf(importer: string, specifier: string): string[] {
  if (!specifier.startsWith('.')) {
    const name = /^(@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? '';
    return foldersUpFrom(dirname(importer)).map((folder) =>
      join(folder, 'node_modules', name, 'package.json'),
    );
  }
  const target = resolve(dirname(importer), specifier);
  if (/\.[cm]?ts$/.test(target)) return [target];
  return [target, join(target, 'index')].flatMap((stem): string[] =>
    RESOLVED_SUFFIXES.map((suffix): string => stem + suffix),
  );
}

/** Files that, by appearing, could mend an import that led nowhere. */
function missingPathsOf({ text, location }: Message): string[] {
  const [, specifier] = /^Could not resolve "(.+)"$/.exec(text) ?? [];
  if (specifier === undefined || location === null) return [];
  return rivalsOf(resolve(location.file), specifier).filter((path) => !existsSync(path));
}

/** One file of JavaScript from a script and all that it imports. A cache hit does not load esbuild. */
export async function bundle(request: BundleRequest, cache: Cache): Promise<Bundled> {
  const key = hashParts(
    request.entryPath,
    request.purpose,
    version,
    dependencies.esbuild,
    process.versions.node,
  );
  const known = readFreshNote<BundleNote>(cache, 'bundles', key);
  const found = known?.inputPaths.every(request.mayImport) ? findBundle(known, cache, true) : null;
  if (found !== null) return found;

  const seen: Seen = { hashes: {}, stamps: {}, inputPaths: [] };
  try {
    const made = await request.make(compilerFor(request, seen));
    const note: BundleNote = {
      ...seen,
      bundle: made && { name: made.name, contentHash: hashParts(made.name, made.text) },
    };
    if (made !== null && note.bundle !== null) {
      await cache.store('bundles', note.bundle.contentHash, async (folder): Promise<void> => {
        writeFileSync(join(folder, made.name), made.text);
      });
    }
    cache.writeNote('bundles', key, note);
    return findBundle(note, cache, false) ?? (await bundle(request, cache));
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    const message = error.errors
      .slice(0, 10)
      .map((each): string => describeMessage(each, request))
      .join('\n');
    return {
      kind: 'compile-error',
      message,
      sourcePaths: [...new Set([request.entryPath, ...ownPaths(seen)])],
      missingPaths: error.errors.flatMap(missingPathsOf),
    };
  }
}

function ownPaths({ inputPaths }: { readonly inputPaths: readonly string[] }): string[] {
  return inputPaths.filter((path): boolean => !isInstalled(path));
}

function findBundle(note: BundleNote, cache: Cache, wasCached: boolean): Bundled | null {
  if (note.bundle === null) return { kind: 'unsuited' };
  const { name, contentHash } = note.bundle;
  const folder = cache.find('bundles', contentHash);
  if (folder === null) return null;
  return {
    kind: 'bundled',
    bundlePath: join(folder, name),
    contentHash,
    sourcePaths: ownPaths(note),
    wasCached,
  };
}

interface Seen {
  readonly hashes: Record<string, string>;
  readonly stamps: Record<string, string>;
  readonly inputPaths: string[];
}

function compilerFor({ entryPath, mayImport }: BundleRequest, seen: Seen): Compile {
  // esbuild is not confined, so each file is vetted here. Its state is taken before esbuild reads it.
  function vet({ path }: { path: string }): OnLoadResult | undefined {
    if (!mayImport(path)) return { errors: [{ text: `A solution may not import ${displayPath(path)}.` }] };
    if (seen.inputPaths.includes(path)) return undefined;
    seen.inputPaths.push(path);
    if (isInstalled(path)) seen.stamps[path] = stampFile(path);
    else seen.hashes[path] = hashFile(path);
    return undefined;
  }

  function watchResolution({ inputs }: Metafile): void {
    for (const [name, { imports }] of Object.entries(inputs)) {
      const importer = resolve(name);
      if (isInstalled(importer)) continue;
      const settings = foldersUpFrom(dirname(importer)).flatMap((folder): string[] =>
        ['package.json', 'tsconfig.json', 'jsconfig.json'].map((file): string => join(folder, file)),
      );
      const rivals = imports.flatMap(({ original }): string[] =>
        original ? rivalsOf(importer, original) : [],
      );
      for (const path of [...settings, ...rivals]) {
        if (!(path in seen.hashes)) seen.stamps[path] ??= stampFile(path);
      }
    }
  }

  function setup(plugin: PluginBuild): void {
    plugin.onLoad({ filter: /./ }, vet);
    // A judge gets the script alone, so a package.json above it does not make it a strict module.
    plugin.onResolve({ filter: /\.js$/ }, ({ kind }) =>
      kind === 'entry-point' ? { path: entryPath } : undefined,
    );
  }

  return async (options) => {
    const { build } = await import('esbuild');
    const { outputFiles, metafile, warnings } = await build({
      entryPoints: [entryPath],
      absWorkingDir: process.cwd(),
      bundle: true,
      platform: 'node',
      target: `node${process.versions.node}`,
      charset: 'utf8',
      logLevel: 'silent',
      loader: { [extname(entryPath) || '.ts']: /\.[cm]?js$/i.test(entryPath) ? 'js' : 'ts' },
      plugins: [{ name: 'judgekit', setup }],
      ...options,
      write: false,
      metafile: true,
    });
    watchResolution(metafile);
    return { text: outputFiles[0]?.text ?? '', metafile, warnings };
  };
}
