import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { split } from 'shlex';
import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { summer, test } from './support.ts';

const SAMPLES = {
  '1.in': '3\n5 1 40\n',
  '1.out': '46\n',
  '2.in': '5\n7 70 2 2 9\n',
  '2.out': '90\n',
};
const FILES = { ...SAMPLES, 'sol.c': summer('if (n >= 2 && a[0] == a[1]) abort();') };
const STRESS = ['stress', 'sol.c', '--seed', '1', '--runs', '60'];

function validator(rule: string) {
  return `#include <stdio.h>
int main(void) { int n, a = 0, b = -1; scanf("%d %d %d", &n, &a, &b); return !(${rule}); }
`;
}

test('beside only samples it guesses, warns, and saves only when told to', async () => {
  const cwd = makeFolder(FILES);
  const { report, exitCode } = await judgekitJson(STRESS, { cwd });
  const { counterexample, guessedDescription } = report;

  expect(exitCode).toBe(1);
  expect(counterexample).toMatchObject({ verdict: 'RE', mayBeInvalid: true, savedPath: null });
  expect(split(report.notices[0].split('\n')[1])).toEqual(['--input', guessedDescription]);
  expect(split(counterexample.replay)).toContain(guessedDescription);

  const again = await judgekit(split(counterexample.replay).slice(1), { cwd });
  expect(again.stdout).toContain('may break the statement');
  expect(existsSync(join(cwd, 'stress-1.in'))).toBe(false);

  await judgekit([...STRESS, '--save', '.'], { cwd });
  expect(existsSync(join(cwd, 'stress-1.noanswer'))).toBe(true);
});

test('what the validator turns away is dropped', async () => {
  const cwd = makeFolder({ ...FILES, 'val.c': validator('a != b') });
  const { report, exitCode } = await judgekitJson([...STRESS, '--validator', 'val.c'], { cwd });

  expect([exitCode, report.counterexample]).toEqual([0, null]);
  expect(report.notices).toContainEqual(
    expect.stringContaining(`dropped ${60 - report.runs} invalid inputs`),
  );
});

test("the notice of dropped inputs has all of the validator's reason", async () => {
  const script = 'n=$(head -1); [ "$n" -gt 1 ] || { printf "Traceback\\ntoo short\\n" >&2; exit 1; }\n';
  const cwd = makeFolder({ ...FILES, 'sol.c': 'int main(void) { return 0; }\n', 'val.sh': script });
  const args = ['stress', 'sol.c', '--no-debug', '--seed', '1', '--runs', '12', '--validator', 'val.sh'];

  expect((await judgekitJson(args, { cwd })).report.notices).toContainEqual(
    expect.stringContaining('too short'),
  );
});

test('a counterexample that the validator passes is saved', async () => {
  const cwd = makeFolder({ ...FILES, 'val.c': validator('n >= 3') });
  const { counterexample } = (await judgekitJson([...STRESS, '--validator', 'val.c'], { cwd })).report;

  expect(counterexample.input).toMatch(/^3\n/);
  expect(counterexample.mayBeInvalid).toBeUndefined();
  expect(counterexample.savedPath).toContain('stress-1.in');
});

test('a guess with no valid input is exit 2, and shows the guess', async () => {
  const cwd = makeFolder({ ...FILES, 'val.c': validator('0') });
  const { report, exitCode } = await judgekitJson([...STRESS, '--validator', 'val.c'], { cwd });

  expect([exitCode, report.error]).toEqual([2, expect.stringMatching(/No input from the guessed.*\[n\]/s)]);
});

test('a reference that fails on a guessed input is told with the guess', async () => {
  const cwd = makeFolder({ ...FILES, 'ref.c': summer('abort();') });
  const { report, exitCode } = await judgekitJson([...STRESS, '--reference', 'ref.c'], { cwd });

  expect([exitCode, report.error]).toEqual([2, expect.stringContaining('is a guess')]);
});
