import { readdirSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { EXECUTABLE, judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const cwd = makeFolder({ "it's 题.ans": '{"r":0.806474}\n', '007': '{"r":0.806475}\r\n', 'folder/file': '' });
const ANSWER = "it's 题.ans";

test('it prints the verdict and the explanation', async () => {
  expect(await judgekit(['check', ANSWER, '007', '-e', '1e-6'], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: 'AC\n',
  });
  expect(await judgekit(['check', ANSWER, '007'], { cwd })).toMatchObject({
    exitCode: 1,
    stdout:
      'WA  r: expected 0.806474, got 0.806475\n    Only the last digit differs: a tolerance of 1e-6 would pass (-e 1e-6).\n',
  });
});

test('either file can be stdin, and the result can be JSON', async () => {
  const input = '{"R":0.806474}';
  expect(await judgekitJson(['check', ANSWER, '-', '--ignore-case'], { cwd, input })).toEqual({
    exitCode: 0,
    report: { schema: 1, ok: true, verdict: 'AC', message: '', difference: null },
  });
  expect(await judgekitJson(['check', '-', ANSWER], { cwd, input })).toMatchObject({
    exitCode: 1,
    report: { ok: false, verdict: 'WA', difference: { kind: 'letter-case', expected: '"R"', actual: '"r"' } },
  });
});

test('a large stream leaves no file behind', async () => {
  const text = '123456789\n'.repeat(600_000);
  const [folder, TMPDIR] = [makeFolder({ answer: `${text}1\n` }), makeFolder()];
  const { stdout } = await judgekit(['check', 'answer', '-'], {
    cwd: folder,
    input: `${text}2\n`,
    env: { TMPDIR },
  });
  expect(stdout).toBe('WA  line 600001, column 1: expected 1, got 2\n');
  expect(readdirSync(TMPDIR)).toEqual([]);
});

testWith('bash')('named pipes are read, though they have no size', async () => {
  const script = '"$0" "$1" check <(echo 1) <(echo 2)';
  const { stdout } = await execa('bash', ['-c', script, process.execPath, EXECUTABLE], { reject: false });
  expect(stdout).toBe('WA  line 1, column 1: expected 1, got 2');
});

test.each([
  [[ANSWER, '007', '--tolerance', '1e6'], 'Did you mean 1e-6?'],
  [[ANSWER, '007', '--tolerance=-1e-6'], 'not a number of at least 0'],
  [[ANSWER, '007', '--mode', 'words'], 'Choose from: exact'],
  [[ANSWER, 'missing'], 'missing: no such file'],
  [['folder', '007'], 'folder: this is a folder'],
  [['-', '-'], 'Only one'],
])('check %j is refused', async (args, message) => {
  const { exitCode, stderr } = await judgekit(['check', ...args], { cwd });
  expect(stderr).toContain(message);
  expect(exitCode).toBe(2);
});
