import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from './support/wine.ts';

const CASES = { 'test/1.in': '1 2\n', 'test/1.out': '3\n', 'test/2.in': '2 2\n', 'test/2.out': '5\n' };
const SUMS = {
  'sum.cpp': '#include <cstdio>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n',
  'sum.py': 'print(sum(map(int, input().split())))\n',
};

test.each(Object.keys(SUMS))('test judges %s', async (name) => {
  const cwd = makeFolder({ ...CASES, ...SUMS });
  const { report, exitCode } = await judgekitJson(['test', name, '-t', '30'], { cwd });
  expect(report.solutions[0].cases.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
  expect(exitCode).toBe(1);
});
