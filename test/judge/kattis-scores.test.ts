import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';

test.each([
  ['100', '30', 'AC', 60],
  ['100', '', 'AC', 100],
  ['100', '51', 'JE', null],
  ['100', '-1', 'JE', null],
  ['unbounded', '700', 'AC', 1400],
  ['unbounded', '', 'JE', null],
])('with max_score %s, two cases that score "%s" are %s', async (maxScore, points, verdict, score) => {
  const problem = makeFolder({
    'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring\nlimits: { time_limit: 1 }\n',
    'data/secret/test_group.yaml': `max_score: ${maxScore}\n`,
    'data/secret/1.in': '',
    'data/secret/1.ans': '',
    'data/secret/2.in': '',
    'data/secret/2.ans': '',
    'output_validator/check.sh': 'read points; [ -z "$points" ] || echo "$points" >"$3/score.txt"; exit 42',
  });
  const cwd = makeFolder({ 'sol.sh': `echo ${points}` });
  const { report } = await judgekitJson(['test', 'sol.sh', '-p', problem], { cwd });
  expect(report.solutions).toMatchObject([{ verdict, score }]);
});

const SCORED = 'problem_format_version: 2025-09\ntype: scoring\n';
const WRITES_SCORE = 'echo 5 >"$3/score.txt"';
const SECOND_PASS = '[ -e "$3/seen" ] || { touch "$3/seen" "$3/nextpass.in"; exit 42; }';

test.each([
  ['a score in a pass-fail group', SCORED, 'max_score: 9', `${WRITES_SCORE}; exit 42`, 'JE', null],
  [
    'a share in a pass-fail group',
    SCORED,
    'max_score: 9',
    'echo .1 >"$3/score_multiplier.txt"; exit 42',
    'JE',
    null,
  ],
  [
    'a score with a rejection',
    SCORED,
    'max_score: 9\nscore_aggregation: sum',
    `${WRITES_SCORE}; exit 43`,
    'JE',
    null,
  ],
  [
    'a score in a pass-fail problem',
    'problem_format_version: 2025-09',
    '',
    `${WRITES_SCORE}; exit 42`,
    'JE',
    null,
  ],
  ...[
    [5000, 'JE', null],
    [5, 'AC', 5],
  ].map(([points, verdict, score]) => [
    `${points} of 9 in a second pass`,
    'problem_format_version: 2025-09\ntype: [scoring, multi-pass]',
    'max_score: 9\nscore_aggregation: sum',
    `${SECOND_PASS}; echo ${points} >"$3/score.txt"; exit 42`,
    verdict,
    score,
  ]),
  ['a legacy score', 'type: scoring\nvalidation: custom score', '', `${WRITES_SCORE}; exit 42`, 'AC', 5],
  [
    'a legacy score with a rejection',
    'type: scoring\nvalidation: custom score',
    '',
    `${WRITES_SCORE}; exit 43`,
    'WA',
    0,
  ],
  [
    'an undeclared legacy score',
    'type: scoring\nvalidation: custom',
    '',
    `${WRITES_SCORE}; exit 42`,
    'JE',
    null,
  ],
  ['a missing legacy score', 'type: scoring\nvalidation: custom score', '', 'exit 42', 'JE', null],
])('%s', async (_, problemYaml, groupYaml, validator, verdict, score) => {
  const problem = makeFolder({
    'problem.yaml': problemYaml,
    'data/secret/g/test_group.yaml': groupYaml,
    'data/secret/g/1.in': '',
    'data/secret/g/1.ans': '',
    'output_validators/check.sh': validator,
  });
  const cwd = makeFolder({ 'sol.sh': 'true' });
  const { report } = await judgekitJson(['test', 'sol.sh', '-p', problem, '-t', '5s'], { cwd });
  expect(report.solutions).toMatchObject([{ verdict, score }]);
});

test('a legacy score outside its range is JE, in one run and in merged shards', async () => {
  const cwd = makeFolder({
    'p/problem.yaml': 'type: scoring\n',
    'p/.timelimit': '5',
    'p/data/testdata.yaml': 'range: 0 100\naccept_score: 60\n',
    ...Object.fromEntries(['1.in', '1.ans', '2.in', '2.ans'].map((name) => [`p/data/secret/${name}`, '1\n'])),
    'sol.sh': 'echo 1',
  });
  const run = ['test', 'sol.sh', '-p', 'p'];
  const cause = 'It scores 120 on secret, outside its range of 0 to 100.';
  for (const index of [1, 2])
    await judgekit([...run, '--shard', `${index}/2`, '--json-file', `${index}.json`], { cwd });

  for (const args of [run, ['merge', '1.json', '2.json']]) {
    const { report, exitCode } = await judgekitJson(args, { cwd });
    expect(exitCode).toBe(2);
    expect(report.solutions).toMatchObject([{ verdict: 'JE', score: null }]);
    expect((await judgekit(args, { cwd })).stdout).toContain(cause);
  }
});
