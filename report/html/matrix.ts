import type { VerifiedSolution } from '../../model/report.ts';
import type { SolutionResult } from '../../model/result.ts';
import { type Markup, markup } from '../markup.ts';
import {
  formatPeak,
  formatScore,
  formatSlowest,
  listGroups,
  listSubtaskNames,
  type Tally,
  tallyCases,
  tallyGroups,
} from '../summary.ts';
import { badge } from './failure.ts';

/** With more groups than this, the matrix has no group columns: the list of cases is easier to read. */
const GROUP_COLUMNS = 60;
const ROOMY_COLUMNS = 8;

function groupCell(tally: Tally | undefined, solution: number, group: number, title: string): Markup {
  if (tally === undefined) return markup`<td></td>`;
  const { verdict, passed, total } = tally;
  return markup`<td><button type="button" class="cell ${verdict}" data-solution="${solution}" data-group="${group}" aria-label="${title}: ${verdict}, ${passed} of ${total} passed"><b>${verdict}</b> ${passed}/${total}</button></td>`;
}

export function matrixSection(solutions: readonly (SolutionResult | VerifiedSolution)[]): Markup {
  const allGroups = listGroups(solutions);
  // The problems of a library share no groups.
  const isLibrary = solutions.some(({ problem }) => problem !== undefined);
  if (allGroups.length === 0 && !isLibrary) return markup``;

  const groups = allGroups.length <= GROUP_COLUMNS && !isLibrary ? allGroups : [];
  const isScored = solutions.some(({ score }) => score !== null);
  const rows = solutions.map((solution, row) => {
    const tallies = tallyGroups(solution.cases);
    const tally = tallyCases(solution.cases);
    const audit = 'asExpected' in solution && !solution.asExpected && badge('bad', 'not as expected');
    return markup`<tr><th scope="row">${badge(solution.verdict)} ${solution.name} ${audit}</th>${isLibrary && markup`<td>${solution.problem}</td>`}
${isScored && markup`<td class="figure"><b>${formatScore(solution)}</b></td>`}
${groups.map((group, column) => groupCell(tallies.get(group), row, column, `${solution.name}, ${group}`))}
<td class="figure">${formatSlowest(tally)}</td><td class="figure">${formatPeak(tally)}</td></tr>`;
  });

  return markup`<section><h2>Solutions and groups <small>cases passed</small></h2><div class="card scroll" tabindex="0"><table id="matrix"${groups.length > ROOMY_COLUMNS && markup` class="dense"`}>
<thead><tr><th scope="col">Solution</th>${isLibrary && markup`<th scope="col">Problem</th>`}${isScored && markup`<th scope="col" class="figure">Score</th>`}
${groups.map((group) => markup`<th scope="col" class="group">${group}</th>`)}
<th scope="col" class="figure">Slowest</th><th scope="col" class="figure">Peak</th></tr></thead>
<tbody>${rows}</tbody></table></div></section>`;
}

export function subtaskSection(solutions: readonly SolutionResult[]): Markup {
  const names = listSubtaskNames(solutions);
  if (names.length === 0) return markup``;

  const rows = solutions.map((solution) => {
    const scores = new Map(solution.subtasks?.map((subtask) => [subtask.name, formatScore(subtask)]));
    return markup`<tr><th scope="row">${solution.name}</th>${names.map((name) => markup`<td class="figure">${scores.get(name)}</td>`)}</tr>`;
  });

  return markup`<section><h2>Subtasks</h2><div class="card scroll" tabindex="0"><table id="subtasks">
<thead><tr><th scope="col">Solution</th>${names.map((name) => markup`<th scope="col" class="figure">${name}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div></section>`;
}
