import { copyFileSync, linkSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasSolutionName } from '../../languages/solution-names.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';

const DOUBLE = 'print(2 * int(input()))\n';
const WRONG = 'print(0)\n';
const CASE = { '1.in': '2\n', '1.out': '4\n' };

/** The files are saved in the order given. */
function saveInOrder(files: Record<string, string>) {
  const folder = makeFolder(files);
  for (const [index, name] of Object.keys(files).entries()) utimesSync(join(folder, name), 1e9, 1e9 + index);
  return folder;
}

async function judge(cwd: string, ...args: string[]) {
  const { report, exitCode } = await judgekitJson(args, { cwd });
  return { ...report, exitCode, name: report.solutions?.[0].name ?? report.solution };
}

describe('with no solution named', () => {
  test.each(['a.cpp', 'Main.java', 'general_election.py', 'random_walk.cpp', 'copy.py', '题目.cpp'])(
    '%s may be taken',
    (name) => expect(hasSolutionName(name)).toBe(true),
  );

  test.each(
    'brute.cpp sum_brute.py genTree.cpp gen2.py Template.cpp a_check.py .#a.cpp a.bak.cpp run.sh'.split(' '),
  )('%s is never taken', (name) => expect(hasSolutionName(name)).toBe(false));

  test('the source saved last is judged, and named in a notice', async () => {
    const cwd = saveInOrder({
      ...CASE,
      'old.py': WRONG,
      'new.py': `import helper\n${DOUBLE}`,
      'helper.py': '',
      'brute.py': WRONG,
      'debug.h': '',
      'new.py~': WRONG,
    });
    expect(await judge(cwd, 'test')).toMatchObject({
      exitCode: 0,
      name: 'new.py',
      notices: ['Took new.py, the source saved last.'],
    });
  });

  test('programs that the problem file or a flag names are passed over', async () => {
    const cwd = saveInOrder({
      'judgekit.yaml': 'reference: x.py\ngenerator: y.py\ngroups: { g: { count: 1 } }\n',
      'sol.py': DOUBLE,
      'z.py': DOUBLE,
      'x.py': DOUBLE,
      'y.py': 'print(3)\n',
    });
    expect(await judge(cwd, 'test')).toMatchObject({ exitCode: 0, name: 'z.py' });
    const stressed = await judge(cwd, 'stress', '--reference', 'z.py', '--runs', '1');
    expect(stressed).toMatchObject({ exitCode: 0, name: 'sol.py' });
  });

  test("a source in a language of the user's is taken too", async () => {
    const cwd = saveInOrder({ ...CASE, 'old.py': WRONG, 'new.snake': DOUBLE });
    const config = makeFolder({
      'judgekit/languages.yaml': 'snake: { extensions: [.snake], run: "python3 {source}" }\n',
    });
    const { report } = await judgekitJson(['test'], { cwd, env: { XDG_CONFIG_HOME: config } });
    expect(report.solutions).toMatchObject([{ name: 'new.snake', verdict: 'AC' }]);
  });

  test('no source, or two of one moment, is exit 2', async () => {
    const none = await judge(saveInOrder({ ...CASE, 'template.py': DOUBLE }), 'test');
    expect(none).toMatchObject({ exitCode: 2, error: expect.stringContaining('No solution was named') });

    const cwd = saveInOrder({ 'x.py': DOUBLE, 'y.py': DOUBLE });
    utimesSync(join(cwd, 'y.py'), 1e9, 1e9);
    expect(await judge(cwd, 'test')).toMatchObject({
      exitCode: 2,
      error: expect.stringContaining('x.py, y.py'),
    });
  });
});

describe("in a contest's folder", () => {
  test("a problem's folder stands for its last source, in either letter case", async () => {
    const cwd = saveInOrder({
      'a/judgekit.yaml': 'name: Double\n',
      'a/samples/1.in': '2\n',
      'a/samples/1.out': '4\n',
      'a/old.py': WRONG,
      'a/sol.py': DOUBLE,
      'a/brute.py': WRONG,
      'B/test/1.in': '2\n',
      'B/test/1.out': '0\n',
      'B/main.py': DOUBLE,
      'B/second.py': WRONG,
    });
    for (const name of ['a', 'A', 'a/'])
      expect(await judge(cwd, 'test', name)).toMatchObject({
        exitCode: 0,
        name: 'a/sol.py',
        problem: 'Double',
      });
    expect(await judge(cwd, 'test', 'b')).toMatchObject({ exitCode: 0, name: 'B/second.py' });
    expect(await judge(cwd, 'test')).toMatchObject({ exitCode: 0, name: 'B/second.py' });
  });

  test('a name stands for the source beside its cases', async () => {
    const files = {
      'A.py': DOUBLE,
      'a1.in': '2\n',
      'a1.out': '4\n',
      'b.py': WRONG,
      'b1.in': '',
      'b1.out': '0\n',
    };
    expect(await judge(saveInOrder(files), 'test', 'a')).toMatchObject({
      exitCode: 0,
      name: 'A.py',
      caseCount: 1,
    });
  });

  test('a copy of the template is passed over, and a problem is known by name from within', async () => {
    const files = { 'template.py': WRONG, 'a/1.in': '2\n', 'a/1.out': '4\n', 'a/sol.py': DOUBLE };
    const cwd = saveInOrder({ ...files, 'a/main.py': WRONG });
    expect(await judge(cwd, 'test', 'a')).toMatchObject({ exitCode: 0, name: 'a/sol.py' });
    expect(await judge(join(cwd, 'a'), 'test', 'a')).toMatchObject({ exitCode: 0, name: 'sol.py' });
  });

  test("an executable with a problem's name is told of, and refused where the source is newer", async () => {
    const cwd = saveInOrder({ ...CASE, 'a.py': DOUBLE });
    copyFileSync('/bin/sh', join(cwd, 'a'));
    expect((await judge(cwd, 'test', 'a')).notices).toContain('Took the executable a, not a.py.');

    utimesSync(join(cwd, 'a'), 1e8, 1e8);
    expect(await judge(cwd, 'test', 'a')).toMatchObject({
      exitCode: 2,
      error: expect.stringContaining('the executable a is older than a.py'),
    });
    expect(await judge(cwd, 'test', './a')).toMatchObject({ exitCode: 1, name: './a' });
  });

  test.each([CASE, { 'p/test/1.in': '2\n', 'p/test/1.out': '4\n' }])(
    'a program stays whole',
    async (cases) => {
      const cwd = saveInOrder({ ...cases, 'p/main.py': 'import work\n', 'p/work.py': DOUBLE });
      expect(await judge(cwd, 'test', 'p')).toMatchObject({ exitCode: 0, name: 'p' });
    },
  );
});

test('a solution that is its own reference is exit 2, but for stored answers', async () => {
  const cwd = makeFolder({
    'judgekit.yaml': 'reference: sol.py\ninput: n:1..9\n',
    'samples/1.in': '2\n',
    'samples/1.out': '4\n',
    'sol.py': DOUBLE,
  });
  symlinkSync('sol.py', join(cwd, 'soft.py'));
  linkSync(join(cwd, 'sol.py'), join(cwd, 'hard.py'));

  const refused = { exitCode: 2, error: expect.stringContaining('is its own reference') };
  expect(await judge(cwd, 'test', 'soft.py')).toMatchObject(refused);
  expect(await judge(cwd, 'stress', 'hard.py')).toMatchObject(refused);
  expect(await judge(cwd, 'test', 'sol.py', '--group', 'sample')).toMatchObject({ exitCode: 0 });
});
