import { expect, test } from 'vitest';
import { caseResult, reportsHolding, solutionResult, testReport, wrongAnswer } from './sample-reports.ts';
import { terminalText } from './terminal-text.ts';

test('a thousand passes are one line', () => {
  const cases = Array.from({ length: 1000 }, (_, index) => caseResult(index));
  expect(terminalText(testReport([solutionResult('a.py', cases)]))).toBe(
    'AC  a.py passed 1,000 cases  slowest 97 ms · peak 2 MB · took 12 ms\n',
  );
});

test('a thousand failures are three in full and a few more in brief', () => {
  const cases = Array.from({ length: 1000 }, (_, index) => wrongAnswer(index));
  const text = terminalText(testReport([solutionResult('a.py', cases)]));
  expect(text.match(/Run it again/g)).toHaveLength(3);
  expect(text.match(/expected 4, got 5/g)).toHaveLength(10);
  expect(text).toContain('passed 0 of 1,000 cases (1000 WA)');
});

test('a long output is shown around its first wrong line', () => {
  const lines = Array.from({ length: 200 }, (_, index) => `row${index + 1}\n`).join('');
  const failure = wrongAnswer(0, lines.replace('row190', 'oops'), lines, lines.indexOf('row190'));
  const text = terminalText(testReport([solutionResult('a.py', [failure])]));
  expect(text).toContain('190 > row190\n');
  expect(text).toContain('190 > oops\n');
  expect(text).not.toContain('row100');
});

test('a long line is shown around its wrong value, not around a tolerated one', () => {
  const line = (first: string, last: string) => `${first} ${'7 '.repeat(500)}${last} 8\n`;
  const failure = wrongAnswer(0, line('0.51', '999'), line('0.50', '111'), 1005);
  const text = terminalText(testReport([solutionResult('a.py', [failure])]));
  expect(text).toMatch(/1 > …[7 ]+111 8\n.*\n +1 > …[7 ]+999 8\n/);
});

test('a regression is shown in full, even after many known failures', () => {
  const cases = Array.from({ length: 20 }, (_, index) => wrongAnswer(index));
  const changes = [
    { kind: 'broken', solution: 'a.py', case: 'odd/19', message: 'AC before, WA now' },
  ] as const;
  expect(terminalText(testReport([solutionResult('a.py', cases)], { changes }))).toContain('--case 19');
});

test('a table lines up wide characters', () => {
  const solutions = ['题目.py', 'abcdefghi.py'].map((name) => solutionResult(name, [caseResult(0)]));
  const text = terminalText(testReport(solutions));
  expect(text).toContain('AC  题目.py       1/1');
  expect(text).toContain('AC  abcdefghi.py  1/1');
});

test('a counterexample says how it was shrunk, that it is flaky and where it is kept', () => {
  const text = terminalText(reportsHolding('word').stress);
  expect(text).toContain('It fails only sometimes: 2 of 5 runs on this input.');
  expect(text).toContain('Shrunk from 8.8 KB to 4 B in 7 runs.');
  expect(text).toContain('Saved as word');
});

test('a transcript says which way its arrows point', () => {
  const failure = wrongAnswer(0);
  const cases = [{ ...failure, detail: { ...failure.detail, transcript: '> 5\n< 7\n' } }];
  expect(terminalText(testReport([solutionResult('a.py', cases)]))).toContain('> to the solution, < from it');
});
