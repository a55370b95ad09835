import type { Report } from '../../model/report.ts';
import { type Markup, markup } from '../markup.ts';
import { tabulateScores } from '../scores/tables.ts';

const MOST_ROWS = 5000;

/** The comparisons come first, as the table of cases is long. */
export function scoreSections(report: Report): Markup[] {
  return tabulateScores(report)
    .toReversed()
    .map(({ title, headings, rows }) => {
      const part =
        rows.length > MOST_ROWS && markup` <small>the first ${MOST_ROWS} of ${rows.length}</small>`;
      const body = rows
        .slice(0, MOST_ROWS)
        .map((row) => markup`<tr>${row.map((cell) => markup`<td class="figure">${cell}</td>`)}</tr>`);

      return markup`<section><h2>${title}${part}</h2><div class="card scroll scores" tabindex="0"><table>
<thead><tr>${headings.map((heading) => markup`<th scope="col" class="figure">${heading}</th>`)}</tr></thead>
<tbody>${body}</tbody></table></div></section>`;
    });
}
