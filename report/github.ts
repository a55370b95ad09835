import { printable } from '../model/printable.ts';
import { isRepositoryReport, type Report, type RepositoryReport } from '../model/report.ts';
import { wordCause } from './cause.ts';
import { findErrorPlace } from './error-place.ts';
import { type FlaggedTest, flagTests, formatTitle } from './flagged.ts';
import { makeHeadline } from './headline.ts';
import { type Markup, markup } from './markup.ts';
import { describeRow, gatherRowFacts, putFailedFirst } from './problems.ts';
import { findRepositoryPath } from './repository-path.ts';
import { tabulateScores } from './scores/tables.ts';
import { slowestNotes } from './slowest.ts';
import {
  CHANGE_LABELS,
  clip,
  describeChange,
  describeSolution,
  firstLine,
  formatPeak,
  formatSlowest,
  tallyCases,
} from './summary.ts';

/** GitHub shows this many annotations of one level for a step. */
const ANNOTATIONS_PER_LEVEL = 10;
const ANNOTATION_CHARACTERS = 2000;
// These keep a summary below GitHub's 1 MiB, with room for other commands of the same step.
const SUMMARY_ROWS = 200;
const PROBLEM_ROWS = 500;
const SUMMARY_COLUMNS = 13;
const SUMMARY_CHARACTERS = 4000;
const CELL_CHARACTERS = 120;

/** The line of a compile error or of a cause, or else the whole file at fault. */
function locate(test: FlaggedTest): Record<string, string | number | null | undefined> {
  const { diagnosis, path, suite, kind, text } = test;
  const place = kind === 'CE' ? findErrorPlace(text, suite) : diagnosis;
  const file = place?.file === undefined ? null : findRepositoryPath(place.file);
  if (file === null) return { file: findRepositoryPath(path ?? suite) };
  return { file, line: place?.line, col: place?.column };
}

function annotation(level: 'error' | 'warning', test: FlaggedTest): string {
  const properties = Object.entries({ ...locate(test), title: formatTitle(test) }).flatMap(([name, value]) =>
    value ? [`${name}=${printable(String(value)).replace(/[%\n:,]/g, encodeURIComponent)}`] : [],
  );
  const message = printable(clip(test.text || test.kind, ANNOTATION_CHARACTERS)).replace(
    /[%\n]/g,
    encodeURIComponent,
  );
  return `::${level} ${properties.join(',')}::${message}\n`;
}

export function renderAnnotations(report: Report): string {
  const warnings = report.job === 'verify' ? flagTests(report, ['tolerated'], ANNOTATIONS_PER_LEVEL) : [];
  return [
    ...flagTests(report, ['failed', 'error'], ANNOTATIONS_PER_LEVEL).map((test) => annotation('error', test)),
    ...warnings.map((test) => annotation('warning', test)),
  ].join('');
}

function table(
  headings: readonly string[],
  rows: readonly (readonly string[])[],
  mostRows: number = SUMMARY_ROWS,
): Markup[] {
  if (rows.length === 0) return [];

  const body = rows
    .slice(0, mostRows)
    .map(
      (row) =>
        markup`<tr>${row.map((cell) => markup`<td>${cell && markup`<code>${clip(cell, CELL_CHARACTERS)}</code>`}</td>`)}</tr>`,
    );
  const rest = rows.length > mostRows && markup`<p>And ${rows.length - mostRows} more.</p>`;

  return [
    markup`<table><tr>${headings.map((heading) => markup`<th>${heading}</th>`)}</tr>${body}</table>${rest}`,
  ];
}

function problemTable({ problems }: RepositoryReport): Markup[] {
  const rows = putFailedFirst(problems).map((row) => [
    gatherRowFacts(row).label,
    row.folder,
    describeRow(row),
  ]);
  return table(['Result', 'Problem', 'Details'], rows, PROBLEM_ROWS);
}

/** The cause shows without a click. It is code, or GitHub would read an `@name` or a `#1` in it as a link. */
function failureBlock(test: FlaggedTest): Markup {
  const words = wordCause(test);
  const cause = words && markup`. ${words.label}: <code>${clip(words.sentence, SUMMARY_CHARACTERS)}</code>`;
  return markup`<details><summary>${formatTitle(test)}${cause}</summary><pre>${clip(test.text, SUMMARY_CHARACTERS)}</pre></details>`;
}

/** The summary is blocks of HTML, one to a line, so that GitHub reads no user's text as Markdown. */
export function renderJobSummary(report: Report): string {
  const { tone, label, text } = makeHeadline(report);
  const solutions = 'solutions' in report ? report.solutions : [];
  const changes = (report.job === 'test' && report.changes) || [];
  const shown = flagTests(
    report,
    report.job === 'verify' ? ['failed', 'error', 'tolerated'] : ['failed', 'error'],
    ANNOTATIONS_PER_LEVEL,
  );
  const slowness = report.job === 'stress' && report.ok ? slowestNotes(report) : [];
  const blocks = [
    markup`<h3>${{ good: '✅', bad: '❌', unsure: '⚠️' }[tone]} ${label}: ${clip(text, SUMMARY_CHARACTERS)}</h3>`,
    ...slowness.map((note) => markup`<p><code>${clip(note.trim(), SUMMARY_CHARACTERS)}</code></p>`),
    ...(isRepositoryReport(report) ? problemTable(report) : []),
    ...table(
      ['Verdict', 'Solution', 'Result', 'Slowest', 'Peak'],
      solutions.map((solution) => {
        const tally = tallyCases(solution.cases);
        return [
          solution.verdict,
          solution.name,
          describeSolution(solution),
          formatSlowest(tally),
          formatPeak(tally),
        ];
      }),
    ),
    ...tabulateScores(report).flatMap(({ title, headings, rows }) => [
      markup`<h4>${title}</h4>`,
      ...table(
        headings.slice(0, SUMMARY_COLUMNS),
        rows.map((row) => row.slice(0, SUMMARY_COLUMNS)),
      ),
    ]),
    ...table(
      ['Since the baseline', 'What'],
      changes.map((change) => [CHANGE_LABELS[change.kind], firstLine(describeChange(change))]),
    ),
    ...shown.map(failureBlock),
    ...(report.job === undefined ? [] : report.notices.map((notice) => markup`<p>Note: ${notice}</p>`)),
  ];

  return `\n${blocks.map(({ source }) => `${source.replaceAll('\n', '&#10;')}\n\n`).join('')}`;
}
