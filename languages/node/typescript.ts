import { writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  chooseLoader,
  ESBUILD_OPTIONS,
  type ImportRecorder,
  isBuildFailure,
  isTypeScript,
} from './imports.ts';

/** How esbuild prints the start of an import, and its specifier. */
const IMPORT_SITE = /\b(from |import |import\(|require\()("(?:[^"\\\n]|\\.)*")/g;

/** For code that counts on `require` in a file that has to be an ES module. */
export function provideRequire(url: string): string {
  return `import { createRequire as createRequire$ } from 'node:module'; globalThis.require ??= createRequire$(${url});`;
}

interface Stripped {
  readonly text: string;
  readonly isModule: boolean;
}

/** One file less its types. Its own name and folder stay those of the source. */
async function stripFile(path: string, prefersModule: boolean): Promise<Stripped> {
  const { build } = await import('esbuild');
  const [url, file, folder] = [pathToFileURL(path).href, path, dirname(path)].map((text) =>
    JSON.stringify(text),
  ) as [string, string, string];
  const source = {
    ...ESBUILD_OPTIONS,
    entryPoints: [path],
    loader: chooseLoader(path, true),
    outdir: dirname(path),
  };
  const syntax = Object.values((await build({ ...source, format: 'esm' })).metafile.inputs)[0]?.format;

  const isModule = prefersModule && syntax !== 'cjs';
  const { outputFiles } = await build({
    ...source,
    format: isModule ? 'esm' : 'cjs',
    banner: { js: isModule ? provideRequire(url) : syntax === 'esm' ? '"use strict";' : '' },
    define: {
      'import.meta.url': url,
      'import.meta.filename': file,
      'import.meta.dirname': folder,
      __filename: file,
      __dirname: folder,
    },
    sourcemap: 'inline',
    sourcesContent: false,
    sourceRoot: pathToFileURL(dirname(path) + sep).href,
  });
  return { text: outputFiles[0]?.text ?? '', isModule };
}

/**
 * Writes each TypeScript file of a program to `outputFolder` as JavaScript, with its imports leading where esbuild
 * resolved them. The entry is `0.cjs` or `0.mjs`. Rejects with esbuild's failure.
 */
export async function stripTypes(
  entryPath: string,
  imports: ImportRecorder,
  outputFolder: string,
): Promise<void> {
  const paths = [...new Set([entryPath, ...[...imports.loadedPaths].filter(isTypeScript).sort()])];
  const stripAll = (prefersModule: boolean): Promise<Stripped[]> =>
    Promise.all(paths.map((path) => stripFile(path, prefersModule)));
  // CommonJS starts sooner, so ES modules are made only where the endings or a top-level await ask for them.
  const hasModuleEnding = [...imports.loadedPaths].some((path): boolean => /\.m[jt]s$/i.test(path));
  const files = await stripAll(hasModuleEnding).catch((error: unknown) => {
    if (isBuildFailure(error) && error.errors.some(({ text }) => text.startsWith('Top-level await')))
      return stripAll(true);
    throw error;
  });

  const nameFile = (index: number): string => `${index}.${files[index]?.isModule ? 'mjs' : 'cjs'}`;
  for (const [index, { text }] of files.entries()) {
    const targets = [...(imports.targets.get(paths[index] ?? '') ?? [])];
    const linked = text.replace(IMPORT_SITE, (whole: string, opening: string, literal: string): string => {
      const [, target] = targets.find(([specifier]): boolean => JSON.stringify(specifier) === literal) ?? [];
      if (target === undefined) return whole;
      const asItLies = opening === 'require(' ? target : pathToFileURL(target).href;
      return (
        opening + JSON.stringify(paths.includes(target) ? `./${nameFile(paths.indexOf(target))}` : asItLies)
      );
    });
    writeFileSync(join(outputFolder, nameFile(index)), linked);
  }
}
