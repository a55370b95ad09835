import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';

/** Gives the square of the number of accepted parts, times its argument. */
const SQUARE = 'n=$(grep -c "^AC "); echo "AC $((n * n * $1))"';
const ECHO = 'read n; echo $n';
const FAILS_ON_TWO = 'read n; [ $n = 2 ] && exit 1; echo $n';

function gradedProblem(grader: string, more = {}) {
  return makeFolder({
    'problem.yaml': 'type: scoring\n',
    '.timelimit': '2',
    'data/testdata.yaml': 'on_reject: continue\n',
    'data/secret/a/testdata.yaml': 'grading: custom\ngrader_flags: 10\n',
    ...Object.fromEntries(
      ['a/1', 'a/2', 'a/3', 'b/4'].flatMap((name) =>
        ['in', 'ans'].map((ending) => [`data/secret/${name}.${ending}`, `${name.at(-1)}\n`]),
      ),
    ),
    'graders/grade.sh': grader,
    'echo.sh': ECHO,
    'two.sh': FAILS_ON_TWO,
    ...more,
  });
}

async function judge(cwd: string, ...names: string[]) {
  return (await judgekitJson(['test', ...names, '-p', '.'], { cwd })).report.solutions;
}

test('a custom grader scores its groups, and the default one the rest', async () => {
  expect(await judge(gradedProblem(SQUARE), 'echo.sh', 'two.sh')).toMatchObject([
    { verdict: 'AC', score: 91, grades: [{ name: 'secret/a', verdict: 'AC', score: 90 }] },
    { verdict: 'RE', score: 41 },
  ]);
});

test('a grader reads the results up to a break, and those of graded groups inside its own', async () => {
  const grader = `lines=$(tr '\\n' ,)
    case "$1 $lines" in 'inner AC 2.5,RTE 0,') echo AC 7;; 'outer AC 7,AC 1,') echo AC 33.5;; *) exit 1;; esac`;
  const cwd = gradedProblem(grader, {
    'data/secret/testdata.yaml': 'grading: custom\ngrader_flags: outer\n',
    'data/secret/a/testdata.yaml': 'grader_flags: inner\non_reject: break\naccept_score: 2.5\n',
    'data/secret/b/testdata.yaml': 'grading: default\n',
  });
  expect(await judge(cwd, 'two.sh')).toMatchObject([{ verdict: 'RE', score: 33.5 }]);
});

test.each([
  ['echo AC 1; exit 3', 'code 3'],
  ['echo AC', 'printed "AC"'],
  ['echo AC 1; echo AC 2', 'not a verdict and a score'],
  ['echo JE 0', 'the verdict JE'],
  ['echo x > "$(dirname "$0")/written" && echo AC 1', 'the grader'],
])('the grader `%s` is a judge error', async (grader, words) => {
  expect(await judge(gradedProblem(grader), 'two.sh')).toMatchObject([
    { verdict: 'JE', score: null, message: expect.stringContaining(words) },
  ]);
});

test('a grader may reject a solution that passes every case', async () => {
  const { exitCode, stdout } = await judgekit(['test', 'echo.sh', '-p', '.'], {
    cwd: gradedProblem('echo WA 5'),
  });
  expect(exitCode).toBe(1);
  expect(stdout).toContain("Every case passes, but the problem's grader gives WA.");
  expect(stdout).not.toContain('compile');
});

test('verify holds solutions to the custom grader, and blames one that fails', async () => {
  const submissions = {
    'submissions/accepted/echo.sh': ECHO,
    'submissions/partially_accepted/two.sh': FAILS_ON_TWO,
  };
  const verify = async (grader: string) => {
    const cwd = gradedProblem(grader, submissions);
    const { report } = await judgekitJson(['verify', '-p', '.'], { cwd });
    return { ...report, errors: report.findings.filter(({ severity }) => severity === 'error') };
  };

  expect(await verify(SQUARE)).toMatchObject({ solutions: [{ score: 91 }, { score: 41 }], errors: [] });
  expect((await verify('exit 1')).errors).toMatchObject([
    { check: 'broken-program', message: expect.stringContaining('On secret/a, the grader') },
  ]);
});

test('verify asks the grader again only once it has changed', async () => {
  const cwd = gradedProblem('echo AC $(od -An -N4 -tu4 /dev/urandom)', {
    'submissions/accepted/echo.sh': ECHO,
  });
  const score = async () => (await judgekitJson(['verify', '-p', '.'], { cwd })).report.solutions[0].score;

  const first = await score();
  expect(first).toBeGreaterThan(0);
  expect(await score()).toBe(first);

  writeFileSync(join(cwd, 'graders/grade.sh'), SQUARE);
  expect(await score()).toBe(91);
});

test.each([
  [['--shard', '1/2'], {}, '--shard cannot split this problem'],
  [[], { 'graders/other.sh': '' }, 'graders/ holds grade.sh and other.sh'],
])('%j with %j is refused', async (args, more, words) => {
  const cwd = gradedProblem(SQUARE, more);
  const { exitCode, stderr } = await judgekit(['test', 'echo.sh', '-p', '.', ...args], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(words)]);
});

test('a baseline fails a solution that only the grader now rejects, and excuses one that it rejected before', async () => {
  const cwd = gradedProblem('echo AC 5');
  const run = async (grader: string, flags: string) => {
    writeFileSync(join(cwd, 'graders/grade.sh'), grader);
    const { report, exitCode } = await judgekitJson(['test', 'echo.sh', '-p', '.', ...flags.split(' ')], {
      cwd,
    });
    return [exitCode, report.changes?.map(({ kind }) => kind)];
  };
  await run('echo AC 5', '--json-file accepted.json');
  await run('echo WA 0', '--json-file rejected.json');

  expect(await run('echo WA 0', '--baseline accepted.json --junit junit.xml')).toEqual([1, ['broken']]);
  expect(readFileSync(join(cwd, 'junit.xml'), 'utf8')).toContain('<failure type="WA"');
  expect(await run('echo WA 0', '--baseline rejected.json')).toEqual([0, []]);
  expect(await run('echo AC 5', '--baseline rejected.json')).toEqual([0, ['fixed']]);
});
