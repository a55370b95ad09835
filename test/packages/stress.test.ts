import { expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const program = (body: string) =>
  `#include <stdio.h>\nint main(int argc, char **argv) { int n, a, b; ${body} }\n`;
const READ_INPUT = 'fscanf(fopen(argv[1], "r"), "%d", &n);';
const PROTOCOLS = [
  ['testlib', 'fopen(argv[2], "r")', '0 : 1'],
  ['kattis', 'stdin', '42 : 43'],
];

// Any two numbers that add up to n will do.
const SPLITTERS = {
  'reference.c': program('scanf("%d", &n); printf("0 %d\\n", n);'),
  'right.c': program('scanf("%d", &n); printf("%d 0\\n", n);'),
  'wrong.c': program('scanf("%d", &n); printf("1 %d\\n", n < 37 ? n - 1 : n);'),
};

async function stress(cwd: string, solution: string, ...flags: string[]) {
  const args = ['stress', solution, '--input', 'n:1..1000', '--seed', '1', '--runs', '40', ...flags];
  return (await judgekitJson(args, { cwd })).report;
}

testWith('gcc').each(PROTOCOLS)(
  'stress lets a %s checker decide, and shrinks by it',
  async (protocol, output, codes) => {
    const checker = program(
      `${READ_INPUT} return fscanf(${output}, "%d %d", &a, &b) == 2 && a + b == n ? ${codes};`,
    );
    const cwd = makeFolder({ ...SPLITTERS, 'checker.c': checker });
    const flags = ['--reference', 'reference.c', '--checker', 'checker.c', '--protocol', protocol];
    expect(await stress(cwd, 'right.c', ...flags)).toMatchObject({ ok: true, runs: 40 });
    expect((await stress(cwd, 'wrong.c', ...flags)).counterexample).toMatchObject({
      verdict: 'WA',
      input: '37\n',
    });
  },
);

testWith('gcc').each(PROTOCOLS)(
  'stress needs no reference beside a %s interactor, and gives the transcript',
  async (protocol, _, codes) => {
    const interactor = program(
      `${READ_INPUT} printf("%d\\n", n); fflush(stdout); return scanf("%d %d", &a, &b) == 2 && a + b == n ? ${codes};`,
    );
    const cwd = makeFolder({ ...SPLITTERS, 'interactor.c': interactor });
    const flags = ['--interactor', 'interactor.c', '--protocol', protocol];
    expect(await stress(cwd, 'right.c', ...flags)).toMatchObject({ ok: true, runs: 40 });
    const { counterexample } = await stress(cwd, 'wrong.c', ...flags);
    expect(counterexample).toMatchObject({
      verdict: 'WA',
      input: '37\n',
      transcript: expect.stringContaining('> 37\n< 1 37'),
    });
  },
);

testWith('gcc')("stress takes a package's checker and reference, and does not write to it", async () => {
  const files = {
    'p/problem.yaml': 'problem_format_version: 2025-09\nlimits: {time_limit: 1}\n',
    'p/data/secret/1.in': '1\n',
    'p/data/secret/1.ans': '0 1\n',
    'p/submissions/accepted/a.c': SPLITTERS['reference.c'],
    'p/output_validator/check.c': program(
      `${READ_INPUT} return scanf("%d %d", &a, &b) == 2 && a + b == n ? 42 : 43;`,
    ),
  };
  const report = await stress(makeFolder({ ...SPLITTERS, ...files }), 'wrong.c', '-p', 'p');
  expect(report.counterexample).toMatchObject({ input: '37\n', savedPath: null });
});
