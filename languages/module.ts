import { readFileSync, realpathSync } from 'node:fs';
import { extname } from 'node:path';
import { tryStat } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import { UserError } from '../model/error.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import { displayPath } from '../model/locations.ts';
import { bundle, type Compile, SCRIPT_EXTENSIONS } from './bundle.ts';

export interface BundledModule {
  /** CommonJS. Its `default` export is the function, however the source exported it. */
  readonly bundlePath: string;
  readonly fingerprint: () => Promise<Fingerprint>;
  readonly sourcePaths: string[];
}

const EXPOSE_AS_DEFAULT = `module.exports = { ...module.exports, default: typeof module.exports === 'function'
  ? module.exports : module.exports.default ?? Object.values(module.exports).find((value) => typeof value === 'function') };`;

/** Decided without running the file. One that exports names but does its own input or output is a program. */
async function exportsFunction(path: string, compile: Compile): Promise<boolean> {
  const { text, metafile } = await compile({ format: 'esm', bundle: false, minifyWhitespace: true });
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

/** Null if the file is not a TypeScript or JavaScript module that exports a function. */
export async function bundleModule(path: string, cache: Cache): Promise<BundledModule | null> {
  if (!SCRIPT_EXTENSIONS.includes(extname(path).toLowerCase()) || !tryStat(path)?.isFile()) return null;
  const entryPath = realpathSync(path);
  const result = await bundle(
    {
      entryPath,
      purpose: 'module',
      mayImport: (): boolean => true,
      async make(compile) {
        if (!(await exportsFunction(entryPath, compile))) return null;
        const { text } = await compile({ format: 'cjs', footer: { js: EXPOSE_AS_DEFAULT } });
        return { name: 'module.cjs', text };
      },
    },
    cache,
  );
  if (result.kind === 'unsuited') return null;
  if (result.kind === 'compile-error')
    throw new UserError(`${displayPath(path)} does not compile:`, result.message);
  return {
    bundlePath: result.bundlePath,
    fingerprint: async () => ({ portable: result.contentHash, local: '' }),
    sourcePaths: result.sourcePaths,
  };
}
