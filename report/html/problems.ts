import type { ProblemRow, RepositoryReport, VerifyReport } from '../../model/report.ts';
import { formatCount } from '../../model/units.ts';
import { type Markup, markup } from '../markup.ts';
import { describeRow, gatherRowFacts, listOwnNotices, putFailedFirst } from '../problems.ts';
import { describeLimits, describeSolution, firstLine, formatScore } from '../summary.ts';
import { badge, scrollingTable } from './blocks.ts';
import { findingCards } from './findings.ts';
import { folderNote, solutionHeading, USAGE_HEADINGS, usageCells } from './matrix.ts';
import { findSharedFolder } from './names.ts';

function solutionTable({ solutions, limits }: VerifyReport): Markup {
  if (solutions.length === 0) return markup``;

  const folder = findSharedFolder(solutions);
  const rows = solutions.map((solution) => {
    const { stoppedGroups, score } = solution;
    const result = stoppedGroups
      ? `stopped early in ${formatCount(stoppedGroups.length, 'group')}${score === null ? '' : `, score ${formatScore(solution)}`}`
      : describeSolution(solution);
    return markup`<tr>${solutionHeading(solution, folder)}<td class="name"><span>${result}</span></td>${usageCells(solution, limits)}</tr>`;
  });
  const table = markup`<table><thead><tr><th scope="col">Solution${folderNote(folder)}</th><th scope="col">Result</th>${USAGE_HEADINGS}</tr></thead><tbody>${rows}</tbody></table>`;
  return scrollingTable('Solutions', table);
}

function problemBody(row: ProblemRow, report: RepositoryReport): Markup {
  if (row.job === undefined) return markup`<p class="message">${row.error}</p>`;

  const notices = listOwnNotices(row, report).map((notice) => markup`<p class="notice">${notice}</p>`);
  return markup`<p class="about">${row.problem}, ${describeLimits(row.limits)}</p>${notices}${findingCards(row.findings)}${solutionTable(row)}`;
}

/** A row for each problem, which opens to its findings and its solutions. */
export function problemSection(report: RepositoryReport): Markup {
  const rows = putFailedFirst(report.problems).map((row) => {
    const { tone, label, message } = gatherRowFacts(row);
    const reason = !row.ok && message !== '' && markup`<span class="reason">${firstLine(message)}</span>`;
    return markup`<details class="card problem"><summary>${badge(tone, label)} <b>${row.folder}</b> <span>${row.job !== undefined && describeRow(row)}</span>${reason}</summary>
<div class="body">${problemBody(row, report)}</div></details>`;
  });
  return markup`<section id="problems"><h2>Problems</h2>${rows}</section>`;
}
