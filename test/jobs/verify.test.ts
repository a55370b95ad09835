import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { suggestTimeLimitMs } from '../../jobs/verify/time-margin.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { builtInFolder } from '../../problem/built-in.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { ADD, GENERATOR, statement, sumProblem } from '../support/sum-problem.ts';
import { testWith } from '../support/toolchains.ts';

const SOUND =
  'input: a:0..9 b:0..9\ngroups:\n  low: { count: 1, input: { a: 0..0, b: 0..0 } }\n  high: { count: 1, input: { a: 9..9, b: 9..9 } }';
const GENERATED = 'generator: gen.sh\nvalidator: any.sh\ngroups: { a: { count: 3 } }';
const ACCEPTED = { 'solutions/accepted/add.sh': ADD };
const failingAt = (condition: string, deed: string) =>
  `read a b\nif [ ${condition} ]; then ${deed}; fi\necho $((a + b))\n`;

async function verify(cwd: string, ...args: string[]) {
  const { report, exitCode } = await judgekitJson(['verify', ...(args.length > 0 ? args : ['--runs', '0'])], {
    cwd,
  });
  expect(report.error).toBeUndefined();
  expect(exitCode).toBe(report.findings.some(({ severity }) => severity === 'error') ? 1 : 0);
  const summary = report.findings.map(({ check, message }) => `${check}: ${message}`);
  return { ...report, summary };
}

test('a sound problem has no findings', async () => {
  const report = await verify(
    sumProblem(SOUND, { ...ACCEPTED, 'statement.md': statement('1 2', '3') }),
    '--runs',
    '20',
  );
  expect(report).toMatchObject({
    ok: true,
    findings: [],
    solutions: [{ verdict: 'AC', asExpected: true }],
    suggestedTimeLimitMs: 1000,
  });
});

test.each([
  [
    'a translation with a wrong sample',
    SOUND,
    { 'statement.md': statement('1 2', '3'), 'statement.zh.md': statement('1 2', '4') },
    [/^sample-mismatch: .*sample\/2/, /^duplicate-case/],
  ],
  [
    'a wrong file in samples/',
    SOUND,
    { 'samples/a.in': '1 2\n', 'samples/a.out': '4\n' },
    [/^sample-mismatch: .*expected 3, got 4/s],
  ],
  [
    'a case past a bound',
    SOUND,
    { 'tests/a.in': '1 10\n' },
    [/^invalid-input: Case tests\/a .*line 1: b = 10/],
  ],
  ['a case with stray whitespace', SOUND, { 'tests/a.in': '1  2\n' }, [/^invalid-input: /]],
  [
    'a case that the validator turns away',
    `${SOUND}\nvalidator: val.sh`,
    { 'val.sh': 'read a b\n[ $a != 9 ] && exit 42\necho nine >&2; exit 43' },
    [/^invalid-input: Case high\/1.*nine/],
  ],
  [
    'a generator seeded from the clock',
    GENERATED,
    { 'gen.sh': 'echo $1 $(date +%s)' },
    [/^unstable-generator: The generator/],
  ],
  [
    'a generator that ignores its seed',
    GENERATED,
    { 'gen.sh': 'echo 1 2' },
    [/^duplicate-case: .*a\/2 repeats a\/1/, /^duplicate-case: .*ignores its seed/],
  ],
  [
    'a reference that varies',
    SOUND,
    { 'ref.ts': 'export default () => String(Math.random());' },
    [/^unstable-generator: The reference/],
  ],
  [
    'a bound that no case reaches',
    SOUND.replace('b: 9..9', 'b: 8..8'),
    {},
    [/^bound-not-reached: No case has b = 9\./],
  ],
  [
    'a tolerance that lets anything pass',
    `${SOUND}\ncompare: { tolerance: { absolute: 1000 } }`,
    { 'ref.ts': 'export default (input) => input[0] + ".5";' },
    [/^lenient-checker: The comparison accepts an altered/],
  ],
  [
    'a checker that accepts all',
    `${SOUND}\nchecker: check.sh`,
    { 'check.sh': 'exit 0', 'ref.ts': 'export default (input) => input;' },
    [/^lenient-checker: .*empty/, /truncated/, /padded/, /first token/, /last token/],
  ],
  [
    'a checker that reads only one line',
    `${SOUND}\nchecker: check.sh`,
    { 'check.sh': '[ "$(head -n 1 "$2")" = "$(cat "$3")" ]' },
    [/^lenient-checker: .*padded/],
  ],
  [
    'a checker that breaks on an empty output',
    `${SOUND}\nchecker: check.sh`,
    { 'check.sh': '[ -s "$2" ] || exit 3\ncmp -s "$2" "$3"' },
    [/^broken-program: .*an empty output/],
  ],
  [
    'a checker that breaks on a right sample',
    `${SOUND}\nchecker: check.sh`,
    { 'check.sh': 'exit 3', 'statement.md': statement('1 2', '3') },
    [/^broken-program: The output given for sample\/1/, /^broken-program: .*the answer itself/],
  ],
  [
    'a checker that breaks for every solution, and says how it is called',
    `${SOUND}\nchecker: check.sh`,
    { 'check.sh': 'exit 3', 'solutions/accepted/a.sh': ADD, 'solutions/accepted/b.sh': ADD },
    [
      /^broken-program: .*the answer itself.*protocol: kattis/s,
      /^broken-program: accepted\/a.sh could not be judged/,
    ],
  ],
  [
    'an interactor that accepts silence',
    `${SOUND}\ninteractor: talk.sh`,
    { 'talk.sh': 'exit 0' },
    [/^lenient-checker: The interactor/, /^nothing-checked: No solution/],
  ],
  [
    'an accepted solution that fails',
    SOUND,
    { 'solutions/accepted/a.sh': 'echo 0' },
    [/^solution-verdict: accepted\/a.sh gets WA on high\/1.*add a checker.*judgekit test/s],
  ],
  [
    'a wrong solution that fails in another way',
    SOUND,
    { 'solutions/wrong_answer/a.sh': 'exit 1' },
    [/^solution-verdict: .*gets RE on low\/1/],
  ],
  [
    'a solution that names no known group',
    SOUND,
    { 'solutions/accepted/a.sh': `# judgekit-groups: hihg\n${ADD}` },
    [/Did you mean "high"/],
  ],
])('finds %s', async (_, yaml, files, expected) => {
  expect((await verify(sumProblem(yaml, { 'any.sh': 'exit 0', ...files }))).summary).toEqual(
    expected.map((pattern) => expect.stringMatching(pattern)),
  );
});

test('files that the problem file leaves unused are pointed out', async () => {
  const cwd = sumProblem(`${SOUND}\nguarantees: val.sh`, {
    'val.sh': 'exit 0',
    'checker.py': '',
    'check.txt': '',
    'submissions/accepted/a.sh': ADD,
    'data/secret/1.in': '1 2\n',
    ...ACCEPTED,
  });
  expect((await verify(cwd)).notices).toEqual([
    'judgekit.yaml does not name checker.py. To use it, add "checker: checker.py".',
    expect.stringContaining('Not read beside a judgekit.yaml: data, submissions.'),
  ]);
});

test('one broken program hides no other finding', async () => {
  const yaml = `${SOUND}\n  made: { count: 2, args: x }\ngenerator: gen.sh\nvalidator: val.ts`;
  const { summary } = await verify(
    sumProblem(yaml, {
      'gen.sh': 'exit 3',
      'val.ts': 'export default (',
      'statement.md': statement('1 2', '4'),
      'solutions/accepted/broken.ts': 'const = 1;',
      'solutions/run_time_error/fine.sh': 'echo 7',
    }),
  );
  const expected = [
    /^broken-program: val.ts does not compile/,
    /^sample-mismatch/,
    /^broken-program: .*gen.sh exited with code 3.*1 more case/s,
    /broken.ts does not compile/,
    /fine.sh gets WA/,
  ];
  expect(summary).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test('a wrong solution stops at its first failure in each group, and runs an opt-in group that it names', async () => {
  const yaml =
    'generator: gen.ts\ngroups: { a: { count: 5, score: 40 }, b: { count: 5, score: 60 }, rare: { count: 2, default: false } }';
  const { solutions, ok } = await verify(
    sumProblem(yaml, {
      ...ACCEPTED,
      'gen.ts': GENERATOR,
      'solutions/wrong_answer/x.sh': '# judgekit-groups: rare\necho x',
    }),
  );
  expect(ok).toBe(true);
  expect(solutions.map(({ score, cases }) => [score, cases.length])).toEqual([
    [100, 10],
    [0, 3],
  ]);
  expect(solutions[1].cases.map(({ name }) => name)).toEqual(['a/1', 'b/1', 'rare/1']);
});

describe('hunts', () => {
  test('a survivor is caught by a shrunk input, which --save adds beside what is there', async () => {
    const cwd = sumProblem(SOUND, {
      'solutions/wrong_answer/big.sh': failingAt('$a -ge 4 -a $b -lt 9', 'a=0'),
      'regressions/big-1.in': '1 1\n',
    });
    const { findings } = await verify(cwd, '--save');
    expect(findings).toMatchObject([{ check: 'solution-verdict', input: '4 0\n' }]);
    const saved = readdirSync(join(cwd, 'regressions'))
      .sort()
      .map((name) => readFileSync(join(cwd, 'regressions', name), 'utf8'));
    expect(saved).toEqual(['1 1\n', '4 0\n', '4\n']);
    expect((await verify(cwd)).findings).toEqual([]);
  });

  test('a survivor that is right is reported with the runs that were tried', async () => {
    const { summary } = await verify(
      sumProblem(SOUND, { 'solutions/wrong_answer/right.sh': ADD }),
      '--runs',
      '7',
    );
    expect(summary).toEqual([expect.stringMatching(/right.sh survives.*7 runs/s)]);
  });

  const negating = { ...ACCEPTED, 'solutions/accepted/odd.sh': failingAt('$a -gt $b', 'a=-$a b=-$b') };

  test('a survivor that no hunt catches puts the checker in doubt', async () => {
    const cwd = sumProblem(`${SOUND}\nchecker: check.sh`, {
      'check.sh': 'cmp -s "$2" "$3"',
      'solutions/wrong_answer/a.sh': ADD,
    });
    expect((await verify(cwd, '--runs', '5')).summary).toContainEqual(
      expect.stringContaining('the checker may be accepting'),
    );
  });

  test('accepted solutions that disagree give the smallest input and the kind of difference', async () => {
    const { findings } = await verify(sumProblem(SOUND, negating), '--runs', '100');
    expect(findings).toMatchObject([
      { check: 'ambiguous-answer', input: '1 0\n', message: expect.stringContaining('opposite-sign') },
    ]);
  });

  test('--ignore-guarantees shows what each guarantee prevents, also where the reference refuses', async () => {
    const cwd = sumProblem(`${SOUND}\nguarantees: keep.ts`, {
      ...negating,
      'ref.ts':
        'export default ([a, , b]) => { if (b > 5 && a < 5) throw new Error("unclear"); return String(+a + +b); };',
      'keep.ts':
        'export default ([a, , b]) => (a > b ? a + " is above b" : b > 5 && a < 5 ? "b is large" : undefined);',
      'solutions/accepted/other.sh': failingAt('$b -gt 5 -a $a -lt 5', 'a=99'),
    });
    expect((await verify(cwd, '--runs', '30')).findings).toEqual([]);
    const { findings } = await verify(cwd, '--runs', '30', '--ignore-guarantees');
    expect(findings.toSorted((left, right) => (left.input < right.input ? -1 : 1))).toMatchObject([
      {
        check: 'ambiguous-answer',
        input: '0 6\n',
        message: expect.stringMatching(/other.sh and accepted\/add.sh.*b is large/s),
      },
      {
        check: 'ambiguous-answer',
        input: '1 0\n',
        message: expect.stringMatching(/odd.sh and the reference.*is above b/s),
      },
    ]);
  });

  testWith('g++', 'numpy')(
    'without its guarantees, pca-first has sign ties and equal eigenvalues',
    async () => {
      const copied = (name: string) => readFileSync(join(builtInFolder('pca-first'), name), 'utf8');
      const cwd = makeFolder({
        'judgekit.yaml': copied('judgekit.yaml').replaceAll('../..', PACKAGE_FOLDER),
        'solutions/accepted/jacobi.cpp': copied('solutions/accepted/jacobi.cpp'),
        'solutions/accepted/numpy_eigh.py': copied('solutions/accepted/numpy_eigh.py'),
      });
      const { findings } = await verify(cwd, '--ignore-guarantees', '--group', 'tiny', '--runs', '20');
      for (const cause of [/opposite-sign.*tie with opposite signs/s, /Eigenvalues 1 and 2 are equal/]) {
        const { check, input } = findings.find(({ message }) => cause.test(message)) ?? {};
        expect(check, String(cause)).toBe('ambiguous-answer');
        expect(JSON.parse(input).test.flat().filter(Boolean)).toEqual([]);
      }
    },
  );

  test('--save on a built-in problem needs a folder', async () => {
    expect((await judgekitJson(['verify', '-p', 'pca-first', '--save'])).report.error).toContain(
      '--save DIR',
    );
  });
});

describe('time', () => {
  test.each([
    [3, null, 1000],
    [930, null, 1900],
    [100, 600, 290],
    [800, 1250, 1000],
  ])('accepted in %s ms and too slow in %s ms suggests %s ms', (acceptedMs, tooSlowMs, limitMs) => {
    expect(suggestTimeLimitMs(acceptedMs, tooSlowMs)).toBe(limitMs);
  });

  testWith('gcc')('solutions near the limit on either side are warned of', async () => {
    const spinning = (ms: number) =>
      `#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 1000 * ${ms}); puts("3"); }`;
    const cwd = sumProblem('input: a:1 b:2\ngroups: {}\nlimits: { time: 400ms }', {
      'tests/1.in': '1 2\n',
      'solutions/accepted/a.c': spinning(250),
      'solutions/time_limit_exceeded/b.c': spinning(450),
    });
    const { summary, ok } = await verify(cwd);
    expect([ok, ...summary]).toEqual([
      true,
      expect.stringMatching(/^time-margin: accepted/),
      expect.stringMatching(/^time-margin: time_limit/),
    ]);
  });
});

test("a package's validators and expectations are held case by case", async () => {
  const cwd = makeFolder({
    'problem.yaml': 'problem_format_version: 2025-09\nname: Sum\nlimits: { time_limit: 2 }',
    'data/secret/small/test_group.yaml': 'input_validator_args: ["5"]',
    'data/secret/small/1.in': '7 1\n',
    'data/secret/small/1.ans': '8\n',
    'data/secret/large/test_group.yaml': 'input_validator_args: ["50"]',
    'data/secret/large/1.in': '40 1\n',
    'data/secret/large/1.ans': '41\n',
    'input_validators/limit.sh': 'read a b\n[ $a -le $1 ] && exit 42\nexit 43',
    'submissions/accepted/add.sh': ADD,
    'submissions/wrong_answer/good.sh': 'echo 8',
    'submissions/wrong_answer/bad.sh': 'echo 41',
    'submissions/submissions.yaml': 'wrong_answer/*:\n  secret/small: { permitted: [AC] }',
  });
  const expected = [
    /^invalid-input: Case secret\/small\/1 /,
    /^solution-verdict: wrong_answer\/bad.sh gets WA on secret\/small\/1/,
  ];
  expect((await verify(cwd)).summary).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test('a wrong sample neither fails a right solution nor hides a survivor', async () => {
  const { summary, notices } = await verify(
    sumProblem(SOUND, {
      ...ACCEPTED,
      'statement.md': statement('1 2', '4'),
      'solutions/wrong_answer/a.sh': ADD,
    }),
  );
  expect(summary).toEqual([
    expect.stringMatching(/^sample-mismatch/),
    expect.stringMatching(/wrong_answer.a.sh survives/),
  ]);
  expect(notices).toEqual([expect.stringMatching(/No solution was run on the 1 case/)]);
});

test('a fault that every hunt meets is reported once', async () => {
  const cwd = sumProblem('generator: gen.ts\nvalidator: val.ts\ngroups: { a: { count: 1 } }', {
    ...ACCEPTED,
    'solutions/wrong_answer/a.sh': ADD,
    'gen.ts': GENERATOR,
    'val.ts': 'export default (input) => (input.endsWith(" 0\\n") ? "b is zero" : undefined);',
  });
  const { summary } = await verify(cwd, '--runs', '50');
  expect(summary.filter((line) => line.includes('b is zero'))).toHaveLength(1);
});

test('a checker that gives any output full points is lenient', async () => {
  const { summary } = await verify(
    sumProblem(`${SOUND}\nchecker: check.sh`, { 'check.sh': 'echo points 100 >&2; exit 7' }),
  );
  expect(summary[0]).toMatch(/^lenient-checker: .*an empty output/);
});

testWith('python3')(
  'a misspelt name in a validator is its own fault, and leaves the scores unknown',
  async () => {
    const yaml = 'input: a:0..9 b:0..9\nvalidator: val.py\ngroups: { a: { count: 1, score: 100 } }';
    const { summary, solutions } = await verify(
      sumProblem(yaml, { ...ACCEPTED, 'val.py': 'inpt()', 'samples/1.in': '1 2\n' }),
    );
    expect(summary).toEqual([expect.stringMatching(/^broken-program: .*NameError.*Mend the validator/s)]);
    expect(solutions).toMatchObject([{ verdict: 'AC', score: null }]);
  },
);
