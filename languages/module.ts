import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import type { BuildOptions, Metafile } from 'esbuild';
import { combineFingerprints, fingerprintLocal, UNKNOWN } from '../cache/fingerprint.ts';
import { tryStat } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import { UserError } from '../model/error.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import { displayPath } from '../model/locations.ts';
import { dependencies } from '../package.json';
import { type BuildTry, buildOnce } from './build-record.ts';
import {
  chooseLoader,
  ESBUILD_OPTIONS,
  ImportRecorder,
  isBuildFailure,
  isTypeScript,
  SCRIPT_EXTENSIONS,
} from './node/imports.ts';
import { fingerprintFiles } from './program-fingerprint.ts';

export interface BundledModule {
  /** CommonJS. Its `default` export is the function, however the source exported it. */
  readonly bundlePath: string;
  readonly fingerprint: () => Promise<Fingerprint>;
  readonly sourcePaths: string[];
}

type Bundle = (options: BuildOptions) => Promise<{ text: string; metafile: Metafile }>;

const BUNDLE_NAME = 'module.cjs';
/** An empty file beside the bundle of a module that can read files or the environment. */
const REACHES_OUT_NAME = 'reaches-out';
const EXPOSE_AS_DEFAULT = `module.exports = { ...module.exports, default: typeof module.exports === 'function'
  ? module.exports : module.exports.default ?? Object.values(module.exports).find((value) => typeof value === 'function') };`;
/** Node's own modules that only compute. */
const PURE_BUILT_IN = /^(node:)?(assert|buffer|crypto|events|querystring|string_decoder|url|util|zlib)(\/|$)/;
/** Ways out that need no import statement, as esbuild prints them with no spaces. */
const WAY_OUT =
  /\bprocess\b(?![ :])|\b(fetch|eval|Function)\(|\b(require|import)\((?!"[^"]*"\))|\bmodule\.require\b/;

/** Decided without running the file. One that exports names but does its own input or output is a program. */
async function exportsFunction(path: string, bundle: Bundle): Promise<boolean> {
  const { text, metafile } = await bundle({ format: 'esm', bundle: false, minifyWhitespace: true });
  if (/\brequire\.main\b|\bimport\.meta\.main\b/.test(text)) return false;

  const names = Object.values(metafile.outputs)[0]?.exports ?? [];
  const isCommonJs = Object.values(metafile.inputs)[0]?.format === 'cjs';
  const hasDefault = isCommonJs
    ? /\bmodule\.exports=[^{=]|\bexports\.default=/.test(text)
    : names.includes('default');
  if (hasDefault) return true;

  const usesStreams =
    /\bconsole\.log\b|\bstd(in|out)\b|\b(readFileSync|writeSync|writeFileSync)\([01]\b/.test(text);
  return !usesStreams && (isCommonJs ? /\bexports\b/.test(readFileSync(path, 'utf8')) : names.length > 0);
}

async function reachesOut(bundle: Bundle): Promise<boolean> {
  const { text, metafile } = await bundle({ format: 'cjs', minifyWhitespace: true, legalComments: 'none' });
  const imports = Object.values(metafile.outputs)[0]?.imports ?? [];
  return imports.some(({ path }): boolean => !PURE_BUILT_IN.test(path)) || WAY_OUT.test(text);
}

/** A file that is a program leaves its cache entry empty. */
async function attemptBundle(entryPath: string): Promise<BuildTry> {
  const { build } = await import('esbuild');
  const imports = new ImportRecorder(entryPath, (): boolean => true);
  const bundle: Bundle = async (options) => {
    const { outputFiles, metafile } = await build({
      entryPoints: [entryPath],
      loader: chooseLoader(entryPath, isTypeScript(entryPath)),
      bundle: true,
      plugins: [imports.plugin],
      ...options,
      ...ESBUILD_OPTIONS,
    });
    return { text: outputFiles[0]?.text ?? '', metafile };
  };

  let isModule = false;
  try {
    isModule = await exportsFunction(entryPath, bundle);
    if (!isModule) return { ...imports.listDependencies(), save: (): void => {} };

    const [{ text }, isOpen] = await Promise.all([
      bundle({ format: 'cjs', footer: { js: EXPOSE_AS_DEFAULT } }),
      reachesOut(bundle),
    ]);
    const save = (entry: string): void => {
      writeFileSync(join(entry, BUNDLE_NAME), text);
      if (isOpen) writeFileSync(join(entry, REACHES_OUT_NAME), '');
    };
    return { ...imports.listDependencies(), save };
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    // Node accepts scripts that an ES module may not hold, so such a file is left for Node to judge.
    if (!isModule && !isTypeScript(entryPath)) return { ...imports.listDependencies(), save: (): void => {} };
    return {
      userPaths: [],
      diagnostics: imports.describeErrors(error.errors).replaceAll(join(process.cwd(), '/'), ''),
    };
  }
}

/** Null if the file is not a TypeScript or JavaScript module that exports a function. A cache hit does not load esbuild. */
export async function bundleModule(path: string, cache: Cache): Promise<BundledModule | null> {
  if (!SCRIPT_EXTENSIONS.includes(extname(path).toLowerCase()) || !tryStat(path)?.isFile()) return null;

  const entryPath = realpathSync(path);
  const recipe = {
    name: displayPath(path),
    folder: dirname(entryPath),
    fingerprint: fingerprintLocal('module', dependencies.esbuild, process.versions.node),
    place: [entryPath],
    givenPaths: [entryPath],
    mayImport: (): boolean => true,
  };
  const result = await buildOnce(cache, recipe, () => attemptBundle(entryPath));
  if (result.kind === 'failed')
    throw new UserError(`${displayPath(path)} does not compile:`, result.diagnostics);
  const bundlePath = join(result.folder, BUNDLE_NAME);
  if (!existsSync(bundlePath)) return null;

  const sourcePaths = [...result.dependencies.userPaths];
  const fingerprint = async (): Promise<Fingerprint> =>
    combineFingerprints([
      fingerprintFiles(cache, sourcePaths),
      existsSync(join(result.folder, REACHES_OUT_NAME)) ? UNKNOWN : fingerprintLocal(result.identity),
    ]);
  return { bundlePath, fingerprint, sourcePaths };
}
