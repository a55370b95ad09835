import type { Limits } from '../../model/limits.ts';
import type { TestReport, VerifiedSolution, VerifyReport } from '../../model/report.ts';
import { DETAILED_GROUPS, isFailure, type SolutionResult, VERDICTS } from '../../model/result.ts';
import type { SubtaskScore } from '../../model/scoring.ts';
import { type Markup, markup } from '../markup.ts';
import {
  formatPeak,
  formatScore,
  formatSlowest,
  formatTime,
  listGroups,
  listSubtaskNames,
  type Tally,
  tallyCases,
  tallyGroups,
} from '../summary.ts';
import { badge, scrollingTable } from './blocks.ts';
import { allowBreaks, findSharedFolder } from './names.ts';
import { timedOutWaiting } from './times.ts';
import { isAsExpected, pickTone, VERDICT_NAMES } from './verdicts.ts';

const ROOMY_COLUMNS = 8;

type AnySolution = SolutionResult | VerifiedSolution;

interface GroupCell {
  readonly tally: Tally;
  readonly tone: string;
  readonly isStopped: boolean;
  readonly row: number;
  readonly column: number;
  readonly title: string;
}

function groupCell({ tally, tone, isStopped, row, column, title }: GroupCell): Markup {
  const { verdict, passed, total } = tally;
  const count = isStopped ? 'stopped early' : verdict === 'RAN' ? String(total) : `${passed}/${total}`;
  const ending = isStopped ? `stopped early after ${passed} passed` : `${passed} of ${total} passed`;
  return markup`<td class="group"><button type="button" class="cell ${tone}" data-solution="${row}" data-group="${column}" aria-label="${title}: ${verdict} ${count}" title="${VERDICT_NAMES[verdict]}, ${ending}"><b>${verdict}</b> ${count}</button></td>`;
}

/** `verify` names them. Under `--fail-fast`, it is the group of the last case that ran. */
function listStoppedGroups(solution: AnySolution, report: TestReport | VerifyReport): readonly string[] {
  if ('stoppedGroups' in solution) return solution.stoppedGroups ?? [];
  const last = solution.cases.at(-1);
  const isCutShort = report.job === 'test' && !report.shard && solution.cases.length < report.caseCount;
  return isCutShort && last !== undefined && isFailure(last) ? [last.group] : [];
}

/** A row's heading: the verdict, the name, and for `verify` whether that is what the setter meant. */
export function solutionHeading(solution: AnySolution, folder: string): Markup {
  const { verdict, name } = solution;
  const audit =
    'asExpected' in solution &&
    (solution.asExpected
      ? markup`<small class="audit good">✓ As expected</small>`
      : markup`<small class="audit bad">✗ Not as expected</small>`);
  return markup`<th scope="row"><div class="solution">${badge(pickTone(verdict, isAsExpected(solution)), verdict)} <span>${allowBreaks(name.slice(folder.length))} ${audit}</span></div></th>`;
}

export function usageCells({ cases, limits: ownLimits }: SolutionResult, limits: Limits): Markup {
  const tally = tallyCases(cases);
  const waited = cases.find((result) => timedOutWaiting(result, ownLimits ?? limits));
  const slowest = waited ? `${formatTime(waited.wallMs, waited.reused)} wall` : formatSlowest(tally);
  return markup`<td class="figure">${slowest}</td><td class="figure">${formatPeak(tally)}</td>`;
}

export const USAGE_HEADINGS = markup`<th scope="col" class="figure">Slowest</th><th scope="col" class="figure">Memory</th>`;

export function folderNote(folder: string): Markup {
  return markup`${folder && markup` <small>in ${folder}</small>`}`;
}

function legend(solutions: readonly SolutionResult[], hasCells: boolean): Markup {
  const present = new Set(solutions.map(({ verdict }) => verdict));
  for (const { cases } of solutions) for (const { verdict } of cases) present.add(verdict);
  const entries = VERDICTS.filter((verdict) => present.has(verdict)).map(
    (verdict) => markup`<span><b>${verdict}</b> ${VERDICT_NAMES[verdict].toLowerCase()}</span> `,
  );
  const hint = hasCells && markup`<span>A cell counts the cases that passed. Choose one to see them.</span>`;
  return markup`<p class="aside legend">${entries}${hint}</p>`;
}

export function matrixSection(report: TestReport | VerifyReport): Markup {
  const solutions: readonly AnySolution[] = report.solutions;
  const allGroups = listGroups(solutions);
  // The problems of a library share no groups.
  const isLibrary = solutions.some(({ problem }) => problem !== undefined);
  if (allGroups.length === 0 && !isLibrary) return markup``;

  // With more groups, the list of cases is easier to read than their columns.
  const groups = allGroups.length <= DETAILED_GROUPS && !isLibrary ? allGroups : [];
  const folder = findSharedFolder(solutions);
  const isScored = solutions.some(({ score }) => score !== null);
  const rows = solutions.map((solution, row) => {
    const tallies = tallyGroups(solution.cases);
    const stoppedGroups = listStoppedGroups(solution, report);
    const cells = groups.map((group, column) => {
      const tally = tallies.get(group);
      if (tally === undefined) return markup`<td></td>`;
      const tone = pickTone(tally.verdict, isAsExpected(solution));
      const title = `${solution.name.slice(folder.length)}, ${group}`;
      return groupCell({ tally, tone, isStopped: stoppedGroups.includes(group), row, column, title });
    });
    const { passed, total } = tallyCases(solution.cases);
    const passedCell =
      groups.length === 0 && markup`<td class="figure">${total > 0 && `${passed}/${total}`}</td>`;
    return markup`<tr>${solutionHeading(solution, folder)}${isLibrary && markup`<td>${solution.problem}</td>`}
${isScored && markup`<td class="figure"><b>${formatScore(solution)}</b></td>`}${cells}${passedCell}${usageCells(solution, report.limits)}</tr>`;
  });

  const table = markup`<table id="matrix"${groups.length > ROOMY_COLUMNS && markup` class="dense"`}>
<thead><tr><th scope="col">Solution</th>${isLibrary && markup`<th scope="col">Problem</th>`}${isScored && markup`<th scope="col" class="figure">Score</th>`}
${groups.map((group) => markup`<th scope="col" class="group">${group}</th>`)}${groups.length === 0 && markup`<th scope="col" class="figure">Passed</th>`}${USAGE_HEADINGS}</tr></thead>
<tbody>${rows}</tbody></table>`;
  const title = groups.length > 0 ? 'Results by group' : 'Results';
  return markup`<section><h2>${title}${folderNote(folder)}</h2>${scrollingTable(title, table)}${legend(solutions, groups.length > 0)}</section>`;
}

function subtaskCell(subtask: SubtaskScore | undefined): Markup {
  if (subtask === undefined) return markup`<td></td>`;
  const isFull = subtask.maxScore !== null && subtask.score >= subtask.maxScore;
  return markup`<td class="figure${isFull ? ' full' : subtask.score === 0 && ' none'}">${formatScore(subtask)}</td>`;
}

export function subtaskSection(solutions: readonly SolutionResult[]): Markup {
  const names = listSubtaskNames(solutions);
  if (names.length === 0) return markup``;

  const folder = findSharedFolder(solutions);
  const rows = solutions.map((solution) => {
    const subtasks = new Map(solution.subtasks?.map((subtask) => [subtask.name, subtask]));
    return markup`<tr><th scope="row"><div class="solution"><span>${allowBreaks(solution.name.slice(folder.length))}</span></div></th>${names.map((name) => subtaskCell(subtasks.get(name)))}</tr>`;
  });

  const table = markup`<table id="subtasks">
<thead><tr><th scope="col">Solution</th>${names.map((name) => markup`<th scope="col" class="figure">${name}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table>`;
  return markup`<section><h2>Points by subtask</h2>${scrollingTable('Points by subtask', table, 'compact')}</section>`;
}
