import { once } from 'node:events';
import {
  existsSync,
  linkSync,
  openSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { EXECUTABLE, judgekit } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { RIGHT_SUM, sumCases } from './sums.ts';

const ALL_FILES = [
  '--junit',
  'out/r.xml',
  '--html',
  'out/r.html',
  '--csv',
  'out/r.csv',
  '--json-file',
  'out/r.json',
];
const OLD_JUNIT = '<?xml version="1.0"?>\n<testsuites/>\n';
const FILE_NAMES = ['r.csv', 'r.html', 'r.json', 'r.xml'];
const testOnLinux = test.runIf(process.platform === 'linux');

function read(cwd: string, path: string) {
  return readFileSync(join(cwd, path), 'utf8');
}

testWith('xmllint')(
  "a program's awkward bytes stay text in every output, under GitHub Actions too",
  async () => {
    const awkward = String.raw`printf '=1+1 <b>]]>\033[2J\377\000\n::error::boom\n##[error]bang\n'`;
    const cwd = makeFolder({ ...sumCases(1), '=a,b.sh': `${awkward}; ${awkward} >&2\n` });
    const env = {
      GITHUB_ACTIONS: 'true',
      GITHUB_WORKSPACE: cwd,
      GITHUB_STEP_SUMMARY: join(cwd, 'summary.md'),
    };
    const { stdout, exitCode } = await judgekit(['test', '=a,b.sh', ...ALL_FILES], { cwd, env });
    expect(exitCode).toBe(1);
    const commands = String(stdout)
      .split('\n')
      .filter((line) => /^\s*::|##\[/.test(line));
    expect(commands).toEqual([expect.stringMatching(/^::error file==a%2Cb\.sh,title=WA[^:]*::/)]);
    const failure = await execa('xmllint', ['--xpath', 'string(//failure)', 'out/r.xml'], { cwd });
    expect(failure.stdout).toContain('=1+1 <b>]]>\\x1b[2J\\xff\\x00\n::error::boom');
    expect(read(cwd, 'out/r.csv')).toContain(`"'=a,b.sh",WA`);
    for (const path of ['out/r.html', 'summary.md'])
      expect(read(cwd, path)).toContain('&lt;b&gt;]]&gt;\\x1b[2J');
    for (const text of [String(stdout), ...FILE_NAMES.map((name) => read(cwd, `out/${name}`))]) {
      expect([...'\x1b\0'].filter((character) => text.includes(character))).toEqual([]);
    }
  },
);

test('with --json under GitHub Actions, stdout is only the report', async () => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': 'echo 0\n' });
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: '' };
  const { stdout, stderr } = await judgekit(['test', 'a.sh', '--json'], { cwd, env });
  expect(JSON.parse(String(stdout)).solutions[0].verdict).toBe('WA');
  expect(stderr).toMatch(/^::error /);
});

test.each([
  [['missing.sh'], 'missing.sh: no such file'],
  [['a.sh', '-t', 'soon'], 'is not a time'],
])('a run that stops on %j still writes every file', async (args, message) => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': RIGHT_SUM });
  expect((await judgekit(['test', ...args, ...ALL_FILES], { cwd })).exitCode).toBe(2);
  for (const name of FILE_NAMES) expect(read(cwd, `out/${name}`)).toContain(message);
});

test('an old report is replaced whole, not written into', async () => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': RIGHT_SUM, 'out/r.xml': OLD_JUNIT });
  linkSync(join(cwd, 'out/r.xml'), join(cwd, 'as-a-reader-has-it'));
  await judgekit(['test', 'a.sh', ...ALL_FILES], { cwd });
  expect(read(cwd, 'as-a-reader-has-it')).toBe(OLD_JUNIT);
  expect(read(cwd, 'out/r.xml')).toContain('tests="1" failures="0"');
  expect(readdirSync(join(cwd, 'out')).sort()).toEqual(FILE_NAMES);
});

test('a forgotten file name does not cost the solution', async () => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': RIGHT_SUM });
  const { stderr, exitCode } = await judgekit(['test', '--html', 'a.sh'], { cwd });
  expect({ stderr, exitCode }).toEqual({ stderr: expect.stringContaining('is not a report'), exitCode: 2 });
  expect(read(cwd, 'a.sh')).toBe(RIGHT_SUM);
});

test('a closed stdout leaves the exit code and the files as they would be', async () => {
  const cwd = makeFolder({ ...sumCases(3), 'a.sh': RIGHT_SUM });
  const run = judgekit(['test', 'a.sh', ...ALL_FILES], { cwd, buffer: { stdout: false } });
  run.stdout?.destroy();
  expect(await run).toMatchObject({ exitCode: 0, stderr: '' });
  expect(read(cwd, 'out/r.xml')).toContain('tests="3" failures="0"');
});

testOnLinux('a full disk is named, and the other outputs are still written', async () => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': RIGHT_SUM });
  const toFull = await judgekit(['test', 'a.sh', '--json', '--csv', 'r.csv'], {
    cwd,
    stdout: openSync('/dev/full', 'w') as 1,
  });
  expect(toFull).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Standard output: the disk is full'),
  });
  expect(existsSync(join(cwd, 'r.csv'))).toBe(true);
  const { stdout, exitCode } = await judgekit(['test', 'a.sh', '--json', '--junit', '/dev/full'], { cwd });
  expect(exitCode).toBe(2);
  expect(JSON.parse(String(stdout))).toMatchObject({
    ok: false,
    error: expect.stringContaining('full'),
    solutions: [{ verdict: 'AC' }],
  });
});

test('an interrupted run writes what it has', async () => {
  const cwd = makeFolder({ ...sumCases(2), 'a.sh': 'read a b; [ $a = 2 ] && sleep 15; echo $((a + b))\n' });
  const run = judgekit(['test', 'a.sh', ...ALL_FILES], { cwd });
  for (let seen = ''; !seen.includes('test/1'); )
    seen += await once(run.stdout as NodeJS.ReadableStream, 'data');
  run.kill('SIGINT');
  expect((await run).exitCode).toBe(130);
  expect(JSON.parse(read(cwd, 'out/r.json'))).toMatchObject({
    ok: false,
    interrupted: true,
    solutions: [{ cases: [{ verdict: 'AC' }] }],
  });
});

testWith('script')('a terminal gets live progress and colour, unless NO_COLOR is set', async () => {
  // The solution runs until progress has been shown.
  const shown = join(makeFolder(), 'shown');
  const cwd = makeFolder({
    ...sumCases(1),
    'a.sh': `until [ -e ${shown} ]; do sleep 0.01; done; ${RIGHT_SUM}`,
  });
  const onTerminal = async (env: Record<string, string>) => {
    const options = {
      cwd,
      extendEnv: false,
      env: { ...env, TERM: 'xterm', PATH: process.env.PATH, XDG_CACHE_HOME: process.env.XDG_CACHE_HOME },
    };
    const command = `stty cols 80 rows 24; '${process.execPath}' '${EXECUTABLE}' test a.sh`;
    const run = execa('script', ['-qec', command, '/dev/null'], options);
    run.stdout.on(
      'data',
      (chunk) => env.NO_COLOR && String(chunk).includes('0/1') && writeFileSync(shown, ''),
    );
    return (await run).stdout;
  };
  const [coloured, plain] = await Promise.all([onTerminal({}), onTerminal({ NO_COLOR: '1' })]);
  expect(coloured).toContain('\x1b[32mAC');
  expect(plain).toContain('─ 0/1');
  expect(plain).not.toContain('\x1b[32m');
});

test('a file that is no program fails alone in a class, and is wrong usage by itself', async () => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': RIGHT_SUM, 'essay.pdf': '%PDF', 'empty/notes.txt': '' });
  const { exitCode } = await judgekit(['test', 'essay.pdf', 'empty', 'a.sh', '--csv', 'r.csv'], { cwd });
  expect(exitCode).toBe(1);
  expect(read(cwd, 'r.csv').match(/^[\w.]+,[A-Z]+/gm)).toEqual(['essay.pdf,CE', 'empty,CE', 'a.sh,AC']);
  expect((await judgekit(['test', 'essay.pdf'], { cwd })).exitCode).toBe(2);
});

test('long texts leave room for the difference in an annotation', async () => {
  const long = '7\n'.repeat(1500);
  const cwd = makeFolder({ '1.in': `${long}no\n${long}`, '1.out': `${long}yes\n${long}`, 'a.sh': 'cat\n' });
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: '' };
  const { stderr } = await judgekit(['test', 'a.sh', '--json'], { cwd, env });
  expect(stderr).toMatch(/Input \(part of .*Expected \(.*%0A7%0Ayes%0A.*Output \(.*%0A7%0Ano%0A/);
});

test.each([
  ['--json-file', 'sum.json', '{"name":"Sum","tests":[{"input":"1 2","output":"3"}]}'],
  ['--junit', 'problem.xml', '<?xml version="1.0"?>\n<problem/>'],
  ['--html', 'statement.html', '<!doctype html>\n<p>Add them.'],
  ['--csv', 'primes.csv', '2,3,5\n'],
  ['--csv', 'test/1.out', ''],
])('%s never replaces %s', async (flag, name, text) => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': RIGHT_SUM, [name]: text });
  const { stderr, exitCode } = await judgekit(['test', 'a.sh', flag, name], { cwd });
  expect([exitCode, stderr, read(cwd, name)]).toEqual([2, expect.stringContaining('is not a report'), text]);
});

test('every report of ours is replaced by the next', async () => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': RIGHT_SUM, 'ref.sh': RIGHT_SUM, 'out/r.json': '' });
  const stress = ['stress', 'a.sh', '--reference', 'ref.sh', '--input', 'a:1..9 b:1..9', '--runs', '1'];
  for (const args of [['test', 'missing.sh'], stress, ['test', 'a.sh']])
    await judgekit([...args, ...ALL_FILES], { cwd });
  expect(await judgekit(['test', 'a.sh', ...ALL_FILES], { cwd })).toMatchObject({ exitCode: 0, stderr: '' });
});

test.each([[[]], [['missing.json']]])('merge keeps a shard that it reads, beside %j', async (others) => {
  const cwd = makeFolder({ ...sumCases(2), 'a.sh': RIGHT_SUM });
  await judgekit(['test', 'a.sh', '--shard', '1/2', '--json-file', 's1.json'], { cwd });
  const shard = read(cwd, 's1.json');
  const { stderr } = await judgekit(['merge', 's*.json', ...others, '--json-file', './s1.json'], { cwd });
  expect([stderr, read(cwd, 's1.json')]).toEqual([
    expect.stringContaining('one of the reports to read'),
    shard,
  ]);
});

test('a failed run keeps its baseline, also when that is named through a link', async () => {
  const cwd = makeFolder({ ...sumCases(1), 'a.sh': RIGHT_SUM, 'b.sh': 'echo 0\n' });
  await judgekit(['test', 'a.sh', '--json-file', 'r.json'], { cwd });
  symlinkSync('r.json', join(cwd, 'link.json'));
  const { exitCode } = await judgekit(['test', 'b.sh', '--baseline', 'link.json', '--json-file', 'r.json'], {
    cwd,
  });
  expect([exitCode, JSON.parse(read(cwd, 'r.json')).ok]).toEqual([1, true]);
});

testOnLinux.each([
  [['test', 'a.cpp']],
  [['stress', 'a.cpp', '--reference', 'ref.cpp', '--input', 'a:1..9']],
  [['gen', '--out', 'cases']],
  [['verify']],
  [['doctor']],
])("Ctrl-C that ends a compiler's first probe is exit 130 in %j", async (args) => {
  const cwd = makeFolder({
    'judgekit.yaml': 'input: a:1..9\nreference: ref.cpp\n',
    'ref.cpp': 'int main() {}\n',
    'a.cpp': 'int main() {}\n',
    'bin/g++': '#!/bin/sh\nkill -INT $$\n',
  });
  const { exitCode, all } = await judgekit(args, {
    cwd,
    all: true,
    env: { PATH: `${cwd}/bin:${process.env.PATH}` },
  });
  expect([exitCode, all]).toEqual([130, expect.not.stringContaining('bug')]);
});

testOnLinux('an interrupted doctor does not wait for its probes', async () => {
  // This probe lasts as long as judgekit does.
  const probe =
    '#!/bin/sh\nkill -INT $PPID\nfor i in $(seq 100); do kill -0 $PPID || exit; sleep 0.1; done\ntouch waited\n';
  const cwd = makeFolder({ 'bin/g++': probe });
  const { exitCode } = await judgekit(['doctor'], { cwd, env: { PATH: `${cwd}/bin:${process.env.PATH}` } });
  expect([exitCode, existsSync(join(cwd, 'waited'))]).toEqual([130, false]);
});
