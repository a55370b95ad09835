import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { SEPARATE_LIBRARIES, separateBundles, separateLibraries } from './start-up-plugins.mjs';

// CommonJS, because Node's ES module loader adds to every start.
const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'cjs',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  external: ['koffi', 'esbuild'],
  supported: { 'dynamic-import': false },
  define: { 'import.meta.dirname': '__dirname', 'import.meta.url': 'importMetaUrl' },
  inject: ['scripts/import-meta-url.mjs'],
  logLevel: 'warning',
};

rmSync('dist', { recursive: true, force: true });
await build({ ...common, entryPoints: { judgekit: 'runner.ts' }, banner: { js: '#!/usr/bin/env node' } });
chmodSync('dist/judgekit.cjs', 0o755);

// The form that cli/compiled-bundle.ts loads. Names are kept, for readable stack traces.
await build({
  ...common,
  entryPoints: { 'command-line': 'cli/main.ts', engine: 'library/engine.ts' },
  outExtension: {},
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 400,
  // A tagged template cannot be escaped, and one character outside ASCII doubles the size of the text in memory.
  supported: { ...common.supported, 'template-literal': false },
  plugins: [separateLibraries],
  legalComments: 'linked',
  banner: { js: '(function (module, require, __filename, __dirname) {' },
  footer: { js: '})' },
});
await Promise.all(
  SEPARATE_LIBRARIES.map((name) =>
    build({
      ...common,
      // yargs is imported by its default export, and the others by named ones.
      stdin: {
        contents: `module.exports = require('${name}')${name === 'yargs' ? '.default' : ''};`,
        resolveDir: '.',
      },
      // The parser declares a `require` of its own, which an import that was turned into a require would call too soon.
      supported: name === '@vscode/tree-sitter-wasm' ? {} : common.supported,
      outdir: undefined,
      outfile: `dist/libraries/${name}.cjs`,
      minifyWhitespace: true,
    }),
  ),
);
for (const path of ['dist/command-line.js', 'dist/engine.js']) {
  // esbuild escapes such characters everywhere but in regular expressions.
  const text = readFileSync(path, 'utf8').replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  writeFileSync(path, `${text}\n//# hash=${createHash('sha256').update(text).digest('hex')}\n`);
}

await build({
  ...common,
  entryPoints: {
    'module-worker': 'testdata/module/worker.ts',
    'description-worker': 'testdata/module/description-worker.ts',
  },
});
// An exported problem carries these to another judge.
await build({
  ...common,
  entryPoints: {
    'standalone-checker': 'jobs/export/standalone-checker.ts',
    'standalone-validator': 'jobs/export/standalone-validator.ts',
  },
});
await build({
  entryPoints: {
    'report-page': 'report/html/browser/main.ts',
    'report-style': 'report/html/browser/style.css',
  },
  bundle: true,
  minify: true,
  target: 'es2022',
  outdir: 'dist',
  logLevel: 'warning',
});
await build({
  ...common,
  entryPoints: {
    precompile: 'languages/native/precompile-main.ts',
    'launcher-proof': 'execution/proof/main.ts',
  },
});
for (const name of ['fork-server.py', 'import-guard.py', 'scan.py'])
  copyFileSync(`languages/python/${name}`, `dist/${name}`);
copyFileSync('languages/jvm/Resident.java', 'dist/Resident.java');
copyFileSync('languages/native/checks.h', 'dist/checks.h');
copyFileSync('languages/native/fork-server.c', 'dist/fork-server.c');
for (const name of ['sampler.c', 'sampler.py', 'Sampler.java'])
  copyFileSync(`diagnosis/profile/${name}`, `dist/${name}`);

// Of the parser's many grammars, only those of the languages that `mutate` changes.
const PARSER_PACKAGE = 'node_modules/@vscode/tree-sitter-wasm';
mkdirSync('dist/tree-sitter');
for (const name of ['tree-sitter', 'tree-sitter-cpp', 'tree-sitter-java', 'tree-sitter-python'])
  copyFileSync(`${PARSER_PACKAGE}/wasm/${name}.wasm`, `dist/tree-sitter/${name}.wasm`);
copyFileSync(`${PARSER_PACKAGE}/LICENSE`, 'dist/tree-sitter/LICENSE');
copyFileSync('mutation/parser-notice.txt', 'dist/tree-sitter/NOTICE');

// Importing the library must not read the jobs that run in the host. They share its errors, so `instanceof` holds.
const LIBRARY_PARTS = { 'library-jobs': 'library/host-jobs.ts', 'library-errors': 'model/error.ts' };
await build({
  ...common,
  entryPoints: { library: 'library/index.ts', ...LIBRARY_PARTS },
  plugins: [separateLibraries, separateBundles(LIBRARY_PARTS)],
});
await build({
  ...common,
  entryPoints: { 'engine-main': 'library/engine-main.ts' },
  plugins: [separateLibraries],
});
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'library'], { stdio: 'inherit' });
// The declarations describe a CommonJS file, so that `require` and `import` both find them.
writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
