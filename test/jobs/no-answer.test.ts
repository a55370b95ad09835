import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';

const DOUBLE = 'print(2 * int(input()))\n';
const UNMARKED = { 'sol.py': DOUBLE, '1.in': '21\n', '2.in': '2\n', '2.out': '4\n' };
const MARKED = { ...UNMARKED, '1.noanswer': '' };

async function judge(cwd: string, ...args: string[]) {
  const { report, exitCode } = await judgekitJson(['test', 'sol.py', ...args], { cwd });
  const [solution] = report.solutions;
  const verdicts = solution.cases.map((result: { verdict: string }) => result.verdict).join(' ');
  return { ...report, ...solution, exitCode, verdicts };
}

test('an input with no answer stops no other, is shown, and is exit 2', async () => {
  const cwd = makeFolder(UNMARKED);
  expect(await judge(cwd, '--fail-fast')).toMatchObject({
    exitCode: 2,
    ok: false,
    verdict: 'JE',
    verdicts: 'RAN AC',
  });

  const { stdout } = await judgekit(['test', 'sol.py'], { cwd });
  expect(stdout).toMatch(/Output\n.* 42\n/);
  expect(stdout).toContain('There is no answer for the case 1');

  writeFileSync(join(cwd, '1.in'), 'x\n');
  expect(await judge(cwd)).toMatchObject({ exitCode: 2, verdicts: 'RE AC' });
});

test('a marked case is checked for crashes, and as any other once it has an answer', async () => {
  const cwd = makeFolder(MARKED);
  expect(await judge(cwd)).toMatchObject({ exitCode: 0, verdict: 'AC', verdicts: 'RAN AC' });
  writeFileSync(join(cwd, '1.out'), '0\n');
  expect(await judge(cwd)).toMatchObject({ exitCode: 1, verdicts: 'WA AC' });

  expect(await judge(makeFolder({ ...MARKED, '1.in': 'x\n' }))).toMatchObject({
    exitCode: 1,
    verdicts: 'RE AC',
  });
  const referenced = makeFolder({ ...MARKED, 'judgekit.yaml': 'reference: r.py\n', 'r.py': 'print(4)\n' });
  expect(await judge(referenced)).toMatchObject({ exitCode: 1, verdicts: 'WA AC' });
});

test('no report counts an unchecked case as passed', async () => {
  const cwd = makeFolder({ 'sol.py': DOUBLE, '1.in': '21\n', '1.NoAnswer': '' });
  const files = ['--junit', 'r.xml', '--csv', 'r.csv', '--html', 'r.html', '--json-file', 'r.json'];
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(cwd, 'r.md') };
  const { stdout, exitCode } = await judgekit(['test', 'sol.py', ...files], { cwd, env });
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');

  expect(exitCode).toBe(0);
  for (const text of [stdout, read('r.html'), read('r.md')]) expect(text).toContain('no output was checked');
  for (const text of [stdout, read('r.json'), read('r.md')]) expect(text).not.toMatch(/\b(AC|PASS)\b/);
  expect(read('r.xml')).toContain('skipped="1"');
  expect(read('r.csv')).toContain('sol.py,RAN,,,0,1,');
});

test('an unchecked case leaves a score unknown only if it counts toward it', async () => {
  const scored = {
    'sol.py': DOUBLE,
    'judgekit.yaml': 'groups: { g: { score: 10 } }\n',
    'tests/g/1.in': '2\n',
    'tests/g/1.out': '4\n',
  };
  const withMarked = (stem: string) =>
    makeFolder({ ...scored, [`${stem}.in`]: '1\n', [`${stem}.noanswer`]: '' });
  expect(await judge(withMarked('regressions/x'))).toMatchObject({ exitCode: 0, score: 10 });
  expect(await judge(withMarked('tests/g/2'))).toMatchObject({ exitCode: 0, score: null });
});

test('a baseline misses a pass that is no longer checked, and excuses no crash of a case that ran', async () => {
  const cwd = makeFolder(MARKED);
  await judge(cwd, '--json-file', 'base.json');
  expect(await judge(cwd, '--baseline', 'base.json')).toMatchObject({ exitCode: 0, changes: [] });

  writeFileSync(join(cwd, '1.in'), 'x\n');
  writeFileSync(join(cwd, '2.noanswer'), '');
  rmSync(join(cwd, '2.out'));
  expect(await judge(cwd, '--baseline', 'base.json')).toMatchObject({
    exitCode: 1,
    changes: [{ kind: 'broken' }, { kind: 'missing' }],
  });
});

test.each([
  [MARKED, 0, 'AC'],
  [UNMARKED, 2, 'JE'],
])('merged shards agree with one run (%#)', async (files, exitCode, verdict) => {
  const cwd = makeFolder(files);
  for (const index of [1, 2]) await judge(cwd, '--shard', `${index}/2`, '--json-file', `out/s${index}.json`);
  expect(await judgekitJson(['merge', 'out/s1.json', 'out/s2.json'], { cwd })).toMatchObject({
    exitCode,
    report: { solutions: [{ verdict, cases: [{ verdict: 'RAN' }, { verdict: 'AC' }] }] },
  });
});
