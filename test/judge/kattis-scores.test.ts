import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';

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
