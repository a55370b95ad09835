import { expect, test } from 'vitest';
import { judgekitJson } from '../support/judgekit.ts';
import { sumProblem } from '../support/sum-problem.ts';

// Each gives the points that the solution prints.
const PROGRAMS = {
  'check.sh': 'echo points $(cat "$2") >&2; exit 7',
  'talk.sh': 'read points; echo points $points >&2; exit 7',
};
const CHECKED = 'checker: check.sh\ngroups:';

test.each([
  [`${CHECKED} { a: { count: 2, score: 40 } }`, 40, 'AC', 40],
  [`${CHECKED} { a: { count: 2, score: 40 } }`, 1, 'WA', 1],
  [`${CHECKED} { a: { count: 2, score: 40, aggregation: sum } }`, 20, 'AC', 40],
  [`${CHECKED} { a: { count: 2, score: 40, aggregation: sum } }`, 15, 'WA', 30],
  [`${CHECKED} { a: { count: 1, score: 40 }, b: { count: 1, score: 60 } }`, 40, 'WA', 80],
  [`${CHECKED} { a: { count: 1 } }`, 1, 'AC', null],
  [`${CHECKED} { a: { count: 1 } }`, 100, 'AC', null],
  [`${CHECKED} { a: { count: 1 } }`, 50, 'WA', null],
  ['interactor: talk.sh\ngroups: { a: { count: 1, score: 40 } }', 39.5, 'WA', 39.5],
])('with %j, testlib points of %d are %s', async (yaml, points, verdict, score) => {
  const cwd = sumProblem(`input: a:0..9 b:0..9\n${yaml}`, { ...PROGRAMS, 'sol.sh': `echo ${points}` });
  const { report } = await judgekitJson(['test', 'sol.sh'], { cwd });
  expect(report.solutions).toMatchObject([{ verdict, score }]);
});
