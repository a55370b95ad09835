import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readContentText, textContent } from '../../model/content.ts';
import { isWindowsText, toUnixFile } from '../../testdata/line-endings.ts';
import { ModuleHost } from '../../testdata/module/host.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { ADD, GENERATOR, REFERENCE, sumProblem } from '../support/sum-problem.ts';

const judge = (cwd: string, ...args: string[]) => judgekitJson(['test', 'sol.sh', ...args], { cwd });

async function generate(cwd: string, ...args: string[]) {
  const out = makeFolder();
  const { stderr } = await judgekit(['gen', '--out', out, ...args], { cwd });
  expect(stderr).toBe('');
  return Object.fromEntries(readdirSync(out).map((name) => [name, readFileSync(join(out, name), 'utf8')]));
}

describe('a module', () => {
  /** Calls a module with this body on `good`, `bad` and `good` again, all in one batch. */
  async function replies(onBad: string, limitMs = 60_000) {
    const bundlePath = join(
      makeFolder({
        'm.cjs': `exports.default = (input) => { if (input === 'bad') { ${onBad} } return input; };`,
      }),
      'm.cjs',
    );
    const host = new ModuleHost();
    const call = (input: string) =>
      host.call({ bundlePath, call: { kind: 'solve', input } }, input === 'bad' ? limitMs : 60_000);
    try {
      return await Promise.all(['good', 'bad', 'good'].map(call));
    } finally {
      host.stop();
    }
  }

  test.each([
    ['hangs', 'for (;;);', 200, 'timed-out', 'did not return within 200 ms'],
    ['never settles', 'return new Promise(() => {});', 200, 'timed-out', 'did not return'],
    ['exits', 'process.exit(3);', undefined, 'crashed', 'process.exit(3)'],
    ['has a bug', 'null.length;', undefined, 'crashed', 'TypeError'],
    ['returns nothing', 'return;', undefined, 'crashed', 'must return text'],
    ['refuses', 'throw new Error("a tie");', undefined, 'refused', 'a tie'],
    [
      'fills the heap',
      'const all = []; while (all.length < 200) all.push(Array(1e6).fill(0.5));',
      undefined,
      'crashed',
      'memory',
    ],
  ])('that %s fails its own call and no other', async (_, body, limitMs, kind, reason) => {
    const good = { kind: 'returned', text: 'good\n' };
    expect(await replies(body, limitMs)).toEqual([
      good,
      { kind, reason: expect.stringContaining(reason) },
      good,
    ]);
  });

  test('that prints leaves the report whole', async () => {
    const noise =
      'import fs from "node:fs"; console.log("a"); process.stdout.write("b"); fs.writeSync(1, "c");';
    const cwd = sumProblem('generator: gen.ts', { 'gen.ts': noise + GENERATOR, 'sol.sh': ADD });
    expect((await judge(cwd, '--count', '2')).report.ok).toBe(true);
  });
});

describe('generated cases', () => {
  test('are the same at any -j, with or without the cache, and follow the seed', async () => {
    const cwd = sumProblem('generator: gen.ts\ngroups: { a: { count: 150 } }', { 'gen.ts': GENERATOR });
    const first = await generate(cwd, '-j', '1');
    expect(Object.keys(first)).toHaveLength(300);
    expect(await generate(cwd)).toEqual(first);
    expect(await generate(cwd, '-j', '3', '--no-cache')).toEqual(first);
    expect(await generate(cwd, '--seed', 'other')).not.toEqual(first);
  });

  test('are drawn again until they keep the guarantees, which know the group', async () => {
    const guarantees = 'read a b\n[ "$1" = even ] && [ $((b % 2)) = 0 ]\n';
    const cwd = sumProblem(
      'generator: gen.sh\nguarantees: keep.sh\ngroups: { even: { count: 8, args: "7 {1..99}" } }',
      { 'gen.sh': 'echo $1 $2', 'keep.sh': guarantees },
    );
    const inputs = Object.entries(await generate(cwd)).filter(([name]) => name.endsWith('.in'));
    expect(inputs.map(([, text]) => text)).toEqual(Array(8).fill(expect.stringMatching(/^7 \d*[02468]\n$/)));
  });

  test.each([
    ['small', ''],
    ['large', ' + " ".repeat(100000)'],
  ])('are made once, until the program that makes them changes: %s', async (_, padding) => {
    // A random run of blanks shows whether a text was made again.
    const marking = (version: string, module: string) =>
      `${module.replace('export default', 'const run =')} export default (arg) => run(arg) + Math.random().toString(2).replace(/[^1]/g, " ").replaceAll("1", "\\t")${padding}; // ${version}`;
    const cwd = sumProblem('generator: gen.ts\ngroups: { a: { count: 2 } }', {
      'gen.ts': marking('one', GENERATOR),
      'ref.ts': marking('one', REFERENCE),
    });
    const first = await generate(cwd);
    expect(await generate(cwd)).toEqual(first);

    writeFileSync(join(cwd, 'ref.ts'), marking('two', REFERENCE));
    const changed = Object.entries(await generate(cwd)).filter(([name, text]) => text !== first[name]);
    expect(changed.map(([name]) => name.endsWith('.in'))).toEqual([false, false]);
  });

  test('follow an edit of a file that a reference module reads', async () => {
    const cwd = sumProblem('input: a:0..9 b:0..9\ngroups: { a: { count: 1 } }', {
      'ref.ts': 'import { readFileSync } from "fs"; export default () => readFileSync("k.txt", "utf8");',
      'k.txt': 'one\n',
    });
    expect(Object.values(await generate(cwd))).toContain('one\n');
    writeFileSync(join(cwd, 'k.txt'), 'two\n');
    expect(Object.values(await generate(cwd))).toContain('two\n');
  });

  test('share cache entries', async () => {
    const cache = makeFolder();
    await judgekit(['gen', '--count', '1000', '--out', makeFolder()], {
      cwd: sumProblem('input: a:0..9 b:0..999'),
      env: { XDG_CACHE_HOME: cache },
    });
    expect(readdirSync(join(cache, 'judgekit', 'cases')).length).toBeLessThanOrEqual(20);
  });
});

test.each([
  [
    'a generator that crashes',
    'generator: gen.sh',
    { 'gen.sh': 'echo oops >&2; exit 3' },
    /gen.sh exited with code 3.\noops\nIts arguments were: \d+/,
  ],
  [
    'an invalid input',
    'generator: gen.sh\ninput: a:0..9 b:0..9',
    { 'gen.sh': 'echo 1 10' },
    /gen.sh made an invalid input.*b = 10/,
  ],
  [
    'a reference that refuses',
    'input: a:0..9 b:0..9',
    { 'ref.ts': 'export default () => { throw new Error("a tie"); };' },
    /ref.ts gave no answer: a tie/,
  ],
  [
    'guarantees that never hold',
    'input: a:0..9 b:0..9\nguarantees: no.ts',
    { 'no.ts': 'export default () => "never";' },
    /no usable input.*never/,
  ],
])('%s is JE, not a failure of the solution', async (_, yaml, files, message) => {
  const { report, exitCode } = await judge(sumProblem(yaml, { ...files, 'sol.sh': ADD }), '--count', '1');
  expect([exitCode, report.solutions[0].verdict]).toEqual([2, 'JE']);
  expect(report.solutions[0].cases[0].message).toMatch(message);
});

describe('a stored input', () => {
  test('saved with CRLF and a BOM reaches the solution clean, and its file is left alone', async () => {
    const large = `\uFEFF1 2\r\n${'x\r\n'.repeat(50_000)}`;
    const cwd = makeFolder({
      'sol.sh': ADD,
      '1.in': '\uFEFF1 2\r\n',
      '1.out': '3\r\n',
      '2.in': large,
      '2.out': '3',
    });
    expect((await judge(cwd)).report.ok).toBe(true);
    expect(readFileSync(join(cwd, '2.in'), 'utf8')).toBe(large);
  });

  test('keeps its bytes in the exact mode', async () => {
    const cwd = makeFolder({ 'sol.sh': 'cat', '1.in': '1\r\n', '1.out': '1\r\n' });
    expect((await judge(cwd, '--mode', 'exact')).report.ok).toBe(true);
  });

  test('is cleaned across the edge of a chunk, and not if it is binary', () => {
    const lines = `x${'\r\n'.repeat(300_000)}a\rb\r`;
    const folder = makeFolder({ in: lines });
    const cleaned = toUnixFile({ kind: 'file', path: join(folder, 'in') }, join(folder, 'clean'));
    expect(readContentText(cleaned) === `x${'\n'.repeat(300_000)}a\nb\n`).toBe(true);
    expect(isWindowsText(textContent('\r\n\0'))).toBe(false);
  });

  test('with no answer gets one from the reference, and without a reference is exit 2', async () => {
    const files = { 'sol.sh': ADD, 'tests/1.in': '1 2\n' };
    expect((await judge(sumProblem('', files))).report.ok).toBe(true);
    const { report, exitCode } = await judge(makeFolder(files));
    expect([exitCode, report.solutions[0].message]).toEqual([2, expect.stringContaining('tests/1')]);
  });

  test("is found in cph's file for the solution", async () => {
    const saved = (output: string) => JSON.stringify({ tests: [{ input: '1 2', output }] });
    const cwd = makeFolder({
      'sol.sh': ADD,
      '.cph/.sol.sh_1.prob': saved('3'),
      '.cph/.other.sh_2.prob': saved('4'),
    });
    expect((await judge(cwd)).report.ok).toBe(true);
  });
});
