import { expect, test } from 'vitest';
import { renderHtml } from '../../../report/html/page.ts';
import { caseResult, solutionResult, testReport, wrongAnswer } from '../sample-reports.ts';

test('wrong words in a row share one mark', () => {
  const failure = wrongAnswer(0, '1 8 9 4 7\n', '1 2 3 4 5\n');
  expect(renderHtml(testReport([solutionResult('a', [failure])]))).toContain(
    '1 <mark>8 9</mark> 4 <mark>7</mark>',
  );
});

test('a long list of changes is cut, and a regression is not what is left out', () => {
  const change = (kind: 'fixed' | 'broken', name: string) => ({
    kind,
    solution: 'a',
    case: name,
    message: '',
  });
  const changes = [...Array.from({ length: 1002 }, () => change('fixed', 'old')), change('broken', 'last')];
  const page = renderHtml(testReport([solutionResult('a', [caseResult(0)])], { changes }));
  expect(page.match(/a on old/g)).toHaveLength(999);
  expect(page).toMatch(/a on last.*And 3 more/);
});

test('100,000 results make a page in proportion, in which every solution has a failure in full', () => {
  const lines = (period: number) => Array.from({ length: 900 }, (_, index) => index % period).join('\n');
  const { detail } = wrongAnswer(0, lines(7), lines(9));
  const cases = Array.from({ length: 500 }, (_, index) =>
    caseResult(index, 'WA', {
      group: `g${Math.floor(index / 20)}`,
      ...((index < 50 || index % 20 === 0) && { detail }),
    }),
  );
  const page = renderHtml(
    testReport(Array.from({ length: 200 }, (_, index) => solutionResult(`s${index}`, cases))),
  );

  expect(page.length).toBeLessThan(17e6);
  expect(page.match(/id="failure-\d+-0"/g)).toHaveLength(200);
  // A later group's first failure has a better claim than the first group's second.
  expect([page.includes('id="failure-0-20"'), page.includes('id="failure-0-1"')]).toEqual([true, false]);
});
