// Start-up is most of a short run, and these esbuild plugins keep from it what the run does not use.
import { resolve } from 'node:path';

/** Large libraries that most runs never load. Each becomes a file of its own, which they need not even read. */
export const SEPARATE_LIBRARIES = [
  '@vscode/tree-sitter-wasm',
  'csv-stringify/sync',
  'decimal.js',
  'diff',
  'execa',
  'fast-xml-parser',
  'fflate',
  'glob',
  'log-update',
  'marked',
  'minimatch',
  'yargs',
  'yauzl',
  'zod',
];

/** Leaves each of these source files to a bundle of its own, given by its name in dist/. */
export function separateBundles(sourcesByName) {
  const names = new Map(Object.entries(sourcesByName).map(([name, source]) => [resolve(source), name]));
  return {
    name: 'separate-bundles',
    setup(build) {
      build.onResolve({ filter: /\.ts$/ }, ({ path, resolveDir, kind }) => {
        const name = kind === 'entry-point' ? undefined : names.get(resolve(resolveDir, path));
        return name === undefined ? undefined : { path: `./${name}.cjs`, external: true };
      });
    },
  };
}

export const separateLibraries = {
  name: 'separate-libraries',
  setup(build) {
    build.onResolve({ filter: new RegExp(`^(${SEPARATE_LIBRARIES.join('|')})$`) }, ({ path }) => ({
      path: `./libraries/${path}.cjs`,
      external: true,
    }));
  },
};
