// Start-up is most of a short run, and these esbuild plugins keep from it what the run does not use.

/** Large libraries that most runs never load. Each becomes a file of its own, which they need not even read. */
export const SEPARATE_LIBRARIES = ['execa', 'fast-xml-parser', 'fflate', 'glob', 'yauzl', 'zod'];

export const separateLibraries = {
  name: 'separate-libraries',
  setup(build) {
    build.onResolve({ filter: new RegExp(`^(${SEPARATE_LIBRARIES.join('|')})$`) }, ({ path }) => ({
      path: `./libraries/${path}.cjs`,
      external: true,
    }));
  },
};

const STAND_INS = {
  cliui: 'export default (...args) => require("cliui").default(...args);',
  'string-width': 'export default (...args) => require("string-width").default(...args);',
  // It also asserts, and catches, that there is a package.json above the current folder.
  assert: `
    const fail = (text) => { throw new Error(text); };
    export const strictEqual = (a, b, text) => Object.is(a, b) || fail(text);
    export const notStrictEqual = (a, b, text) => Object.is(a, b) && fail(text);`,
};

/** yargs imports these at once, and needs them only to print help or to fail. */
export const lazyYargsImports = {
  name: 'lazy-yargs-imports',
  setup(build) {
    const filter = new RegExp(`^(${Object.keys(STAND_INS).join('|')})$`);
    build.onResolve({ filter }, ({ path, importer, resolveDir }) =>
      /yargs.lib.platform-shims/.test(importer)
        ? { path, namespace: 'lazy', pluginData: resolveDir }
        : undefined,
    );
    build.onLoad({ filter, namespace: 'lazy' }, ({ path, pluginData }) => ({
      contents: STAND_INS[path],
      resolveDir: pluginData,
    }));
  },
};
