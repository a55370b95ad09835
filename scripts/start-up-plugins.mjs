// Start-up is most of a short run, and this esbuild plugin keeps from it what the run does not use.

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

export const separateLibraries = {
  name: 'separate-libraries',
  setup(build) {
    build.onResolve({ filter: new RegExp(`^(${SEPARATE_LIBRARIES.join('|')})$`) }, ({ path }) => ({
      path: `./libraries/${path}.cjs`,
      external: true,
    }));
  },
};
