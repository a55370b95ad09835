import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeAwkwardFolder, SUM_CASE, SUM_PY, testEverydayUse } from '../portable/everyday-use.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson, startJudgekit, toWindowsPath, WINE_ROOT } from './support/wine.ts';

const SUM_CPP = `#include <iostream>
int main() {
  int a, b;
  std::cin >> a >> b;
  if (a < b) std::cout << a + b << "\\n";
  else std::cout << b + a << "\\n";
}
`;

testEverydayUse(judgekit, test);

test('g++ 5 gets its newest standard and its own DLLs, though the user has a Chinese name', async () => {
  const cwd = makeAwkwardFolder({
    ...SUM_CASE,
    'Lib.h': 'static_assert(__cplusplus > 201402, "the draft of C++17");\n',
    'sum.cpp': `#include "LIB.H"\n${SUM_CPP}`,
  });
  const home = makeAwkwardFolder({ 'libstdc++-6.dll': "Another program's." });
  const env = {
    XDG_CACHE_HOME: toWindowsPath(home),
    WINEPATH: `${toWindowsPath(home)};Z:\\win;Z:\\win\\Library\\mingw-w64\\bin`,
  };
  // Wine would replace a TEMP that it inherits.
  writeFileSync(join(cwd, 'temp.cjs'), 'process.env.TEMP = process.env.XDG_CACHE_HOME;');
  const { report } = await judgekitJson(['test', 'sum.cpp', '-t', '60'], {
    cwd,
    env: { ...env, NODE_OPTIONS: '--require ./temp.cjs' },
  });
  expect(report.solutions[0].verdict).toBe('AC');
});

test("the Store's offer of Python gives way to py, and is explained when it is all there is", async () => {
  const cwd = makeFolder({
    ...SUM_CASE,
    'sum.py': SUM_PY,
    'Microsoft/WindowsApps/python.exe': '',
    'launcher/pyvenv.cfg': 'home = Z:\\win\n',
  });
  // Stand-ins: a program that fails on Python's arguments, and one that starts the real Python.
  copyFileSync(
    join(WINE_ROOT, 'prefix/drive_c/windows/system32/hostname.exe'),
    join(cwd, 'Microsoft/WindowsApps/python.exe'),
  );
  copyFileSync(join(WINE_ROOT, 'win/Lib/venv/scripts/nt/venvlauncher.exe'), join(cwd, 'launcher/py.exe'));
  const [store, launcher] = ['Microsoft/WindowsApps', 'launcher'].map((name) =>
    toWindowsPath(join(cwd, name)),
  );
  const args = ['test', 'sum.py', '-t', '60'];

  expect(await judgekit(args, { cwd, env: { WINEPATH: `${store};${launcher}` } })).toMatchObject({
    exitCode: 0,
  });

  const { stderr, exitCode } = await judgekit(args, { cwd, env: { WINEPATH: `${store}` } });
  expect(stderr).toContain('only offers it from the Microsoft Store');
  expect(exitCode).toBe(2);
});

test('diagnosis says what MinGW lacks, and the command to run again is for PowerShell', async () => {
  const cwd = makeFolder({ ...SUM_CASE, '$a.cpp': 'int main() { return 1; }\n' });
  const { stdout, exitCode } = await judgekit(
    ['test', '$a.cpp', '--case', '.\\test\\1', '-t', '60', '--diagnose'],
    { cwd },
  );
  expect(stdout).toContain('MinGW has none');
  expect(stdout).toContain("judgekit test '$a.cpp' --time-limit 60s --case test/1");
  expect(exitCode).toBe(1);
});

test('mutate builds the mutants of a source with a Chinese name', async () => {
  const cwd = makeAwkwardFolder({
    'judgekit.yaml': 'input: a:1..9 b:1..9\nreference: 标程.cpp\ngroups:\n  g: { count: 1 }\n',
    '标程.cpp': SUM_CPP,
  });
  const { stdout, exitCode } = await judgekit(['mutate', '-t', '60', '--runs', '2'], { cwd });
  expect(stdout).toContain('a <= b');
  expect(exitCode).toBe(0);
});

test('--watch judges again after a save', async () => {
  const cwd = makeAwkwardFolder({ ...SUM_CASE, '好.py': 'print(0)\n' });
  const { read, kill } = startJudgekit(['test', '好.py', '-t', '60', '--watch'], { cwd });
  onTestFinished(() => void kill());
  const until = (text: string) =>
    vi.waitFor(() => expect(read('stdout')).toContain(text), { timeout: 120_000 });

  await until('passed 0 of 1');
  writeFileSync(join(cwd, '好.py'), SUM_PY);
  await until('passed 1 case');
});

test('a report file that another program holds for a moment is still written', async () => {
  const cwd = makeFolder({
    ...SUM_CASE,
    'sum.py': SUM_PY,
    // The first rename fails as Windows' does while a scanner reads the file.
    'hold.cjs': `const fs = require('node:fs');
const rename = fs.renameSync;
let isHeld = true;
fs.renameSync = (from, to) => {
  if (!isHeld || !to.endsWith('report.xml')) return rename(from, to);
  isHeld = false;
  throw Object.assign(new Error('held'), { code: 'EPERM' });
};`,
  });
  const env = { NODE_OPTIONS: '--require ./hold.cjs' };
  const result = await judgekit(['test', 'sum.py', '-t', '60', '--junit', 'report.xml'], { cwd, env });
  expect(result).toMatchObject({ exitCode: 0 });
  expect(readFileSync(join(cwd, 'report.xml'), 'utf8')).toContain('<testsuite');
});
