import { expect, test } from 'vitest';
import { readNativeProblem } from '../../problem/formats/judgekit/read.ts';
import { makeFolder } from '../support/folder.ts';

const read = (yaml: string, files = {}) =>
  readNativeProblem(makeFolder({ 'judgekit.yaml': yaml, 'gen.sh': '', ...files }));

test.each([
  ['input:\n  n:1..9\n  a[n]:1..9\n', /line 1: input has several lines.*input: \|/s],
  ['name: A\r\ninput: >\r\n  n:1..9\r\n  a[n]:1..9\r\n', /line 2: input has several lines/],
  ['generator: gen.sh\ngroups: { a: { args: "{sed} 5" } }', /groups.a.args has \{sed\}/],
  ['solution: a.py', /Did you mean "reference"/],
  ['groups: { a: { points: 3 } }', /Did you mean "score"/],
])('%j is refused with its fix', async (yaml, message) => {
  await expect(read(yaml)).rejects.toThrow(message);
});

test.each(['input: >\n  n:1..9;\n  a[n]:1..9\n', 'input:\n  n:1..9; a[n]:1..9\nname: A'])(
  '%j loses no line',
  async (yaml) => {
    expect((await read(yaml)).description?.trim()).toBe('n:1..9; a[n]:1..9');
  },
);

test('limits in the units of other judges, and a solution outside any verdict, are noticed', async () => {
  const yaml = 'reference: solutions/main.sh\nlimits: { time: 2000, memory: 262144 }';
  const problem = await read(yaml, { 'solutions/main.sh': '', 'solutions/other.sh': '' });
  expect(problem.unsortedSolutions).toMatchObject([{ name: 'other.sh' }]);
  expect(problem.notices).toEqual([
    expect.stringMatching(/2000 seconds.*2000ms/),
    expect.stringMatching(/262144 MB/),
  ]);
});
