import { DEFAULT_LIMITS } from '../../model/limits.ts';
import type { StressReport, TestReport, VerifyReport } from '../../model/report.ts';
import { type CaseResult, overallVerdict, type SolutionResult, type Verdict } from '../../model/result.ts';
import { makeTextExcerpt } from '../../report/excerpt.ts';

/** Text that means something to a terminal, HTML, XML, Markdown, a CI log or a spreadsheet. */
export const AWKWARD =
  '=1+1 </script></pre><img src=x onerror="document.title=1"> ]]> <!-- &amp; \x1b[2J\x07\0\x9b\u202e\ud800\n\n::error::boom\r\n # [a](b) `c` | ##[error]bang %0A';

export const OVERFLOW = {
  kind: 'overflow',
  title: 'signed overflow',
  message: '2000000000 + 2000000000 does not fit in int',
  file: 'a.cpp',
  line: 4,
  column: 31,
  sourceLine: '\tfor (auto &x : a) { cin >> x; s += x; }',
} as const;

const JOB = {
  schema: 1,
  problem: 'sum',
  seed: 's',
  limits: DEFAULT_LIMITS,
  elapsedMs: 12,
  notices: [],
} as const;

export function caseResult(
  index: number,
  verdict: Verdict = 'AC',
  more: Partial<CaseResult> = {},
): CaseResult {
  const group = index % 2 === 0 ? 'even' : 'odd';
  const usage = {
    cpuMs: 1 + (index % 97),
    wallMs: 2 + (index % 97),
    peakBytes: 2 ** 21,
    inputBytes: 4 + index,
  };
  return { name: `${group}/${index}`, group, index, verdict, ...usage, message: '', ...more };
}

export function wrongAnswer(
  index: number,
  actual = '1 2\n3 5\n',
  expected = '1 2\n3 4\n',
  offset?: number,
): CaseResult {
  return caseResult(index, 'WA', {
    message: 'line 2: expected 4, got 5',
    detail: {
      input: makeTextExcerpt('7 8\n'),
      expected: makeTextExcerpt(expected, offset),
      actual: makeTextExcerpt(actual, offset),
      stderr: 'debugging\n',
      transcript: null,
      replay: `judgekit test sol.py --case ${index}`,
    },
  });
}

export function solutionResult(name: string, cases: CaseResult[]): SolutionResult {
  return { name, verdict: overallVerdict(cases), score: null, cases };
}

export function testReport(solutions: SolutionResult[], more: Partial<TestReport> = {}): TestReport {
  const ok = solutions.every(({ verdict }) => verdict === 'AC');
  return { ...JOB, job: 'test', ok, solutions, caseCount: solutions[0]?.cases.length ?? 0, ...more };
}

/** A report of each kind, with `text` in every place where a user's text can stand. */
export function reportsHolding(text: string) {
  const excerpt = makeTextExcerpt(text);
  const texts = { stderr: text, transcript: text, replay: text };
  const detail = { input: excerpt, expected: makeTextExcerpt(`${text}!`), actual: excerpt, ...texts };
  const place = { file: text, line: 4, column: 2, sourceLine: text };
  const diagnosis = { kind: 'exception', title: text, message: text, ...place } as const;
  const failed = solutionResult(text, [
    caseResult(0, 'WA', { name: text, group: text, message: text, detail, diagnosis }),
  ]);
  const scored = { ...failed, score: 0, subtasks: [{ name: text, score: 0, maxScore: 1 }] };
  const unbuilt: SolutionResult = { name: `${text}2`, verdict: 'CE', score: null, message: text, cases: [] };
  const job = { ...JOB, ok: false, problem: text, seed: text, notices: [text] };
  const stress: StressReport = {
    ...job,
    job: 'stress',
    solution: text,
    runs: 3,
    counterexample: {
      ...{ verdict: 'WA', input: text, expected: text, actual: text, message: text, ...texts },
      ...{ attempt: 3, originalBytes: 9000, shrinkRuns: 7, isFullyShrunk: true },
      ...{ flaky: { failures: 2, runs: 5 }, savedPath: text, diagnosis },
    },
  };
  const verify: VerifyReport = {
    ...job,
    job: 'verify',
    findings: [
      { check: 'invalid-input', severity: 'error', message: text, path: text, input: text },
      { check: 'time-margin', severity: 'warning', message: text },
    ],
    solutions: [{ ...failed, asExpected: true }],
    suggestedTimeLimitMs: 1000,
  };
  const changes = [{ kind: 'broken', solution: text, case: text, message: text }] as const;
  return {
    test: testReport([scored], job),
    many: testReport([scored, unbuilt], job),
    baseline: testReport([failed], { ...job, changes }),
    stress,
    verify,
    error: { schema: 1, ok: false, error: text } as const,
  };
}
