import type { Limits } from '../../model/limits.ts';
import { printable } from '../../model/printable.ts';
import type { CaseResult, SolutionResult } from '../../model/result.ts';
import { quoteWord } from '../../model/shell-words.ts';
import { escapeJsonCharacter } from '../json.ts';
import { type Markup, markup } from '../markup.ts';
import { clip, firstLine, listGroups, printableName } from '../summary.ts';
import { summarizeFault } from './lead.ts';
import { findSharedFolder } from './names.ts';
import { type CaseRow, type PageData, type RareFacts, WHOLE_SOLUTION } from './page-data.ts';
import { failurePanels } from './panels.ts';
import { pickShownMs, timedOutWaiting } from './times.ts';
import { isAsExpected } from './verdicts.ts';

const MESSAGE_CHARACTERS = 200;

function shorten(message: string): string {
  return message && printable(clip(firstLine(message), MESSAGE_CHARACTERS));
}

function listRareFacts(result: CaseResult, limits: Limits): [RareFacts] | [] {
  if (result.verdict === 'AC') return [];

  const { name } = result;
  const caseFlag = name.startsWith('-') ? quoteWord(`--case=${name}`) : `--case ${quoteWord(name)}`;
  const facts: RareFacts = {
    ...(timedOutWaiting(result, limits) && { isWallTime: true }),
    ...(caseFlag !== `--case ${name}` && { caseFlag: printable(caseFlag) }),
  };
  return Object.keys(facts).length > 0 ? [facts] : [];
}

function listRows(
  solution: SolutionResult,
  position: number,
  groupIndexes: ReadonlyMap<string, number>,
  limits: Limits,
): CaseRow[] {
  const rows = solution.cases.map((result): CaseRow => {
    const { group, index, name, verdict, peakBytes, inputBytes, message } = result;
    const timeMs = pickShownMs(result, limits);
    return [
      position,
      groupIndexes.get(group) ?? 0,
      index,
      printable(name),
      verdict,
      timeMs && Math.round(timeMs * 100) / 100,
      peakBytes,
      inputBytes,
      shorten((result.reused ? '(reused) ' : '') + (message || (result.undiagnosed ?? ''))),
      ...listRareFacts(result, limits),
    ];
  });
  if (solution.message === undefined) return rows;

  const reason = shorten(summarizeFault(solution));
  return [
    [position, WHOLE_SOLUTION, WHOLE_SOLUTION, '', solution.verdict, null, null, null, reason],
    ...rows,
  ];
}

function dataScript(solutions: readonly SolutionResult[], limits: Limits): Markup {
  const groups = listGroups(solutions);
  const groupIndexes = new Map(groups.map((group, index) => [group, index]));
  const folder = findSharedFolder(solutions);
  const findSharedLimit = (key: keyof Limits): number | null =>
    solutions.every((solution) => (solution.limits ?? limits)[key] === limits[key]) ? limits[key] : null;

  const data: PageData = {
    sharedFolder: printableName(folder),
    solutions: solutions.map((solution) => ({
      name: printableName(solution.name.slice(folder.length)),
      asExpected: isAsExpected(solution),
      replay: solution.replay && printable(solution.replay),
    })),
    groups: groups.map(printableName),
    timeLimitMs: findSharedLimit('cpuMs'),
    memoryLimitBytes: findSharedLimit('memoryBytes'),
    cases: solutions.flatMap((solution, position) =>
      listRows(solution, position, groupIndexes, solution.limits ?? limits),
    ),
  };
  const source = JSON.stringify(data).replace(/[<>]/g, escapeJsonCharacter);

  return markup`<script type="application/json" id="data">${{ source }}</script>`;
}

/** The filters, and the failures, plots and list that they narrow. The script fills the empty elements. */
export function caseSections(solutions: readonly SolutionResult[], limits: Limits): Markup {
  const panels = failurePanels(solutions);
  const hasUnchecked = solutions.some(({ cases }) => cases.some(({ verdict }) => verdict === 'RAN'));
  const title = hasUnchecked ? 'Failures and unchecked outputs' : 'Failures';
  const failures = markup`<section id="failures"${panels.length === 0 && ' hidden'}><h2>${title} <small></small></h2><div id="panels">${panels}</div></section>`;
  if (solutions.every(({ cases }) => cases.length === 0)) return failures;

  return markup`<noscript><p class="notice">The filters, the plots and the list of cases need JavaScript.</p></noscript>
<form id="filters" role="search" aria-label="Filter the cases" hidden></form>
${failures}<section id="plots"></section><section id="cases"></section>${dataScript(solutions, limits)}`;
}
