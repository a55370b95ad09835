import { stringify } from 'csv-stringify/sync';
import type { Diagnosed } from '../model/diagnosis.ts';
import { printable } from '../model/printable.ts';
import type {
  MutateReport,
  ProblemReport,
  Report,
  RepositoryReport,
  StressReport,
  TestReport,
  VerifyReport,
} from '../model/report.ts';
import { type ErrorReport, isRepositoryReport, sumReused } from '../model/report.ts';
import { findDecidingCase } from '../model/result.ts';
import { describeCause } from './cause.ts';
import { makeTextExcerpt } from './excerpt.ts';
import { makeHeadline } from './headline.ts';
import { gatherRowFacts } from './problems.ts';
import { listScoreFields } from './scores/fields.ts';
import { wordSubtest } from './subtest.ts';
import { firstLine, listSubtaskNames, tallyCases } from './summary.ts';

/** A number that is kept as text, so that no digit is lost and a minus is not taken for a formula. */
interface Figure {
  readonly digits: string;
}

type Row = readonly (string | number | Figure | null | undefined)[];

/** A compiler often starts with a warning, or with where it is, as in "In function 'main':". */
function findErrorLine(compilerMessage: string): string {
  return /^.*error(?:\[\w+\]| \w+)?: .*/im.exec(compilerMessage)?.[0] ?? firstLine(compilerMessage);
}

function solutionRows(report: TestReport | VerifyReport): Row[] {
  const subtaskNames = listSubtaskNames(report.solutions);
  const heading = [
    'solution',
    'verdict',
    'score',
    'max_score',
    'passed',
    'cases',
    'slowest_ms',
    'peak_bytes',
  ];

  const scoreFields = report.solutions.map(({ name }) => listScoreFields(report, name));
  const scoreKeys = [...new Set(scoreFields.flatMap((fields) => [...fields.keys()]))].filter(
    (key) => key !== 'score',
  );

  const isLibrary = report.job === 'test' && report.library !== undefined;
  const rows = report.solutions.map((solution, position): Row => {
    const { passed, total, slowestMs, peakBytes } = tallyCases(solution.cases);
    const failure = findDecidingCase(solution.cases);
    return [
      solution.name,
      solution.verdict,
      solution.exactScore === undefined ? solution.score : { digits: solution.exactScore },
      solution.maxScore,
      passed,
      total,
      slowestMs === null ? null : Math.round(slowestMs * 10) / 10,
      peakBytes,
      failure?.name,
      solution.verdict === 'CE'
        ? findErrorLine(solution.message ?? '')
        : firstLine(solution.message ?? failure?.message ?? ''),
      ...(isLibrary ? [solution.problem] : []),
      ...('asExpected' in solution ? [solution.asExpected ? 'yes' : 'no'] : []),
      ...subtaskNames.map((subtask) => solution.subtasks?.find(({ name }) => name === subtask)?.score),
      ...scoreKeys.map((key) => ({ digits: scoreFields[position]?.get(key) ?? '' })),
    ];
  });
  const audit = report.job === 'verify' ? ['as_expected'] : [];

  return [
    [
      ...heading,
      'first_failure',
      'message',
      ...(isLibrary ? ['problem'] : []),
      ...audit,
      ...subtaskNames.map((name) => `score ${name}`),
      ...scoreKeys,
    ],
    ...rows,
  ];
}

function stressRows(report: StressReport): Row[] {
  const { solution, runs, seed, counterexample: found, compileError, slowest } = report;
  const texts = [found?.input ?? slowest?.input, found?.expected, found?.actual].map(
    (text) => makeTextExcerpt(text ?? '').text,
  );

  return [
    [
      'solution',
      'verdict',
      'runs',
      'seed',
      'message',
      'input',
      'expected',
      'actual',
      'replay',
      ...(slowest ? ['slowest_ms', 'shape', 'exponent'] : []),
    ],
    [
      solution,
      makeHeadline(report).label,
      runs,
      seed,
      found ? firstLine(found.message) : findErrorLine(compileError ?? ''),
      ...texts,
      found?.replay,
      ...(slowest ? [slowest.cpuMs, slowest.shape, slowest.growth.exponent] : []),
    ],
  ];
}

function mutantRows({ mutants, unreached }: MutateReport): Row[] {
  const unjudged = unreached.map((mutant) => ({
    ...mutant,
    status: 'unreached',
    killedBy: null,
    input: null,
  }));
  return [
    ['file', 'line', 'mistake', 'from', 'to', 'status', 'killed_by', 'input'],
    ...[...mutants, ...unjudged].map(({ file, line, mistake, from, to, status, killedBy, input }) => [
      ...[file, line, mistake, from, to, status],
      killedBy?.case,
      input && makeTextExcerpt(input).text,
    ]),
  ];
}

function problemRows({ problems }: RepositoryReport): Row[] {
  const rows = problems.map((row): Row => {
    const { label, errorCount, warningCount, solutionCount, caseCount, message } = gatherRowFacts(row);
    const verified = row.job === undefined ? null : row;
    return [
      ...[row.folder, verified?.problem, label, errorCount, warningCount, solutionCount, caseCount],
      ...[sumReused([row]), verified?.limits.cpuMs, verified?.elapsedMs, firstLine(message)],
    ];
  });
  return [
    [
      ...['folder', 'problem', 'result', 'errors', 'warnings', 'solutions', 'cases'],
      ...['reused', 'time_limit_ms', 'elapsed_ms', 'message'],
    ],
    ...rows,
  ];
}

/** The failure that each row below the heading is about. */
function listRowFailures(report: ProblemReport): Diagnosed[] {
  if (report.job === 'stress') return [report.counterexample ?? {}];
  if (report.job === 'mutate') return [];
  return report.solutions.map(({ cases }) => findDecidingCase(cases) ?? {});
}

/** It comes last, so that a cause moves no other column. */
function addCauseColumn(rows: Row[], failures: readonly Diagnosed[]): Row[] {
  const causes = failures.map((failure) =>
    [firstLine(describeCause(failure)), failure.subtest && wordSubtest(failure.subtest)]
      .filter(Boolean)
      .join('. '),
  );
  if (!causes.some(Boolean)) return rows;
  return rows.map((row, index) => [...row, index === 0 ? 'cause' : causes[index - 1]]);
}

function listJobRows(report: Exclude<Report, ErrorReport>): Row[] {
  switch (report.job) {
    case 'test':
      return solutionRows(report);
    case 'stress':
      return stressRows(report);
    case 'mutate':
      return mutantRows(report);
    case 'verify':
      return isRepositoryReport(report) ? problemRows(report) : solutionRows(report);
  }
}

function makeRows(report: Report): Row[] {
  if (report.job === undefined) return [['error'], [report.error]];
  const rows = listJobRows(report);
  // An interrupted run gets a column that says so, or its partial counts would look final.
  const marked = report.interrupted
    ? rows.map((row, index) => [...row, index === 0 ? 'interrupted' : 'yes'])
    : rows;
  return isRepositoryReport(report) ? marked : addCauseColumn(marked, listRowFailures(report));
}

export function renderCsv(report: Report): string {
  const rows = makeRows(report).map((row) =>
    row.map((cell) => (typeof cell === 'string' ? printable(cell) : cell)),
  );
  // Excel needs the BOM to read UTF-8. Where it splits on `;` or a tab, an unquoted one would start a new cell.
  return stringify(rows, {
    bom: true,
    escape_formulas: true,
    cast: { object: ({ digits }) => ({ value: String(digits), escape_formulas: false }) },
    record_delimiter: 'windows',
    quoted_match: /[\n\t;]/,
  });
}
