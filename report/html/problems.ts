import type { ProblemRow, RepositoryReport, VerifiedSolution } from '../../model/report.ts';
import { type Markup, markup } from '../markup.ts';
import { describeRow, gatherRowFacts, listOwnNotices, putFailedFirst } from '../problems.ts';
import { describeLimits, describeSolution, formatPeak, formatSlowest, tallyCases } from '../summary.ts';
import { badge } from './failure.ts';
import { findingCards } from './findings.ts';

function solutionTable(solutions: readonly VerifiedSolution[]): Markup {
  if (solutions.length === 0) return markup``;

  const rows = solutions.map((solution) => {
    const tally = tallyCases(solution.cases);
    return markup`<tr><th scope="row">${badge(solution.verdict)} ${solution.name} ${!solution.asExpected && badge('bad', 'not as expected')}</th>
<td>${describeSolution(solution)}</td><td class="figure">${formatSlowest(tally)}</td><td class="figure">${formatPeak(tally)}</td></tr>`;
  });
  return markup`<div class="card scroll" tabindex="0"><table><thead><tr><th scope="col">Solution</th><th scope="col">Result</th>
<th scope="col" class="figure">Slowest</th><th scope="col" class="figure">Peak</th></tr></thead><tbody>${rows}</tbody></table></div>`;
}

function problemBody(row: ProblemRow, report: RepositoryReport): Markup {
  if (row.job === undefined) return markup`<p class="message">${row.error}</p>`;

  const notices = listOwnNotices(row, report).map((notice) => markup`<p class="notice">${notice}</p>`);
  return markup`<p class="about">${row.problem}, ${describeLimits(row.limits)}</p>${notices}${findingCards(row.findings)}${solutionTable(row.solutions)}`;
}

/** A row for each problem, which opens to its findings and its solutions. */
export function problemSection(report: RepositoryReport): Markup {
  const rows = putFailedFirst(report.problems).map((row) => {
    const { tone, label } = gatherRowFacts(row);
    return markup`<details class="card problem"><summary>${badge(tone, label)} <b>${row.folder}</b> <span>${describeRow(row)}</span></summary>
<div class="body">${problemBody(row, report)}</div></details>`;
  });
  return markup`<section id="problems"><h2>Problems</h2>${rows}</section>`;
}
