import { expect, test } from 'vitest';
import { gradeCases, scoreCases } from '../../judge/score.ts';
import type { CaseResult } from '../../model/result.ts';
import { emptyScoring, type Scoring } from '../../model/scoring.ts';

/** Each row is `GROUP/NAME VERDICT`, then a checker's share or points. */
function results(...rows: (string | [string, Partial<CaseResult>])[]) {
  return rows.map((row, index) => {
    const [text, extra] = typeof row === 'string' ? [row, {}] : row;
    const [name = '', verdict] = text.split(' ');
    return { name, group: name.split('/')[0], index, verdict, message: '', ...extra } as CaseResult;
  });
}

const group = (name: string, maxScore: number | null, aggregation: Scoring['aggregation'], more = {}) => ({
  ...emptyScoring(name, maxScore, aggregation),
  groups: [name],
  ...more,
});
const total = (...subtasks: Scoring[]) => ({ ...emptyScoring('total', 100, 'sum'), subtasks });

test.each([
  ['sum', 45],
  ['min', 0],
  ['max', 90],
  ['average', 45],
  ['all-or-nothing', 0],
] as const)('%s of a pass, a half and a failure', (aggregation, score) => {
  const cases = results('a/1 AC', ['a/2 WA', { fraction: 0.5 }], 'a/3 TLE');
  expect(scoreCases(group('a', 90, aggregation), cases).score).toBe(score);
});

test('equal shares add up to the whole, for any number of cases', () => {
  for (const count of [3, 7, 49, 100_000]) {
    const cases = Array.from({ length: count }, (_, index) => results(`a/${index} AC`)[0] as CaseResult);
    expect(scoreCases(group('a', 100, 'sum'), cases).score).toBe(100);
  }
});

test('a failed dependency takes the score of all that rest on it', () => {
  const scoring = total(
    group('c', 50, 'min', { dependsOn: ['b'] }),
    group('b', 30, 'min', { dependsOn: ['sample'] }),
    group('d', 20, 'min'),
  );
  expect(scoreCases(scoring, results('sample/1 AC', 'b/1 AC', 'c/1 AC', 'd/1 AC')).score).toBe(100);
  expect(scoreCases(scoring, results('sample/1 WA', 'b/1 AC', 'c/1 AC', 'd/1 AC'))).toEqual({
    score: 20,
    maxScore: 100,
    subtasks: [
      { name: 'c', score: 0, maxScore: 50 },
      { name: 'b', score: 0, maxScore: 30 },
      { name: 'd', score: 20, maxScore: 20 },
    ],
  });
});

test("a checker's points stand as they are, its share may be rounded down, and a crash earns neither", () => {
  const scoring = group('a', 20, 'sum', { caseScores: { 'a/1': 5 }, roundsDown: true });
  const cases = results(
    ['a/1 WA', { fraction: 0.5 }],
    ['a/2 AC', { points: 7.25 }],
    ['a/3 RE', { points: 9 }],
  );
  expect(scoreCases(scoring, cases).score).toBe(9.25);
});

test('the legacy Kattis grader stops at a rejection, and a rejected subtask has no score', () => {
  const graded = (acceptsWhen: string, stopsAtRejection: boolean) =>
    group('a', null, 'sum', { caseScore: 10, grader: { acceptsWhen, stopsAtRejection, rejectScore: 0 } });
  const cases = results('a/1 AC', 'a/2 WA', 'a/3 AC');
  expect(scoreCases(graded('all', false), cases).score).toBe(0);
  expect(scoreCases(graded('any', false), cases).score).toBe(20);
  expect(scoreCases(graded('always', true), cases).score).toBe(10);
});

test.each([
  [{}, 'RE'],
  [{ takesFirstError: true }, 'WA'],
  [{ stopsAtRejection: true }, 'WA'],
  [{ acceptsWhen: 'any' }, 'AC'],
])('the legacy grader with %j gives %s', (rules, verdict) => {
  const grader = { acceptsWhen: 'all', stopsAtRejection: false, rejectScore: 0, ...rules };
  const cases = results('a/1 AC', 'a/2 WA', 'a/3 RE', 'a/4 TLE');
  expect(gradeCases(group('a', null, 'sum', { grader }), cases).verdict).toBe(verdict);
});

test('no scoring or a judge error gives no score, and a subtask with no cases earns nothing', () => {
  expect(scoreCases(null, results('a/1 AC'))).toEqual({ score: null });
  expect(scoreCases(group('a', 100, 'sum'), results('a/1 AC', 'a/2 JE'))).toEqual({ score: null });
  expect(scoreCases(total(group('a', 100, 'all-or-nothing')), []).score).toBe(0);
});

test.each([
  ['an equal share of a sum', group('a', 60, 'sum'), ['a/1 AC', 'a/2 WA', 'a/3 AC'], 40],
  ['all of a minimum', group('a', 60, 'min'), ['a/1 AC', 'a/2 AC'], 60],
  ['a stated worth', group('a', 60, 'sum', { caseScore: 7 }), ['a/1 AC', 'a/2 AC'], 14],
  [
    'its own worth',
    group('a', 60, 'sum', { caseScore: 7, caseScores: { 'a/2': 1 } }),
    ['a/1 AC', 'a/2 AC'],
    8,
  ],
  ['a percentage', group('a', 60, 'min', { pointsArePercent: true }), [['a/1 WA', { points: 25 }]], 15],
  ['once where it is listed twice', group('a', 60, 'sum', { caseNames: ['a/1'] }), ['a/1 AC', 'a/2 WA'], 30],
  ['in a subtask that names it', group('b', 60, 'sum', { caseNames: ['a/2'] }), ['a/1 WA', 'a/2 AC'], 60],
])('a case earns %s', (_, scoring, rows, score) => {
  expect(scoreCases(scoring, results(...rows)).score).toBe(score);
});
