import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { globSync } from 'glob';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const CASES = {
  'samples/1.in': '1\n',
  'samples/1.out': '[0.5]\n',
  'tests/big/3.in': '3\n',
  'tests/big/3.out': '[1.5]\n',
};
const HALVES = {
  'judgekit.yaml':
    'name: Halves\ncompare: {tolerance: 1e-3}\nlimits: {time: 1500ms, memory: 256MB}\nvalidator: check.ts\n',
  'check.ts': 'export default (text: string) => (/^\\d\\n$/.test(text) ? undefined : "not a digit");\n',
  'statement.md': '# Half of it\n\nHalve a digit.\n\n## Sample\n\n```input\n5\n```\n```output\n[2.5]\n```\n',
  ...CASES,
  'solutions/accepted/near.py': 'from _half import half\nprint([half() + 0.0009])\n',
  'solutions/accepted/_half.py': 'def half(): return int(input()) / 2\n',
  'solutions/accepted/typed.ts':
    'console.log(JSON.stringify([Number(require("node:fs").readFileSync(0)) / 2] as number[]));\n',
  'solutions/wrong_answer/far.py': 'print([int(input()) / 2 + 0.01])\n',
};

async function exportTo(format: string, files: Record<string, string>, name = 'out') {
  const out = join(makeFolder(), name);
  const { report } = await judgekitJson([
    'export',
    '-p',
    makeFolder(files),
    '--format',
    format,
    '--out',
    out,
  ]);
  return { out, ...report };
}

async function outcomes(problem: string, solutions: string[]) {
  const cwd = makeFolder(Object.fromEntries(solutions.map((text, index) => [`s${index}.py`, text])));
  const { report } = await judgekitJson(['test', ...readdirSync(cwd), '-p', problem], { cwd });
  expect(report.error).toBeUndefined();
  return report.solutions.map(({ verdict, score }) => (score === null ? verdict : `${verdict} ${score}`));
}

const NEAR_AND_FAR = ['print([int(input()) / 2 + 0.0009])', 'print([int(input()) / 2 + 0.01])'];

testWith('python3')(
  'a Kattis export carries the comparison, the validator and solutions with their siblings',
  async () => {
    const { out } = await exportTo('kattis', HALVES);
    const solutions = globSync('submissions/*/*', { cwd: out, posix: true }).sort();
    expect(solutions).toEqual([
      'submissions/accepted/near',
      'submissions/javascript_accepted/typed.js',
      'submissions/wrong_answer/far.py',
    ]);
    const { report } = await judgekitJson(['test', ...solutions], { cwd: out });
    expect(report).toMatchObject({
      problem: 'Half of it',
      limits: { cpuMs: 1500 },
      solutions: [{ verdict: 'AC' }, { verdict: 'AC' }, { verdict: 'WA' }],
    });
    const validate = async (input: string) =>
      (await execa(join(out, 'input_validators/validator1/run'), { input, reject: false })).exitCode;
    expect([await validate('7\n'), await validate('77\n')]).toEqual([42, 43]);
    expect(readFileSync(join(out, 'statement/problem.en.md'), 'utf8')).toBe('Halve a digit.\n');
  },
);

test('a comparison that the default Kattis validator can say needs no program, and a description is a validator', async () => {
  const { out } = await exportTo('kattis', {
    'judgekit.yaml': 'compare: {mode: tokens}\ninput: n:1..9\ngroups: {big: {}}\n',
    ...CASES,
  });
  expect((await openProblem(out, makeFolder())).judging).toMatchObject({
    comparison: { args: ['case_sensitive'] },
    checkers: [],
  });
  const validate = async (input: string) =>
    (await execa(join(out, 'input_validators/validator1/run'), { input, reject: false })).exitCode;
  expect([await validate('9\n'), await validate('10\n')]).toEqual([42, 43]);
});

testWith('python3')('a Hydro export, as a zip, gives the same verdicts', async () => {
  const { out } = await exportTo('hydro', HALVES, 'halves.zip');
  expect(await outcomes(out, NEAR_AND_FAR)).toEqual(['AC 100', 'WA 0']);
});

test("an oj export has a checker that takes oj's arguments", async () => {
  const { out } = await exportTo('oj', HALVES);
  const [answer = ''] = globSync('test/*.out', { cwd: out }).sort();
  const check = async (output: string) => {
    writeFileSync(join(out, 'output'), output);
    return (await execa('node', ['checker.cjs', 'unused', 'output', answer], { cwd: out, reject: false }))
      .exitCode;
  };
  expect([await check('[2.5009]'), await check('[2.51]')]).toEqual([0, 1]);
  expect(readFileSync(join(out, 'oj-test.sh'), 'utf8')).toContain('--tle 1.5');
});

testWith('python3').each([
  ['comparison', HALVES, NEAR_AND_FAR],
  [
    'checker',
    {
      ...CASES,
      'judgekit.yaml': 'checker: check.py\nlimits: {time: 1500ms, memory: 256MB}\n',
      'check.py': 'import sys\nsys.exit(open(sys.argv[2]).read() != "yes\\n")\n',
    },
    ['print("yes")', 'print([int(input()) / 2])'],
  ],
])('an oj export is judged with its own %s and limits', async (_, files, solutions) => {
  const { out } = await exportTo('oj', files);
  expect(await outcomes(out, solutions)).toEqual(['AC', 'WA']);
  expect((await openProblem(out, makeFolder())).limits).toEqual({ cpuMs: 1500, memoryBytes: 256 << 20 });
});

testWith('python3')('a Hydro export is verified with the accepted solutions that are one file', async () => {
  const { out } = await exportTo('hydro', {
    ...HALVES,
    'solutions/accepted/a.b.py': 'print([int(input()) / 2])',
  });
  const { report } = await judgekitJson(['verify', '-p', out]);
  expect(report.ok).toBe(true);
  expect(report.solutions.map(({ name }) => name)).toEqual(['std/1-a-b.py', 'std/2-typed.js']);
});

testWith('python3').each(['kattis', 'kattis-2025-09', 'hydro'])(
  'a testlib checker and scores with a dependency hold in an export for %s',
  async (format) => {
    const files = {
      'judgekit.yaml':
        'checker: check.py\ngroups: {small: {score: 30}, big: {score: 70, dependsOn: [small]}}\n',
      'check.py':
        'import sys\nsys.exit(0 if int(open(sys.argv[2]).read()) > int(open(sys.argv[1]).read()) else 1)\n',
      ...Object.fromEntries(
        ['in', 'out'].flatMap((end) => [
          [`tests/small/1.${end}`, '1\n'],
          [`tests/big/9.${end}`, '9\n'],
        ]),
      ),
    };
    const { out } = await exportTo(format, files);
    expect(await outcomes(out, ['print(10)', 'print(5)', 'print(2 * int(input()) - 1)'])).toEqual([
      'AC 100',
      'WA 30',
      'WA 0',
    ]);
  },
);

testWith('gcc', 'python3')('a testlib interactor is built and adapted for Kattis', async () => {
  const { out } = await exportTo('kattis', {
    'judgekit.yaml': 'interactor: ask.c\n',
    'ask.c':
      '#include <stdio.h>\n#include "goal.c"\nint main(void) { int n; puts("2"); fflush(stdout); return scanf("%d", &n) != 1 || n != goal; }\n',
    'goal.c': 'int goal = 4;\n',
    'tests/1.in': '',
  });
  expect(await outcomes(out, ['print(2 * int(input()))', 'print(5)'])).toEqual(['AC', 'WA']);
});

test('an export never overwrites, and one that the target cannot hold leaves nothing', async () => {
  const cwd = makeFolder({ ...CASES, 'judgekit.yaml': 'files: {input: a.txt}\n', 'taken/mine.txt': 'mine' });
  const refused = await judgekit(['export', '--format', 'oj', '--out', 'taken'], { cwd });
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('never overwrites')]);
  const impossible = await judgekit(['export', '--format', 'kattis', '--out', 'new'], { cwd });
  expect([impossible.exitCode, impossible.stderr]).toEqual([
    2,
    expect.stringContaining('cannot hold named input'),
  ]);
  expect([existsSync(join(cwd, 'new')), readdirSync(join(cwd, 'taken'))]).toEqual([false, ['mine.txt']]);
});

const GIVES_POINTS = {
  'check.py':
    'import sys\nx = int(open(sys.argv[2]).read())\nprint("points %d" % x if x else "partially correct (0)", file=sys.stderr)\nsys.exit(7 if x else 0)\n',
  'tests/all/1.in': '1\n',
  'tests/all/1.out': '100\n',
};

testWith('python3').each(['kattis', 'hydro', 'oj'])(
  "an export for %s is refused if it would lose a checker's partial scores",
  async (format) => {
    const { out, error } = await exportTo(format, {
      'judgekit.yaml': 'checker: check.py\ngroups: {all: {score: 100}}\n',
      ...GIVES_POINTS,
    });
    expect(JSON.stringify(error)).toContain('the partial scores that check.py gives');
    expect(existsSync(out)).toBe(false);
  },
);

testWith('python3')('in an exported problem with no scores, only full points pass', async () => {
  const { out } = await exportTo('kattis', { 'judgekit.yaml': 'checker: check.py\n', ...GIVES_POINTS });
  expect(await outcomes(out, ['print(100)', 'print(40)', 'print(0)'])).toEqual(['AC', 'WA', 'WA']);
});

testWith('python3')("an answer's last line of blanks is not demanded in an export for Hydro", async () => {
  const { out } = await exportTo('hydro', { 'tests/1.in': '1\n', 'tests/1.out': '1\n \n' });
  expect(await outcomes(out, ['print(1)', 'print(2)'])).toEqual(['AC 100', 'WA 0']);
});

test.each([
  [
    'kattis',
    {
      'config.yaml': 'checker_type: testlib\nchecker: c.js\nmulti_pass: 2\n',
      'c.js': '',
      '1.in': '',
      '1.out': '',
    },
    'multi_pass',
  ],
  [
    'kattis',
    {
      'config.yaml': 'checker_type: testlib\nchecker: c.js\njudge_extra_files: [t.txt]\n',
      'c.js': '',
      't.txt': '',
      '1.in': '',
      '1.out': '',
    },
    'opens t.txt',
  ],
  [
    'hydro',
    {
      'problem.yaml': 'problem_format_version: 2025-09\ntype: multi-pass\nlimits: {time_limit: 1}\n',
      'output_validator/v.js': '',
      'data/secret/1.in': '',
      'data/secret/1.ans': '',
    },
    'several passes',
  ],
])(
  "an export for %s is refused where the checker's files would be lost (%#)",
  async (format, files, words) => {
    expect(JSON.stringify((await exportTo(format, files)).error)).toContain(words);
  },
);

const ECHO = { 'tests/1.in': '1\n', 'tests/1.out': 'a b\nc\n' };
const SPACINGS = ['print("a b  \\r\\nc\\n \\n")', 'print("a  b c")', 'print("A b\\nc")', 'print("a b\\nc")'];

testWith('python3').each([
  ['kattis', 'lines', ['AC', 'AC', 'WA', 'AC'], true],
  ['kattis-2025-09', 'lines', ['AC', 'AC', 'WA', 'AC'], true],
  ['oj', 'lines', ['AC', 'AC', 'WA', 'AC'], true],
  ['oj', 'exact', ['WA', 'WA', 'WA', 'AC'], false],
  ['hydro', 'exact', ['WA 0', 'WA 0', 'WA 0', 'AC 100'], true],
])('an export for %s of the mode %s needs no Node', async (format, mode, verdicts, isLenient) => {
  const { out, notices } = await exportTo(format, { ...ECHO, 'judgekit.yaml': `compare: {mode: ${mode}}\n` });
  expect(globSync('**/*.{js,cjs}', { cwd: out })).toEqual([]);
  expect(notices.some((notice) => notice.includes('whitespace'))).toBe(isLenient);
  expect(await outcomes(out, SPACINGS)).toEqual(verdicts);
});

const SUBTASKS = {
  'judgekit.yaml': `input: n:1..99
reference: solutions/accepted/echo.py
groups:
  small: {score: 30, count: 2, input: {n: 1..9}}
  big: {score: 70, count: 2, dependsOn: [small]}
solutions:
  partial/digit.py: {score: 30, groups: {small: AC, big: WA}}
`,
  ...{ 'tests/small/1.in': '1\n', 'tests/small/1.out': '1\n' },
  ...{ 'tests/big/1.in': '42\n', 'tests/big/1.out': '42\n' },
  ...{ 'invalid/zero.in': '0\n', 'invalid/small/ten.in': '10\n' },
  'solutions/accepted/echo.py': 'open("notes", "w").close()\nprint(input())\n',
  'solutions/partial/digit.py': 'print(input()[0])\n',
};

testWith('python3')('a 2025-09 export holds subtasks, stated scores and invalid inputs', async () => {
  const { out, error } = await exportTo('kattis-2025-09', SUBTASKS);
  expect(error).toBeUndefined();
  const read = (path: string) => parse(readFileSync(join(out, path), 'utf8'));
  expect(read('problem.yaml')).toMatchObject({ problem_format_version: '2025-09', type: 'scoring' });
  expect(globSync('input_validators/*/*/', { cwd: out })).toEqual([]);
  expect(globSync('**/testdata.yaml', { cwd: out })).toEqual([]);
  expect(read('data/secret/2-big/test_group.yaml')).toMatchObject({
    max_score: 70,
    require_pass: ['secret/1-small'],
    input_validator_args: ['big'],
  });
  expect(read('submissions/submissions.yaml')).toEqual({
    'rejected/digit.py': {
      score: 30,
      'secret/1-small': { permitted: ['AC'] },
      'secret/2-big': { required: ['WA'] },
    },
  });
  expect(globSync('data/invalid_input/*.in', { cwd: out })).toHaveLength(2);
  expect(globSync('data/invalid_input/*ten*.yaml', { cwd: out }).map(read)).toEqual([
    { input_validator_args: ['small'] },
  ]);

  expect((await judgekitJson(['verify', '-p', out])).report).toMatchObject({
    ok: true,
    solutions: [
      { verdict: 'AC', score: 100 },
      { verdict: 'WA', score: 30 },
    ],
  });
});

test.each([
  ['small: {score: 0.5}, big: {score: 99.5}', 'not a whole number'],
  ['small: {score: 30, aggregation: sum}, big: {score: 70, dependsOn: [small]}', 'a dependency on small'],
])('2025-09 cannot hold the groups {%s}', async (groups, words) => {
  const { error } = await exportTo('kattis-2025-09', {
    ...SUBTASKS,
    'judgekit.yaml': `groups: {${groups}}\n`,
  });
  expect(JSON.stringify(error)).toContain(words);
});

test('a 2025-09 export has its statement in LaTeX, with formulas kept and other text escaped', async () => {
  const { out } = await exportTo('kattis-2025-09', {
    ...ECHO,
    'judgekit.yaml': 'name: Echo\n',
    'statement.md':
      '# Echo\n\nAdd $a_i * b_i * c$, **50%** & `x_1`.<!-- note -->\n\n## Input\n\n- [1] < \\$2\n',
  });
  expect(readFileSync(join(out, 'statement/problem.en.tex'), 'utf8')).toBe(String.raw`\problemname{}

Add $a_i * b_i * c$, \textbf{50\%} \& \texttt{x\_1}.

\section*{Input}

\begin{itemize}
\item{} [1] \textless{} \$2
\end{itemize}
`);
});

test("a validator's own build and run scripts still start in a 2025-09 export", async () => {
  const { out } = await exportTo('kattis-2025-09', {
    'problem.yaml': 'problem_format_version: 2025-09\nlimits: {time_limit: 5}\n',
    'output_validator/build': '#!/bin/sh\n',
    'output_validator/run': '#!/bin/sh\ngrep -q yes && exit 42\nexit 43\n',
    'data/secret/1.in': '',
    'data/secret/1.ans': '',
  });
  const cwd = makeFolder({ 'a.js': 'console.log("yes")', 'b.js': 'console.log("no")' });
  const { report } = await judgekitJson(['test', 'a.js', 'b.js', '-p', out], { cwd });
  expect(report.solutions).toMatchObject([{ verdict: 'AC' }, { verdict: 'WA' }]);
});

const RUBY_VALIDATED = {
  'problem.yaml': 'name: Echo\n',
  '.timelimit': '2',
  'data/secret/1.in': '1\n',
  'data/secret/1.ans': '1\n',
  'data/invalid_input/long.in': '11\n',
  'input_validators/digit.rb': 'exit(STDIN.read.size == 2 ? 42 : 43)\n',
};

testWith('ruby')('a Kattis validator that our scripts cannot start is exported as it is', async () => {
  const { out, error } = await exportTo('kattis-2025-09', RUBY_VALIDATED);
  expect(error).toBeUndefined();
  expect(readdirSync(join(out, 'input_validators/validator1'))).toEqual(['digit.rb']);
  expect(globSync('data/invalid_input/*.in', { cwd: out })).toHaveLength(1);
});

testWith('ruby')('with arguments, such a validator is left out, and so are its invalid inputs', async () => {
  const { out, notices } = await exportTo('kattis-2025-09', {
    ...RUBY_VALIDATED,
    'data/testdata.yaml': 'input_validator_flags: 9\n',
  });
  expect(notices).toContainEqual(expect.stringMatching(/^Left out.*digit\.rb/));
  expect(globSync('{input_validators,data/invalid_input}/*', { cwd: out })).toEqual([]);
});

testWith('python3', 'g++')('an exported folder starts from the same file, in the same language', async () => {
  const sources = {
    'python/lib.py': 'def twice(n): return 2 * n\n',
    'python/sol.py': "from lib import twice\nif __name__ == '__main__':\n    print(twice(int(input())))\n",
    'native/src/main.cpp': '#include <cstdio>\nint main() { puts("4"); }\n',
    'native/tools/x.py': 'print(0)\n',
    'native/tools/y.py': 'print(0)\n',
    'typed/a.ts': 'export const FOUR: number = 4;\n',
    'typed/main.ts': "import { FOUR } from './a.ts';\nconsole.log(FOUR);\n",
  };
  const { out, error } = await exportTo('kattis', {
    'statement.md': '# Twice\n',
    'judgekit.yaml': 'name: Twice\n',
    'tests/1.in': '2\n',
    'tests/1.out': '4\n',
    ...Object.fromEntries(
      Object.entries(sources).map(([name, text]) => [`solutions/accepted/${name}`, text]),
    ),
  });
  expect(error).toBeUndefined();
  const { report } = await judgekitJson(['test', ...globSync('submissions/*/*', { cwd: out }), '-p', '.'], {
    cwd: out,
  });
  expect(report.solutions.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'AC']);
});
