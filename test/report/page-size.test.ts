import { expect, test } from 'vitest';
import { renderHtml } from '../../report/html/page.ts';
import { caseResult, solutionResult, testReport, wrongAnswer } from './sample-reports.ts';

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
