import type { Report } from '../../model/report.ts';
import { type Markup, markup } from '../markup.ts';
import { tabulateScores } from '../scores/tables.ts';
import { scrollingTable } from './blocks.ts';
import { findSharedFolder } from './names.ts';

const MOST_ROWS = 5000;

/** The comparisons come first, as the table of cases is long. */
export function scoreSections(report: Report): Markup[] {
  const solutions = report.job === 'test' ? report.solutions : [];
  const folder = findSharedFolder(solutions);
  const shortNames = new Map(solutions.map(({ name }) => [name, name.slice(folder.length)]));

  return tabulateScores(report)
    .toReversed()
    .map(({ title, headings, rows }) => {
      const part =
        rows.length > MOST_ROWS && markup` <small>the first ${MOST_ROWS} of ${rows.length}</small>`;
      const holdsNames = headings.map((heading) => heading === 'Case' || heading === 'Solution');
      const align = (column: number): Markup => markup`${!holdsNames[column] && markup` class="figure"`}`;
      const cell = (text: string, column: number): Markup =>
        markup`<td${align(column)}>${headings[column] === 'Solution' ? (shortNames.get(text) ?? text) : text}</td>`;
      const body = rows.slice(0, MOST_ROWS).map((row) => markup`<tr>${row.map(cell)}</tr>`);

      const table = markup`<table>
<thead><tr>${headings.map((heading, column) => markup`<th scope="col"${align(column)}>${shortNames.get(heading) ?? heading}</th>`)}</tr></thead>
<tbody>${body}</tbody></table>`;
      return markup`<section><h2>${title}${part}</h2>${scrollingTable(title, table, 'scores compact')}</section>`;
    });
}
