import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build as buildFiles } from 'esbuild';
import { globSync } from 'glob';
import { build as buildChunks } from 'rolldown';
import { gatherLicences } from './licences.mjs';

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

const bundledPaths = [];

async function build(options) {
  const { metafile } = await buildFiles({ ...options, metafile: true });
  bundledPaths.push(...Object.keys(metafile.inputs));
}

rmSync('dist', { recursive: true, force: true });
await build({ ...common, entryPoints: { judgekit: 'runner.ts' }, banner: { js: '#!/usr/bin/env node' } });
chmodSync('dist/judgekit.cjs', 0o755);

/** Chunks export through getters, which slow the loops that read large inputs by a quarter. A constant needs none. */
function exportPlainly(code) {
  const declarations = code.matchAll(/^(?:(?:async )?function\*?|const|var(?= \S+ = class)) ([\w$]+)/gm);
  const constants = new Set(Array.from(declarations, ([, name]) => name));
  return code.replace(
    /Object\.defineProperty\(exports, ['"]([\w$]+)['"], \{[^}]*?return ([\w$]+);\s*\}\s*\}\)/g,
    (getter, key, name) => (constants.has(name) ? `exports.${key} = ${name}` : getter),
  );
}

// A run should load only the code that it uses, and esbuild cannot split CommonJS into chunks.
const { output: chunks } = await buildChunks({
  input: { 'command-line': 'cli/main.ts', engine: 'library/engine.ts', library: 'library/index.ts' },
  platform: 'node',
  external: common.external,
  // The parser and yargs draw warnings for code that we never call.
  onLog(level, log, show) {
    if (!log.id?.includes('node_modules')) show(level, log);
  },
  plugins: [{ name: 'plain-exports', renderChunk: exportPlainly }],
  transform: { target: common.target, define: { 'import.meta.dirname': 'DIST_FOLDER' } },
  output: {
    dir: 'dist',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    // With these hashes in it, an entry's text changes whenever a chunk does. The caches rely on that.
    chunkFileNames: 'chunks/[name]-[hash].cjs',
    intro: ({ isEntry }) =>
      `const DIST_FOLDER = ${isEntry ? '__dirname' : "require('node:path').dirname(__dirname)"};`,
    dynamicImportInCjs: false,
    // Names are kept, for readable stack traces.
    minify: { compress: true, mangle: false, codegen: { removeWhitespace: true } },
  },
});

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
    'engine-main': 'library/engine-main.ts',
    precompile: 'languages/native/precompile-main.ts',
    'launcher-proof': 'execution/proof/main.ts',
  },
});

bundledPaths.push(...chunks.flatMap(({ moduleIds = [] }) => moduleIds));
writeFileSync('dist/LICENCES.txt', gatherLicences(bundledPaths));

// What languages/glue.ts finds.
for (const path of globSync('{languages,diagnosis}/**/*.{c,h,java,py}'))
  copyFileSync(path, `dist/${basename(path)}`);

// Of the parser's many grammars, only those of the languages that `mutate` changes.
const PARSER_PACKAGE = 'node_modules/@vscode/tree-sitter-wasm';
mkdirSync('dist/tree-sitter');
for (const name of ['tree-sitter', 'tree-sitter-cpp', 'tree-sitter-java', 'tree-sitter-python'])
  copyFileSync(`${PARSER_PACKAGE}/wasm/${name}.wasm`, `dist/tree-sitter/${name}.wasm`);
copyFileSync(`${PARSER_PACKAGE}/LICENSE`, 'dist/tree-sitter/LICENSE');
copyFileSync('mutation/parser-notice.txt', 'dist/tree-sitter/NOTICE');

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'library'], { stdio: 'inherit' });
// The declarations describe a CommonJS file, so that `require` and `import` both find them.
writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
