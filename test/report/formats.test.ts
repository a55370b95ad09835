import { execaSync } from 'execa';
import { XMLParser } from 'fast-xml-parser';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { printable } from '../../model/printable.ts';
import type { Report } from '../../model/report.ts';
import { renderCsv } from '../../report/csv.ts';
import { renderAnnotations, renderJobSummary } from '../../report/github.ts';
import { renderJson } from '../../report/json.ts';
import { renderJunit } from '../../report/junit.ts';
import { testWith } from '../support/toolchains.ts';
import {
  AWKWARD,
  caseResult,
  reportsHolding,
  solutionResult,
  testReport,
  wrongAnswer,
} from './sample-reports.ts';
import { terminalText } from './terminal-text.ts';

const READ_CSV =
  'import csv,json; print(json.dumps(list(csv.reader(open(0,encoding="utf-8-sig",newline="")))))';

function csvRows(report: Report): string[][] {
  return JSON.parse(execaSync('python3', ['-c', READ_CSV], { input: renderCsv(report) }).stdout);
}

function junitSuites(report: Report) {
  const isArray = (name: string) => name === 'testsuite' || name === 'testcase';
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', isArray });
  return parser.parse(renderJunit(report)).testsuites.testsuite;
}

describe.each(Object.entries(reportsHolding(AWKWARD)))(
  'awkward text in a report of kind %s',
  (kind, report) => {
    test('survives JSON unchanged, with no control code or log command in the bytes', () => {
      const json = renderJson(report);
      expect(JSON.parse(json)).toEqual(report);
      expect(printable(json)).toBe(json);
      expect(json).not.toContain('##[');
    });

    testWith('xmllint')('is read back from JUnit as text', () => {
      const path = `string((//failure | //error)[1])`;
      const { stdout } = execaSync('xmllint', ['--xpath', path, '-'], { input: renderJunit(report) });
      expect(stdout).toContain(printable(AWKWARD));
    });

    test('starts no command of its own in annotations', () => {
      const lines = renderAnnotations(report).trimEnd().split('\n');
      expect(lines).toHaveLength(kind === 'many' || kind === 'verify' ? 2 : 1);
      for (const line of lines) {
        const message = /^::(?:error|warning) title=[^:,]+::(.*)$/.exec(line)?.[1] ?? '';
        expect(decodeURIComponent(message)).toContain(printable(AWKWARD));
      }
    });

    test('makes no element in the job summary', () => {
      const tags = new Set(marked.parse(renderJobSummary(report), { async: false }).match(/(?<=<)[^\s>/]+/g));
      const ours = ['h3', 'table', 'tr', 'th', 'td', 'code', 'details', 'summary', 'pre', 'p'];
      expect(ours).toEqual(expect.arrayContaining([...tags]));
      expect(renderJobSummary(report)).toContain('&lt;img src=x');
    });

    testWith('python3')('starts no formula in CSV', () => {
      const cells = csvRows(report).flat();
      expect(cells).toContain(`'${printable(AWKWARD)}`);
      expect(cells.filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);
    });

    test('sends no control code or log command to a pipe', () => {
      const text = terminalText(report);
      expect(text).toContain('<img src=x');
      expect(printable(text)).toBe(text);
      expect(text).not.toMatch(/^\s*::|##\[/m);
    });
  },
);

test('JUnit counts passes, failures and judge errors apart', () => {
  const [suite] = junitSuites(
    testReport([solutionResult('a.py', [caseResult(0), wrongAnswer(1), caseResult(2, 'JE')])]),
  );
  expect(suite).toMatchObject({
    name: 'a.py',
    tests: '3',
    failures: '1',
    errors: '1',
    skipped: '0',
    time: '0.006',
  });
  expect(suite.testcase[1].failure).toMatchObject({ type: 'WA', message: 'line 2: expected 4, got 5' });
  expect(suite.testcase[1].failure['#text']).toContain(
    'Input:\n7 8\n\nExpected:\n1 2\n3 4\n\nOutput:\n1 2\n3 5',
  );
});

test('against a baseline, JUnit fails only what got worse', () => {
  const report = testReport([solutionResult('a.py', [wrongAnswer(0), wrongAnswer(1)])], {
    changes: [
      { kind: 'broken', solution: 'a.py', case: 'odd/1', message: 'AC before, WA now' },
      { kind: 'missing', solution: 'gone.py', case: null, message: 'not judged' },
    ],
  });
  expect(junitSuites(report)).toMatchObject([
    { name: 'a.py', failures: '1', skipped: '1', testcase: [{ skipped: {} }, { failure: { type: 'WA' } }] },
    { name: 'gone.py', failures: '1' },
  ]);
});

test('an interrupted run is not all green in JUnit', () => {
  const report = testReport([solutionResult('a.py', [caseResult(0)])], { ok: false, interrupted: true });
  expect(junitSuites(report).at(-1)).toMatchObject({ errors: '1' });
});

test('GitHub gets ten annotations shared among solutions, and a summary below its limit', () => {
  const long = '"'.repeat(16_000);
  const solutions = Array.from({ length: 500 }, (_, index) =>
    solutionResult(`${index}.py`, [wrongAnswer(0, long, long), wrongAnswer(1)]),
  );
  const annotations = renderAnnotations(testReport(solutions)).trimEnd().split('\n');
  expect(annotations.map((line) => /(\d+)\.py/.exec(line)?.[1])).toEqual([...'0123456789']);
  expect(Buffer.byteLength(renderJobSummary(testReport(solutions)))).toBeLessThan(2 ** 20);
});

testWith('python3')('CSV has a row for each solution and a column for each subtask', () => {
  const subtasks = [{ name: 'small', score: 30, maxScore: 30 }];
  const scored = {
    ...solutionResult('题.py', [caseResult(0), wrongAnswer(1)]),
    score: 30,
    maxScore: 100,
    subtasks,
  };
  const [heading = [], row = []] = csvRows(testReport([scored]));
  expect(Object.fromEntries(heading.map((name, column) => [name, row[column]]))).toEqual({
    solution: '题.py',
    verdict: 'WA',
    score: '30',
    max_score: '100',
    passed: '1',
    cases: '2',
    slowest_ms: '2',
    peak_bytes: '2097152',
    first_failure: 'odd/1',
    message: 'line 2: expected 4, got 5',
    'score small': '30',
  });
});

testWith('python3').each([
  ["a.c: In function 'main':\na.c:1:13: error: 'x' undeclared\n", "a.c:1:13: error: 'x' undeclared"],
  ['  File "a.py", line 1\n    (\nSyntaxError: invalid syntax\n', 'SyntaxError: invalid syntax'],
  ['a.pdf is in no known language.\nRename it.', 'a.pdf is in no known language.'],
])("CSV gives the compiler's error from %j", (message, line) => {
  const [heading, row] = csvRows(testReport([{ ...solutionResult('a', []), verdict: 'CE', message }]));
  expect(row[heading.indexOf('message')]).toBe(line);
});
