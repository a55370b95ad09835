import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Diagnosed, Inquiry } from '../../model/diagnosis.ts';
import type { ProblemEvent } from '../../model/event.ts';
import { DEFAULT_LIMITS } from '../../model/limits.ts';
import type { CaseResult } from '../../model/result.ts';
import { describeCause } from '../../report/cause.ts';
import { renderCsv } from '../../report/csv.ts';
import { renderAnnotations, renderJobSummary } from '../../report/github.ts';
import { renderJunit } from '../../report/junit.ts';
import { mergeTestShards } from '../../report/merge/test.ts';
import { digestLines } from '../../report/terminal/digest.ts';
import { makeFolder } from '../support/folder.ts';
import {
  caseResult,
  OVERFLOW,
  reportsHolding,
  solutionResult,
  testReport,
  wrongAnswer,
} from './sample-reports.ts';
import { terminalText } from './terminal-text.ts';

const SENTENCE = 'signed overflow at a.cpp:4:31, 2000000000 + 2000000000 does not fit in int';
const QUOTE = '4 | for (auto &x : a) { cin >> x; s += x; }';
const ON_TERMINAL = `    Cause: ${SENTENCE}\n     ${QUOTE}\n`;
const FOUND = { kind: 'found', diagnosis: OVERFLOW } as const;

function failedWith(more: Diagnosed, name = 'a.cpp') {
  return solutionResult(name, [{ ...wrongAnswer(0), ...more }]);
}

function stressedWith(more: Diagnosed) {
  const { stress } = reportsHolding('word');
  return {
    ...stress,
    counterexample: stress.counterexample && { ...stress.counterexample, diagnosis: undefined, ...more },
  };
}

test.each([
  [{}, `Cause: ${SENTENCE}\n ${QUOTE}`],
  [{ isPossible: true, sourceLine: undefined }, `Possible cause: ${SENTENCE}`],
  [{ column: undefined, sourceLine: ' ', message: 'm' }, 'Cause: signed overflow at a.cpp:4, m'],
  [{ file: undefined, line: undefined, message: 'a\nb\x1b' }, 'Cause: signed overflow, a\\nb\\x1b'],
] as const)('words a cause with %o', (more, text) => {
  expect(describeCause({ diagnosis: { ...OVERFLOW, ...more } })).toBe(text);
});

describe('on the terminal', () => {
  function judged(cases: CaseResult[], inquiry?: Inquiry): ProblemEvent[] {
    const solution = 'a.cpp';
    return [
      {
        type: 'started',
        job: 'test',
        solutions: [solution],
        caseCount: 2,
        seed: 's',
        limits: DEFAULT_LIMITS,
      },
      ...cases.map((result) => ({ type: 'case-judged', solution, result }) as const),
      ...(inquiry ? [{ type: 'diagnosed', solution, case: 'even/0', inquiry } as const] : []),
    ];
  }
  const report = testReport([failedWith({ diagnosis: OVERFLOW })]);

  test('the event adds the cause below what was printed', () => {
    const before = terminalText(null, judged([wrongAnswer(0)]));
    expect(before).toContain('WA  even/0');
    expect(terminalText(null, judged([wrongAnswer(0)], FOUND))).toBe(`${before}${ON_TERMINAL}\n`);
  });

  test('a cause that other cases have overtaken names its case', () => {
    const text = terminalText(null, judged([wrongAnswer(0), caseResult(1)], FOUND));
    expect(text).toContain(`\nFor case even/0:\n${ON_TERMINAL}`);
  });

  test('a cause is shown once, whether the case, the event or only the report brings it', () => {
    const known = { ...wrongAnswer(0), diagnosis: OVERFLOW };
    for (const events of [
      [],
      judged([known], FOUND),
      judged([wrongAnswer(0)], FOUND),
      judged([wrongAnswer(0)]),
    ])
      expect(terminalText(report, events).split(ON_TERMINAL)).toHaveLength(2);
  });

  test('no cause adds nothing, and a missing tool one line', () => {
    const show = (inquiry?: Inquiry) => terminalText(null, judged([wrongAnswer(0)], inquiry));
    expect(show({ kind: 'no-cause' })).toBe(show());
    expect(show({ kind: 'unavailable', reason: 'No luck.' })).toBe(
      `${show()}    Not diagnosed: No luck.\n\n`,
    );
  });

  test('the closing line of one solution does not wait for the cause', () => {
    const events = [...judged([wrongAnswer(0)]), { type: 'verdicts-reached', report } as const];
    expect(terminalText(null, events)).toMatch(/passed 0 of 1 case.*\n$/);
  });

  test('an accepted case that --debug could not check says so, also among many', () => {
    const cases = Array.from({ length: 50 }, (_, index) => caseResult(index));
    const text = terminalText(null, judged([...cases, { ...caseResult(50), undiagnosed: 'No luck.' }]));
    expect(text).toMatch(/^AC .*50.*\n {4}Not diagnosed: No luck/m);
  });

  test('each of many solutions gets its cause', () => {
    const solutions = [...'abcde'].map((name) => failedWith({ diagnosis: OVERFLOW }, name));
    expect(terminalText(testReport(solutions)).split(ON_TERMINAL)).toHaveLength(6);
  });

  test('the table of many solutions, and a counterexample, are printed before their causes and only once', () => {
    const many = (more: Diagnosed) => testReport([failedWith(more), failedWith({}, 'b.cpp')]);
    const diagnosed = { type: 'diagnosed', solution: 'a.cpp', inquiry: FOUND } as const;
    const table = { type: 'verdicts-reached', report: many({}) } as const;
    const found = { type: 'verdicts-reached', report: stressedWith({}) } as const;

    for (const [first, name, makeReport, heading] of [
      [table, 'even/0', many, 'For case even/0 of a.cpp:\n'],
      [found, null, stressedWith, ''],
    ] as const) {
      const body = terminalText(null, [first]);
      expect(body).toBe(terminalText(makeReport({})));
      expect(body).toContain('Run it again');
      expect(terminalText(makeReport({ diagnosis: OVERFLOW }), [first, { ...diagnosed, case: name }])).toBe(
        `${body}\n${heading}${ON_TERMINAL}\n`,
      );
    }
  });

  test('a counterexample, and the digest of a watched run, have the cause', () => {
    const stress = stressedWith({ diagnosis: OVERFLOW });
    expect(terminalText(stress)).toContain(ON_TERMINAL);
    for (const watched of [report, stress])
      expect(digestLines(watched, 'WA', { rowCount: 8, columnCount: 100 })?.join('\n')).toContain(
        ON_TERMINAL,
      );
  });
});

describe.each([
  ['a case', (more: Diagnosed) => testReport([failedWith(more)])],
  ['a counterexample', stressedWith],
])('the cause of %s', (_, makeReport) => {
  const report = makeReport({ diagnosis: OVERFLOW });

  test('is in JUnit, the job summary and the CSV', () => {
    expect(renderJunit(report)).toContain(
      `\nCause: ${SENTENCE}\n 4 | for (auto &amp;x : a) { cin &gt;&gt; x;`,
    );
    expect(renderJobSummary(report)).toContain(`. Cause: <code>${SENTENCE}</code></summary>`);
    expect(renderCsv(report)).toMatch(/^.*,cause\r\n/);
    expect(renderCsv(report)).toContain(`,"Cause: ${SENTENCE}"\r\n`);
  });

  test('gives way to the reason why there is none, or to nothing', () => {
    for (const render of [renderJunit, renderJobSummary, renderAnnotations, renderCsv]) {
      expect(render(makeReport({ undiagnosed: 'No luck.' }))).toContain('Not diagnosed: No luck.');
      expect(render(makeReport({}))).not.toMatch(/cause|diagnosed/i);
    }
  });

  test.each([
    ['the workspace', { '.git/HEAD': '' }, 'repo/题 1%2Cb/a.h'],
    ['a folder of the workspace', { 'repo/.git/HEAD': '' }, '题 1%2Cb/a.h'],
    ['nowhere', {}, 'repo/题 1%2Cb/a.h'],
  ])('is annotated on its line, with the repository checked out into %s', (_, files, expected) => {
    const workspace = makeFolder({ ...files, 'repo/题 1,b/a.h': '' });
    const link = join(makeFolder({}), 'link');
    symlinkSync(workspace, link, 'junction');
    vi.stubEnv('GITHUB_WORKSPACE', link);
    onTestFinished(() => void vi.unstubAllEnvs());

    const annotate = (file: string) => renderAnnotations(makeReport({ diagnosis: { ...OVERFLOW, file } }));
    const file = relative('.', join(workspace, 'repo/题 1,b/a.h'));
    expect(annotate(file)).toContain(`::error file=${expected},line=4,col=31,title=WA`);
    expect(annotate(import.meta.filename)).toMatch(/^::error title=/);
  });
});

test('merging keeps the cause that each shard found', () => {
  const shards = [0, 1].map((index) =>
    testReport([solutionResult('a.cpp', [{ ...wrongAnswer(index), diagnosis: OVERFLOW }])], { caseCount: 2 }),
  );
  expect(terminalText(mergeTestShards(shards)).split(ON_TERMINAL)).toHaveLength(3);
});
