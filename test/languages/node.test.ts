import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openCache } from '../../cache/store.ts';
import { bundleModule } from '../../languages/module.ts';
import { makeFolder } from '../support/folder.ts';
import { build, errorOf, execute, fileWith, outputOf } from './harness.ts';

test.each([
  ['a.cjs', 'with (Math) total = max(1, 2);\nif (require.main === module) console.log(total);'],
  ['a.js', "import { readFileSync } from 'fs';\nconsole.log(Number(readFileSync('/dev/stdin', 'utf8')));"],
  [
    'a.mjs',
    "for await (const line of (await import('node:readline')).createInterface(process.stdin)) console.log(line);",
  ],
  [
    'a.ts',
    "const text: string = await Promise.resolve(require('fs').readFileSync(0, 'utf8'));\nconsole.log(text);",
  ],
  ['a.mts', "enum Size { Two = 2 }\nconsole.log(import.meta.url.startsWith('file:') && Size.Two);"],
  ['A.TS', 'const two: number = 2; console.log(two);'],
])('%s runs: %s', async (name, text) => {
  const path = fileWith({ [name]: text, 'package.json': '{"type":"module"}' });
  expect(await outputOf(build(path), '2\n')).toBe('2');
});

test.each([
  "console.log(require('fs').readFileSync(0, 'utf8'));",
  "#!/usr/bin/env node\nn = 2; console.log(require('util').format(n));",
  "if (process.env.LOCAL) require('./debug'); if (require.main === module) console.log(2);",
  "console.log(require('path').basename(__filename) === 'sol.js' ? 2 : 0);",
])('a lone script keeps require below a package of ES modules: %j', async (source) => {
  const path = fileWith({ 'sol.js': source, 'package.json': '{"type":"module"}' });
  expect(await outputOf(build(path), '2')).toBe('2');
});

test.each([
  { 'sol.js': "console.log(require('./two').two);", 'two.js': 'module.exports = { two: 2 };' },
  { 'sol.mjs': "import { two } from './two'; console.log(await two);", 'two.js': 'export const two = 2;' },
  { 'sol.mjs': "import os from 'os'; console.log(require('util').format(os && 2));" },
  { 'sol.js': "import os from 'os'; console.log(require('util').format(os && 2));" },
])('what Node refuses for its kind of module fails: %j', async (files) => {
  const path = fileWith({ ...files, 'package.json': '{"type":"module"}' });
  expect((await execute(await build(path))).ending).toEqual({ kind: 'exited', code: 1 });
});

test('a plain script keeps its line numbers', async () => {
  const { stderr } = await execute(await build(fileWith({ 'sol.js': '// 1\n\n\n\n\nnull.x;' })));
  expect(stderr).toMatch(/sol\.js:6/);
});

test('an edited import, a new rival and a nearer package all rebuild', async () => {
  const path = fileWith({
    'a/sol.ts': "import { own } from './lib'; import { installed } from 'pack'; console.log(own, installed);",
    'a/lib.js': 'export const own = 1;',
    'node_modules/pack/package.json': '{}',
    'node_modules/pack/index.js': 'exports.installed = 1;',
  });
  const folder = dirname(path);
  expect(await outputOf(build(path))).toBe('1 1');
  writeFileSync(join(folder, 'lib.js'), 'export const own = 2;');
  expect(await outputOf(build(path))).toBe('2 1');
  writeFileSync(join(folder, 'lib.ts'), 'export const own = 3;');
  expect(await outputOf(build(path))).toBe('3 1');
  mkdirSync(join(folder, 'node_modules/pack'), { recursive: true });
  writeFileSync(join(folder, 'node_modules/pack/package.json'), '{}');
  writeFileSync(join(folder, 'node_modules/pack/index.js'), 'exports.installed = 2;');
  expect(await outputOf(build(path))).toBe('3 2');
});

test.each([
  "console.log(require('./test/1.out.json'));",
  "import answer from './test/1.out.json' with { type: 'json' }; console.log(answer);",
  "console.log(require('./ref.js'));",
])('a hidden file cannot be imported, even from the cache: %s', async (text) => {
  const path = fileWith({ 'sol.js': text, 'test/1.out.json': '31337', 'ref.js': 'module.exports = 31337;' });
  expect(await outputOf(build(path))).toBe('31337');
  const hiddenPaths = ['test', 'ref.js'].map((name) => join(dirname(path), name));
  expect(errorOf(await build(path, { hiddenPaths }))).toMatch(/sol\.js:1.*may not import/);
});

test('a hidden file is not quoted by way of tsconfig.json', async () => {
  const path = fileWith({ 'sol.ts': '', 'tsconfig.json': '{"extends":"./1.out"}', '1.out': '1 31337' });
  expect(errorOf(await build(path, { hiddenPaths: [join(dirname(path), '1.out')] }))).not.toContain('31337');
});

test('a driver and constants are laid over the source', async () => {
  const driver = fileWith({ 'main.js': "console.log(require('./sol.js'));" });
  const path = fileWith({
    'sol.js': "module.exports = {{base}} + require('./lib');",
    'lib.js': 'module.exports = 1;',
  });
  expect(await outputOf(build(path, { source: { extraPaths: [driver], constants: { base: '10' } } }))).toBe(
    '11',
  );
});

test('garbage is collected before the memory limit', async () => {
  const text =
    'let kept = []; for (let i = 0; i < 600; i++) kept[i % 30] = new Array(250000).fill(i); console.log(kept.length);';
  expect(await outputOf(build(fileWith({ 'sol.js': text })))).toBe('30');
});

describe('bundleModule', () => {
  const bundled = (path: string) =>
    bundleModule(path, openCache({ enabled: true, workFolder: makeFolder() }));

  test.each([
    ['a.ts', "import type { Draw } from 'judgekit';\nexport default (draw: Draw): string => 'made';"],
    ['a.ts', "export const LIMIT = 1; export function generate() { return 'made'; }"],
    ['a.js', "module.exports = function () { return 'made'; };"],
    ['a.cjs', "exports.generate = () => 'made';"],
  ])('%s is a module: %s', async (name, text) => {
    const module = await bundled(fileWith({ [name]: text }));
    expect(createRequire(import.meta.url)(module?.bundlePath as string).default()).toBe('made');
  });

  test.each([
    ['a.ts', 'console.log(1); export {};'],
    ['a.ts', 'export function main() { console.log(1); } main();'],
    ['a.mjs', 'console.log(await 1);'],
    ['a.js', 'function main() {} module.exports = main; if (require.main === module) main();'],
    ['a.py', 'export default'],
  ])('%s is a program: %s', async (name, text) => {
    expect(await bundled(fileWith({ [name]: text }))).toBeNull();
  });

  test('its hash follows its imports, and an error names the file and line', async () => {
    const path = fileWith({ 'a.ts': "export { default } from './b.ts';", 'b.ts': 'export default () => 1;' });
    const first = await bundled(path);
    writeFileSync(join(dirname(path), 'b.ts'), 'export default () => 2;');
    expect(await (await bundled(path))?.fingerprint()).not.toEqual(await first?.fingerprint());
    writeFileSync(join(dirname(path), 'b.ts'), '\n)');
    await expect(bundled(path)).rejects.toThrow('b.ts:2:1');
  });
});

test.each([
  ['tdz.js', 'require("./lib");\nfunction main() { console.log(3 + (Z | 0)); }\nmain();\nlet Z = 0;'],
  ['tdz.mjs', 'import fs from "fs";\nfunction main() { console.log(3 + (Z | 0)); }\nmain();\nconst Z = 0;'],
  ['tdz.ts', 'function main() { console.log(3 + (Z | 0)); }\nmain();\nconst Z: number = 0;'],
  ['undeclared.mjs', 'import fs from "fs";\n[a, b] = [1, 2];'],
  ['undeclared.ts', 'import fs from "fs";\n[a, b] = [1, fs];'],
])('%s crashes as it does under Node', async (name, text) => {
  const { stderr } = await execute(await build(fileWith({ [name]: text, 'lib.js': '' })));
  expect(stderr).toContain('ReferenceError');
});

test.each([
  ['optional.js', 'if (process.env.LOCAL) require("./debug.js");\nconsole.log(3);'],
  ['optional.ts', 'if (process.env.LOCAL) require("./debug");\nconsole.log(3);'],
  ['dead.js', 'const a = require("./lib");\nif (a > 5) a = 4;\nconsole.log(a);'],
  ['sloppy.js', 'with (Math) total = max(010 - 5, require("./lib"));\nconsole.log(total);'],
  ['sloppy.ts', 'total = require("./lib") as number;\nconsole.log(total);'],
  ['typeless.js', 'import three from "./lib.js";\nconsole.log(three);'],
  ['data.js', 'console.log(require("fs").readFileSync(__dirname + "/t.txt", "utf8"));'],
  [
    'data.ts',
    'import fs from "fs";\nconsole.log(fs.readFileSync(new URL("t.txt", import.meta.url), "utf8"));',
  ],
  ['await.ts', 'import { late } from "./late";\nimport three from "./lib";\nconsole.log(late * three);'],
])('%s is sound, as it is under Node', async (name, text) => {
  const files = {
    'lib.js': 'module.exports = 3;',
    't.txt': '3',
    'late.ts': 'export const late: number = await 1;',
  };
  expect(await outputOf(build(fileWith({ [name]: text, ...files })))).toBe('3');
});

test('a TypeScript stack trace has the lines of the source', async () => {
  const path = fileWith({
    'sol.ts': 'import "./lib";',
    'lib.ts': 'type A = 1;\n\n\n\nthrow new Error("no");',
  });
  expect((await execute(await build(path))).stderr).toContain(`${join(dirname(path), 'lib.ts')}:5`);
});

test.each([
  ["import { readFileSync } from 'fs'; export default () => readFileSync('k.txt');", false],
  ['export default () => process.env.K;', false],
  ["import { hash } from 'node:crypto'; export default () => hash('md5', 'process the input');", true],
])('whether what the module %j makes can be reused: %s', async (text, isKnown) => {
  const module = await bundleModule(
    fileWith({ 'a.ts': text }),
    openCache({ enabled: true, workFolder: makeFolder() }),
  );
  expect((await module?.fingerprint())?.local !== null).toBe(isKnown);
});

test("what the built-in problems' modules make can be reused", async () => {
  const cache = openCache({ enabled: true, workFolder: makeFolder() });
  for (const name of ['pca-first', 'pca-top-k', 'ridge-recovery']) {
    const parts = ['generator', 'validator', 'guarantees'].map(
      (part) => `generator/built-in/${name}/${part}.ts`,
    );
    for (const path of [...parts, `reference/${name}.ts`])
      expect((await (await bundleModule(path, cache))?.fingerprint())?.local, path).toEqual(
        expect.any(String),
      );
  }
});

test('a syntax error in a .js file that is an ES module is a compile error', async () => {
  const path = fileWith({ 'sol.js': 'import fs from "fs";\n) oops' });
  expect(errorOf(await build(path))).toContain(`${path}:2`);
});
