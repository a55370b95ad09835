import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const withPython = testWith('python3');

const LISTS = [[1, -1], [4, 5, 6], [7], [2, 13, 2, 9], [8, 3], [13], [5, 1, 1]];
const LISTS_DESCRIPTION = 't:1..99; t*(n:1..9; a[n]:-99..99)';
const sum = (list: number[]) => list.reduce((total, item) => total + item, 0);
const lines = (items: unknown[]) => items.map((item) => `${item}\n`).join('');
const INPUT = lines([LISTS.length, ...LISTS.flatMap((list) => [list.length, list.join(' ')])]);
const SUMS = lines(LISTS.map(sum));
const FOURTH = { number: 4, count: 7, input: '1\n4\n2 13 2 9\n', failsAlone: true };

const forEachList = (body: string, start = '') =>
  `${start}\nfor _ in range(int(input())):\n input()\n a = list(map(int, input().split()))\n ${body}\n`;
const WRONG_ON_13 = forEachList('print(sum(a) + (13 in a))');
const KEEPS_TOTAL = forEachList('total += sum(a); print(total)', 'total = 0');
const CRASHES_ON_13 = forEachList('print(sum(a) // (13 not in a))');

// An even sum is answered in two lines, and an odd one in one.
const PARITIES = lines(LISTS.map((list) => (sum(list) % 2 ? 'NO' : `YES\n${list.join(' ')}`)));
const printParity = (isOdd: string, list = '*a') =>
  forEachList(`print("NO") if ${isOdd} else (print("YES"), print(${list}))`);
const PARITY_CHECKER = `import sys
tests, output, answer = (iter(open(path).read().splitlines()) for path in sys.argv[1:4])
for _ in range(int(next(tests))):
 next(tests)
 a, word = next(tests).split(), next(answer)
 if word == "YES": next(answer)
 if next(output, "") != word or word == "YES" and sorted(next(output, "").split()) != sorted(a): sys.exit(1)
`;

describe.each(['described', 'inferred'])('with the input %s', (mode) => {
  function makeProblem(solution: string, answer: string, input = INPUT, description = LISTS_DESCRIPTION) {
    const folder = mode === 'described' ? 'samples' : 'tests';
    return makeFolder({
      'a.py': solution,
      [`${folder}/1.in`]: input,
      [`${folder}/1.out`]: answer,
      ...(mode === 'described' && { 'judgekit.yaml': `input: "${description}"\ngroups: {}\n` }),
    });
  }

  async function findSubtest(cwd: string, ...flags: string[]) {
    const { report, exitCode } = await judgekitJson(['test', 'a.py', '--diagnose', ...flags], { cwd });
    expect(exitCode).toBe(1);
    return report.solutions[0].cases[0].subtest;
  }

  withPython('names the first wrong test, also in a file with CRLF and no last newline', async () => {
    const cwd = makeProblem(WRONG_ON_13, SUMS, INPUT.trimEnd().replaceAll('\n', '\r\n'));
    expect(await findSubtest(cwd)).toEqual({ ...FOURTH, expected: '26\n', actual: '27\n' });
    expect(await findSubtest(cwd, '--no-diagnose')).toBeUndefined();
  });

  withPython('tells state that is left over, in every report', async () => {
    const cwd = makeProblem(KEEPS_TOTAL, SUMS);
    const files = { '--json-file': 'r.json', '--junit': 'r.xml', '--html': 'r.html', '--csv': 'r.csv' };
    const { stdout } = await judgekit(['test', 'a.py', '--diagnose', ...Object.entries(files).flat()], {
      cwd,
    });
    const [json = '', ...others] = Object.values(files).map((name) => readFileSync(join(cwd, name), 'utf8'));

    expect(JSON.parse(json).solutions[0].cases[0]).toMatchObject({
      verdict: 'WA',
      subtest: { number: 3, input: '1\n1\n7\n', expected: '7\n', actual: '22\n', failsAlone: false },
    });
    for (const text of [stdout, ...others])
      expect(text).toContain('Test 3 of 7 fails, but passes alone: state is left over from an earlier test.');
  });

  withPython('passes over differences within the tolerance', async () => {
    const cwd = makeProblem(forEachList('print(sum(a) + (13 in a) + 1e-9)'), SUMS);
    expect(await findSubtest(cwd, '--tolerance', '1e-6')).toMatchObject(FOURTH);
  });

  withPython('sees past the numbers of labels', async () => {
    const solution = forEachList('print(f"Case #{_ + 1}:", sum(a) + (13 in a))');
    const answer = lines(LISTS.map((list, index) => `Case #${index + 1}: ${sum(list)}`));
    expect(await findSubtest(makeProblem(solution, answer))).toEqual({
      ...FOURTH,
      expected: 'Case #1: 26\n',
      actual: 'Case #1: 27\n',
    });
  });

  withPython('blames the test that prints a line too many, and not the next', async () => {
    const cwd = makeProblem(forEachList('for _ in range(1 + (9 in a)): print(1)'), '1\n'.repeat(7));
    expect(await findSubtest(cwd)).toEqual({ ...FOURTH, expected: '1\n', actual: '1\n1\n' });
  });

  withPython('cuts answers that differ in their number of lines', async () => {
    const cwd = makeProblem(printParity('sum(a) % 2 or 9 in a'), PARITIES);
    expect(await findSubtest(cwd)).toEqual({ ...FOURTH, expected: 'YES\n2 13 2 9\n', actual: 'NO\n' });
  });

  withPython('does not blame the next test for a missing last line', async () => {
    const body = 'print("NO" if sum(a) % 2 else "YES"); sum(a) % 2 or 9 in a or print(*a)';
    expect(await findSubtest(makeProblem(forEachList(body), PARITIES))).toBeUndefined();
  });

  withPython('lets the checker pass other right outputs', async () => {
    const cwd = makeProblem(printParity('sum(a) % 2 or 9 in a', '*a[::-1]'), PARITIES);
    writeFileSync(join(cwd, 'check.py'), PARITY_CHECKER);
    expect(await findSubtest(cwd, '--checker', 'check.py')).toMatchObject({
      ...FOURTH,
      expected: 'YES\n2 13 2 9\n',
    });
  });

  withPython('finds a crash by bisection, in test and in run', async () => {
    const cwd = makeProblem(CRASHES_ON_13, SUMS);
    expect(await findSubtest(cwd)).toEqual({ ...FOURTH, expected: '26\n', actual: '' });

    const { stderr } = await judgekit(['run', 'a.py', '--diagnose'], { cwd, input: INPUT });
    expect(stderr).toContain('Test 4 of 7 fails, also when it is run alone.');
  });

  withPython('tells a crash that needs the earlier tests', async () => {
    const cwd = makeProblem(forEachList('for x in a: free.pop()\n print(sum(a))', 'free = [0] * 9'), SUMS);
    expect(await findSubtest(cwd)).toMatchObject({ ...FOURTH, failsAlone: false });
  });

  const forItems = (body: string) => `a = [int(input()) for _ in range(int(input()))]\n${body}\n`;
  withPython.each([
    ['a sort', forItems('for x in sorted(a, key=str): print(x)'), [2, 3, 7, 9, 10, 11]],
    [
      'a running maximum',
      forItems('for i in range(len(a)): print(max(a[:min(i + 1, 4)]))'),
      [10, 10, 10, 10, 11, 11],
    ],
    [
      'a running total that crashes',
      forItems('for i in range(len(a)): print(sum(a[:i + 1]) // (a[i] != 2))'),
      [10, 12, 19, 22, 33, 42],
    ],
    ['a crash in one total', forItems('print(sum(x // (x != 7) for x in a))'), [42]],
  ])('says nothing of the items of %s', async (_, solution, answer) => {
    const cwd = makeProblem(solution, lines(answer), lines([6, 10, 2, 7, 3, 11, 9]), 'n:1..9; n*(x:1..99)');
    expect(await findSubtest(cwd)).toBeUndefined();
  });

  withPython('says nothing where equal lines have different answers', async () => {
    const solution = forItems('for x in a: print("new")');
    const cwd = makeProblem(solution, 'new\nnew\nseen\n', '3\n5\n8\n5\n', 'n:1..9; n*(x:1..99)');
    expect(await findSubtest(cwd)).toBeUndefined();
  });
});

withPython('a counterexample that needs two tests says why', async () => {
  const cwd = makeFolder({ 'a.py': KEEPS_TOTAL, 'right.py': forEachList('print(sum(a))') });
  const args = ['stress', 'a.py', '--reference', 'right.py', '--input', LISTS_DESCRIPTION, '--seed', '1'];
  const { report } = await judgekitJson([...args, '--diagnose'], { cwd });
  expect(report.counterexample.subtest).toMatchObject({ number: 2, count: 2, failsAlone: false });
});
