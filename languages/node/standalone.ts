import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';
import { decodeSource } from '../sources.ts';
import { chooseLoader, ESBUILD_OPTIONS, isBuildFailure, isTypeScript } from './imports.ts';
import { provideRequire } from './typescript.ts';

export interface Standalone {
  readonly ending: '.cjs' | '.mjs';
  readonly text: string;
}

/** One file of JavaScript for another judge. A script that imports none of the user's files stays as it is. */
export function bundleStandalone(path: string): Standalone {
  const options = {
    ...ESBUILD_OPTIONS,
    target: 'node20',
    entryPoints: [path],
    loader: chooseLoader(path, isTypeScript(path)),
    bundle: true,
  };
  const asItIs = (isModule: boolean): Standalone => ({
    ending: isModule ? '.mjs' : '.cjs',
    text: decodeSource({ bytes: readFileSync(path) }),
  });

  try {
    const { outputFiles, metafile, warnings } = buildSync({ ...options, format: 'cjs' });
    const inputs = Object.values(metafile.inputs);
    if (!isTypeScript(path) && inputs.length === 1) return asItIs(inputs[0]?.format === 'esm');
    if (!warnings.some(({ id }): boolean => id === 'empty-import-meta'))
      return { ending: '.cjs', text: outputFiles[0]?.text ?? '' };
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
  }

  // Top-level await and `import.meta` need an ES module.
  try {
    const { outputFiles } = buildSync({
      ...options,
      format: 'esm',
      banner: { js: provideRequire('import.meta.url') },
    });
    return { ending: '.mjs', text: outputFiles[0]?.text ?? '' };
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    throw new UserError(
      `${displayPath(path)} cannot be made into one file: ${error.errors[0]?.text}.`,
      'Mend that, and export again.',
    );
  }
}
