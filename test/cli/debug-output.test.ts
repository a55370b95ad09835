import { expect, test } from 'vitest';
import type { CaseResult } from '../../model/result.ts';
import { createCaseLister } from '../../report/terminal/test.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';

const CHATTY = 'import sys\nfor i in range(100): print(f"step {i}\\x1b[2J", file=sys.stderr)\nprint(4)\n';
const makeCases = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      [`${index}.in`, '2\n'],
      [`${index}.out`, '4\n'],
    ]).flat(),
  );

test('a terminal shows the stderr of a few passing cases, and a pipe does not', async () => {
  const cwd = makeFolder({ 'sol.py': CHATTY, ...makeCases(1) });
  const { report } = await judgekitJson(['test', 'sol.py'], { cwd });
  const result: CaseResult = report.solutions[0].cases[0];

  expect(createCaseLister(1, 'few-cases')(result).join('\n')).toContain('step 99\\x1b[2J');
  expect((await judgekit(['test', 'sol.py'], { cwd })).stdout).not.toContain('step');
});

test('-v shows every case with its whole stderr, escaped', async () => {
  const cwd = makeFolder({ 'sol.py': CHATTY, ...makeCases(14), '3.out': '5\n' });
  const stdout = String((await judgekit(['test', 'sol.py', '-v'], { cwd })).stdout);
  expect(stdout.match(/step \d+\\x1b/g)).toHaveLength(1400);
  expect(stdout).not.toContain('\x1b[2J');
});

test('-v keeps more stderr than a plain run does', async () => {
  const source = 'import sys\nsys.stderr.write("line\\n" * 20000)\nprint(4)\n';
  const { stdout } = await judgekit(['test', 'sol.py', '--verbose'], {
    cwd: makeFolder({ 'sol.py': source, ...makeCases(1) }),
  });
  expect(String(stdout).match(/│ line/g)).toHaveLength(20000);
});

test('warnings are shown when a source is compiled, and not from the cache', async () => {
  const source = '#include <stdio.h>\n#warning mind this\nint main() { puts("4"); }\n';
  const cwd = makeFolder({ 'sol.c': source, 'other.c': `${source}\n`, ...makeCases(25) });
  const options = { cwd, env: { XDG_CACHE_HOME: makeFolder() } };

  const first = String((await judgekit(['test', 'sol.c'], options)).stdout);
  expect(first.match(/Compiler warnings for sol\.c/g)).toHaveLength(1);
  expect(first).toMatch(/sol\.c:2:\d+: warning: .*mind this/);
  expect((await judgekit(['test', 'sol.c'], options)).stdout).not.toContain('mind this');

  const { stdout, stderr } = await judgekit(['test', 'other.c', '--json'], options);
  expect(JSON.parse(String(stdout)).ok).toBe(true);
  expect(stderr).toContain('mind this');
});
