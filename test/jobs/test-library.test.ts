import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nameProblem, readMarks } from '../../jobs/test/library/marks.ts';
import type { TestReport } from '../../model/report.ts';
import { makeFolder } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { doublingRepository, printing } from '../support/library-checker.ts';

const define = (name: string) => `#define PROBLEM "https://judge.example/problem/${name}"\n`;
const comment = (text: string) => `# competitive-verifier: ${text}\n`;

function makeLibrary(files: Record<string, string>) {
  const repository = Object.entries(doublingRepository()).map(([name, text]) => [`problems/${name}`, text]);
  const cwd = makeFolder({
    '.git/HEAD': '',
    ...Object.fromEntries(repository),
    'problems/half/test/1.in': '3\n',
    'problems/half/test/1.out': '1.5\n',
    'problems/next/judgekit.yaml': 'limits: { time: 3s }\n',
    'problems/next/test/1.in': '3\n',
    'problems/next/test/1.out': '4\n',
    ...files,
  });
  const args = ['test', 'verify/**/*.*', '-p', 'problems'];
  return { cwd, args, run: (...more: string[]) => judgekitJson([...args, ...more], { cwd }) };
}

function listVerdicts({ solutions }: TestReport) {
  return solutions.map(({ name, verdict, problem }) => `${name} ${verdict} ${problem}`);
}

test.each([
  [
    'a.cpp',
    '\uFEFF#define PROBLEM "http://x/a" // why\r\n#define ERROR 1e-6\r\n',
    'PROBLEM=http://x/a ERROR=1e-6',
  ],
  ['a.cpp', '# define PROBLEM \\\n  "http://x/a"\n#define IGNORE\n', 'PROBLEM=http://x/a IGNORE='],
  ['a.cpp', '// #define PROBLEM "a"\n/*\n#define IGNORE\n*/\n#define PROBLEMS 3\n#define ERROR(x) x\n', ''],
  ['a.cpp', '#ifdef __clang__\n#define IGNORE\n#endif\n', ''],
  ['a.cpp', '/* verification-helper: PROBLEM http://x/a */\n#define ERROR -1\n', 'PROBLEM=http://x/a'],
  [
    'a.py',
    '# verify-helper: PROBLEM a\n# competitive-verifier: IGNORE\n#define ERROR 1\n',
    'PROBLEM=a IGNORE=',
  ],
])('the marks of a source are read: %#', (name, text, expected) => {
  const marks = readMarks({ kind: 'path', path: join(makeFolder({ [name]: text }), name) });
  expect(marks.map(({ key, value }) => `${key}=${value}`).join(' ')).toBe(expected);
});

test.each([
  ['https://judge.yosupo.jp/problem/unionfind/?lang=en', 'unionfind'],
  ['http://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=DSL_1_A&lang=jp', 'DSL_1_A'],
  ['https://codeforces.com/contest/4/problem/A', '4A'],
  ['https://codeforces.com/problemset/problem/1700/F2', '1700F2'],
  ['aplusb', 'aplusb'],
])('%s names %s', (url, name) => {
  expect(nameProblem(url)).toBe(name);
});

test('each source is judged on its problem, and only what includes an edited header runs again', async () => {
  const { cwd, run } = makeLibrary({
    'lib/twice.hpp': '#define TWICE(n) (n + n)\n',
    'lib/next.hpp': '#define NEXT(n) (n + 1)\n',
    'verify/a/twice.cpp': printing('TWICE(n)', `${define('doubling')}#include "lib/twice.hpp"`),
    'verify/b/next.cpp': printing('NEXT(n)', `${define('next')}#include <lib/next.hpp>`),
  });
  const countReused = ({ solutions }: TestReport) =>
    solutions.map(({ cases }) => cases.filter(({ reused }) => reused).length);

  const first = await run();
  expect(listVerdicts(first.report)).toEqual([
    'verify/a/twice.cpp AC math/doubling',
    'verify/b/next.cpp AC next',
  ]);
  expect([first.exitCode, countReused(first.report)]).toEqual([0, [0, 0]]);
  expect(countReused((await run()).report)).toEqual([3, 1]);

  writeFileSync(join(cwd, 'lib/next.hpp'), '#define NEXT(n) (n + 2)\n');
  const edited = await run();
  expect([edited.exitCode, countReused(edited.report)]).toEqual([1, [3, 0]]);

  const [, ...replay] = edited.report.solutions[1].cases[0].detail.replay.split(' ');
  expect((await judgekitJson(replay, { cwd })).report.solutions[0].verdict).toBe('WA');
});

const MIXED = {
  'problems/x/twin/judgekit.yaml': '',
  'problems/y/twin/judgekit.yaml': '',
  'problems/broken/info.toml': 'timelimit = = 1',
  'verify/absent.py': comment('PROBLEM absent'),
  'verify/broken.py': comment('PROBLEM broken'),
  'verify/close.py': `${comment('PROBLEM half')}${comment('ERROR 1e-2')}print(1.501)`,
  'verify/exact.py': `${comment('PROBLEM half')}print(1.501)`,
  'verify/ignored.py': `${comment('PROBLEM absent')}${comment('IGNORE')}`,
  'verify/nameless.py': 'print(4)',
  'verify/next.py': `${comment('PROBLEM next')}${comment('TLE 7')}print(4)`,
  'verify/twin.py': comment('PROBLEM twin'),
};
const MIXED_VERDICTS = [
  'verify/absent.py JE undefined',
  'verify/broken.py JE broken',
  'verify/close.py AC half',
  'verify/exact.py WA half',
  'verify/nameless.py JE undefined',
  'verify/next.py AC next',
  'verify/twin.py JE undefined',
];

test('a source with no single problem fails by name in every report, and stops no other', async () => {
  const { cwd, args } = makeLibrary(MIXED);
  const files = ['--json-file', 'r.json', '--junit', 'r.xml', '--html', 'r.html', '--csv', 'r.csv'];
  const { stdout, exitCode } = await judgekit([...args, ...files], { cwd });
  const read = (ending: string) => readFileSync(join(cwd, `r.${ending}`), 'utf8');

  expect(exitCode).toBe(2);
  expect(listVerdicts(JSON.parse(read('json')))).toEqual(MIXED_VERDICTS);
  expect(JSON.parse(read('json')).solutions[5].limits.cpuMs).toBe(7000);
  expect(stdout).toContain('2 of 7 sources accepted, 1 ignored');
  for (const text of [stdout, read('xml'), read('html'), read('csv')]) {
    expect(text).toContain('there is no problem called absent');
    expect(text).toContain('verify/nameless.py names no problem');
    expect(text).toContain('problems/x/twin or problems/y/twin');
  }
});

test('shards merge into the whole run, even where one is empty', async () => {
  const { cwd, run } = makeLibrary(MIXED);
  const names = ['1', '2', '3', '4', '5'].map((index) => `${index}.json`);
  for (const name of names) await run('--shard', `${name[0]}/5`, '--json-file', name);

  const merged = await judgekitJson(['merge', ...names], { cwd });
  expect([merged.exitCode, listVerdicts(merged.report)]).toEqual([2, MIXED_VERDICTS]);

  writeFileSync(join(cwd, 'verify/nameless.py'), 'print(5)');
  await run('--shard', '5/5', '--json-file', '5.json');
  expect((await judgekitJson(['merge', ...names], { cwd })).report.error).toContain('another run');
});

test('shards do not merge if the problems are at different commits', async () => {
  const { cwd, run } = makeLibrary({ 'verify/next.py': MIXED['verify/next.py'] });
  rmSync(join(cwd, 'problems/.git'), { recursive: true });
  for (const index of [1, 2]) {
    writeFileSync(join(cwd, 'problems/next/test/1.out'), `${3 + index}\n`);
    await commitAll(join(cwd, 'problems'));
    await run('--shard', `${index}/2`, '--json-file', `${index}.json`);
  }

  const { report } = await judgekitJson(['merge', '1.json', '2.json'], { cwd });
  expect(report.error).toContain('another commit');
});

test('against a baseline, only a new failure fails', async () => {
  const { cwd, run } = makeLibrary({
    'verify/old.py': MIXED['verify/exact.py'],
    'verify/next.py': MIXED['verify/next.py'],
  });
  await run('--json-file', 'base.json');
  expect((await run('--baseline', 'base.json')).exitCode).toBe(0);

  writeFileSync(join(cwd, 'verify/new.py'), MIXED['verify/exact.py']);
  const { report, exitCode } = await run('--baseline', 'base.json');
  expect([exitCode, report.changes]).toMatchObject([1, [{ kind: 'new-failure', solution: 'verify/new.py' }]]);
});

test.each(['problems/next', 'problems/half', 'problems/half/test'])(
  '-p %s is one problem, whatever the source names',
  async (problem) => {
    const { cwd } = makeLibrary({ 'a.py': `${comment('PROBLEM absent')}print(4)` });
    const { report } = await judgekitJson(['test', 'a.py', '-p', problem], { cwd });
    expect([report.library, report.solutions[0].cases.length]).toEqual([undefined, 1]);
  },
);

test('an ERROR under a condition loosens no comparison', async () => {
  const head = `${define('half')}#if 0\n#define ERROR 1\n#endif`;
  const { report } = await makeLibrary({ 'verify/half.cpp': printing('n / 2', head) }).run();
  expect(report.solutions).toMatchObject([
    { verdict: 'JE', message: expect.stringContaining('defines ERROR under an #if') },
  ]);
});

test('where no source names a problem, the run lists them and says how to', async () => {
  const { report } = await makeLibrary({ 'verify/a.py': '', 'verify/b.py': '' }).run();
  expect(report.error).toMatch(/several problems.*PROBLEM URL.*none in verify\/a\.py, verify\/b\.py/s);
});
