import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../../library/index.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';

const SAMPLES = { '1.in': '3\n5 70 2\n', '1.out': '77\n', '2.in': '1\r\n9', '2.out': '9\n' };
const DESCRIPTION = 'n:1..2e5\na[n]:1..100';

test('prints the description as text and as JSON, and gives it to the library', async () => {
  const cwd = makeFolder(SAMPLES);
  expect(await judgekit(['describe'], { cwd })).toMatchObject({ exitCode: 0, stdout: `${DESCRIPTION}\n` });
  expect((await judgekitJson(['describe', '-p', cwd])).report).toMatchObject({
    ok: true,
    description: DESCRIPTION,
  });
  expect(await library.describe({ cwd })).toMatchObject({ description: DESCRIPTION });
});

test('names the line where inference failed, and a description to start from', async () => {
  const cwd = makeFolder({ ...SAMPLES, '3.in': '2\n4 5\nend\n', '3.out': '9\n' });
  const { exitCode, stderr } = await judgekit(['describe'], { cwd });
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/3\.in, line 3: .*starting from:\n {2}n:1\.\.2e5\n {2}a\[n\]:1\.\.100/s);
  await expect(library.describe({ cwd })).rejects.toThrow(library.UserError);
});

test('reads lines that end with a lone CR as lines', async () => {
  const cwd = makeFolder({ ...SAMPLES, '1.in': '3\r5 70 2\r', '2.in': '1\r9\n' });
  expect(await judgekit(['describe'], { cwd })).toMatchObject({ exitCode: 0, stdout: `${DESCRIPTION}\n` });
});

test('says so where there are no inputs', async () => {
  const { exitCode, stderr } = await judgekit(['describe'], { cwd: makeFolder() });
  expect(exitCode).toBe(2);
  expect(stderr).toContain('no stored inputs');
});

/** Its validator accepts two numbers up to its argument. */
function sumPackage(files: Record<string, string>) {
  return makeFolder({
    'problem.yaml': 'name: Sum\nlimits: { time_limit: 2 }',
    'input_validators/v.py':
      'import sys\na, b = map(int, input().split())\nsys.exit(42 if max(a, b) <= int((sys.argv + [99])[1]) else 43)\n',
    'data/sample/1.in': '1 2\n',
    'data/sample/1.ans': '3\n',
    'data/secret/testdata.yaml': 'input_validator_flags: "60"',
    'data/secret/1.in': '20 11\n',
    'data/secret/1.ans': '31\n',
    'submissions/accepted/a.py': 'print(sum(map(int, input().split())))\n',
    ...files,
  });
}

const wrongAbove = (limit: number) =>
  `a, b = map(int, input().split())\nprint(0 if a > ${limit} else a + b)\n`;

async function verify(files: Record<string, string>) {
  const { report } = await judgekitJson(['verify', '--runs', '60'], { cwd: sumPackage(files) });
  return {
    ...report,
    errors: report.findings.filter(({ severity }: library.Finding) => severity === 'error'),
  };
}

test('verify hunts on a package, and shrinks what it finds', async () => {
  const { errors } = await verify({ 'submissions/wrong_answer/w.py': wrongAbove(30) });
  expect(errors).toMatchObject([{ check: 'solution-verdict', input: '31 1\n' }]);
});

test("verify uses only inputs that the group's validator accepts", async () => {
  expect((await verify({ 'submissions/accepted/z.py': wrongAbove(60) })).errors).toEqual([]);
  expect((await verify({ 'submissions/accepted/z.py': wrongAbove(30) })).errors).toMatchObject([
    { check: 'ambiguous-answer', input: '31 1\n' },
  ]);
});

test.each([
  ['nothing', 'exit(42)\n'],
  ['only the format', 'a, b = map(int, input().split())\nexit(42)\n'],
  ['only the first bound', 'a, b = map(int, input().split())\nexit(42 if a < 99 else 43)\n'],
])('verify blames no solution on the word of a validator that checks %s', async (_, validator) => {
  const { errors, notices } = await verify({
    'input_validators/v.py': validator,
    'submissions/accepted/z.py': wrongAbove(30),
  });
  expect(errors.map(({ check }: library.Finding) => check)).not.toContain('ambiguous-answer');
  expect(notices.join()).toContain('cannot vouch');
});

test('the built library loads describe and gen on demand, and they throw its own errors', async () => {
  const path = join(PACKAGE_FOLDER, 'dist', 'library.cjs');
  expect(statSync(path).size).toBeLessThan(200_000);

  const built = createRequire(path)(path);
  expect(await built.describe({ cwd: makeFolder(SAMPLES) })).toMatchObject({ description: DESCRIPTION });
  expect((await built.gen({ input: 'x:7', count: 1 })).inputs).toEqual(['7\n']);
  await expect(built.describe({ cwd: makeFolder() })).rejects.toThrow(built.UserError);
  await expect(built.gen({ input: 'x:' })).rejects.toThrow(built.UserError);
});

test('says that an input is empty', async () => {
  const { exitCode, stderr } = await judgekit(['describe'], {
    cwd: makeFolder({ '1.in': '', '1.out': '1\n' }),
  });
  expect(exitCode).toBe(2);
  expect(stderr).toContain('1.in, line 1: this input is empty');
});

test('verify does not hunt where a validator cannot be run', async () => {
  const files = { 'input_validators/more.ctd': 'EOF', 'submissions/accepted/z.py': wrongAbove(30) };
  expect((await verify(files)).errors).toEqual([]);
});

test('cases that fit no description are only a notice in verify', async () => {
  const { errors, notices } = await verify({ 'data/secret/2.in': '1 1\nmore\n', 'data/secret/2.ans': '2\n' });
  expect(errors).toEqual([]);
  expect(notices.join()).toContain('no valid ones could be guessed');
});

test("a built-in problem's name wins over a folder in the library, as on the command line", async () => {
  const cwd = makeFolder({ 'pca-first/1.in': '1 2\n', 'pca-first/1.out': '3\n' });
  const { description } = await library.describe({ cwd, problem: 'pca-first' });
  expect((await judgekit(['describe', '-p', 'pca-first'], { cwd })).stdout).toBe(`${description}\n`);
  expect((await library.describe({ cwd, problem: './pca-first' })).description).not.toBe(description);
});
