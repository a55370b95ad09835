import { expect, test } from 'vitest';
import { explainsTimeout, weighFault } from '../../diagnosis/native/timeout-cause.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

async function judge(name: string, source: string, args: string[]) {
  const cwd = makeFolder({ [name]: source, '1.in': '2000000000\n', '1.out': 'ok\n' });
  const { report } = await judgekitJson(['test', name, ...args], { cwd });
  return report.solutions[0].cases[0];
}

testWith('gcc')('a TLE is put down to the slow line, and not to an overflow elsewhere', async () => {
  const source = `#include <stdio.h>
int main(void) {
  int n;
  scanf("%d", &n);
  volatile int twice = n + n;
\n\n\n
  for (volatile unsigned long long i = 0; i < 99ull * n; i++) {}
}`;
  expect(await judge('a.c', source, ['--diagnose', '-t', '200ms'])).toMatchObject({
    verdict: 'TLE',
    diagnosis: { kind: 'slow', line: 10, message: expect.stringContaining('a.c:5 (signed overflow)') },
  });
});

test('a fault beside the slow line, or with none known, is a possible cause of a TLE', () => {
  const fault = { kind: 'overflow', title: 'signed overflow', message: 'x', file: 'a.c', line: 4 } as const;
  const slow = { ...fault, kind: 'slow', line: 5 } as const;

  expect(weighFault(fault, slow)).toEqual({
    ...fault,
    isPossible: true,
    message: 'x; the time goes to line 5',
  });
  expect(weighFault(fault, null)).toEqual({ ...fault, isPossible: true });
  expect(weighFault({ ...fault, kind: 'recursion' }, slow)).toBe(slow);
  expect([fault, { ...fault, kind: 'missing-return' } as const].map(explainsTimeout)).toEqual([false, true]);
});

testWith('g++')('--debug accepts a comparator whose calls a grader counts', async () => {
  const source = `#include <algorithm>
#include <cstdio>
int main() {
  int a[] = {3, 1, 2}, asked = 0;
  std::sort(a, a + 3, [&](int x, int y) { return ++asked, x < y; });
  puts(asked > 5 ? "too many" : "ok");
}`;
  expect((await judge('a.cpp', source, ['--debug'])).verdict).toBe('AC');
});
