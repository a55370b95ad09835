import type { Limits } from '../../model/limits.ts';
import { printable } from '../../model/printable.ts';
import type { CaseResult, SolutionResult } from '../../model/result.ts';
import { escapeJsonCharacter } from '../json.ts';
import { type Markup, markup } from '../markup.ts';
import { clip, firstLine, listGroups, pickTimeMs, printableName } from '../summary.ts';
import { badge, failureBody, textBlock } from './failure.ts';
import { type CaseRow, failureId, type PageData } from './page-data.ts';

/** The page's failure panels are shared among the failing solutions. Each gets at least one. */
const FAILURE_PANELS = 1000;
const MESSAGE_CHARACTERS = 200;

function dataScript(solutions: readonly SolutionResult[], limits: Limits): Markup {
  const groups = listGroups(solutions);
  const groupIndexes = new Map(groups.map((group, index) => [group, index]));
  const data: PageData = {
    solutions: solutions.map(({ name }) => printableName(name)),
    groups: groups.map(printableName),
    timeLimitMs: limits.cpuMs,
    memoryLimitBytes: limits.memoryBytes,
    cases: solutions.flatMap(({ cases }, solution) =>
      cases.map((result): CaseRow => {
        const { group, index, name, verdict, peakBytes, inputBytes, message } = result;
        const remark = (result.reused ? '(reused) ' : '') + (message || (result.undiagnosed ?? ''));
        const brief = remark && printable(clip(firstLine(remark), MESSAGE_CHARACTERS));
        return [
          solution,
          groupIndexes.get(group) ?? 0,
          index,
          printable(name),
          verdict,
          pickTimeMs(result),
          peakBytes,
          inputBytes,
          brief,
        ];
      }),
    ),
  };
  const source = JSON.stringify(data).replace(/[<>]/g, escapeJsonCharacter);

  return markup`<script type="application/json" id="data">${{ source }}</script>`;
}

function hasPanel({ verdict, detail, diagnosis, subtest }: CaseResult): boolean {
  return verdict !== 'AC' && (detail ?? diagnosis ?? subtest) !== undefined;
}

function failurePanels(solutions: readonly SolutionResult[]): Markup[] {
  const failing = solutions.filter(({ verdict }) => verdict !== 'AC');
  const panelsEach = Math.ceil(
    FAILURE_PANELS /
      solutions.filter(({ verdict, cases }) => verdict === 'CE' || cases.some(hasPanel)).length,
  );
  return solutions.flatMap((solution, solutionIndex) => {
    const isFirst = solution === failing[0];
    if (solution.verdict === 'CE') {
      return markup`<details class="card" data-solution="${solutionIndex}"${isFirst && ' open'}><summary>${badge('CE')} <b>${solution.name}</b> <span>It did not compile</span></summary>
<div class="body">${textBlock('Compiler', solution.message ?? '')}</div></details>`;
    }
    const fault =
      solution.message !== undefined &&
      markup`<details class="card" data-solution="${solutionIndex}"${isFirst && ' open'}><summary>${badge(solution.verdict)} <b>${solution.name}</b> <span>${firstLine(solution.message)}</span></summary>
<div class="body">${textBlock('Cause', solution.message)}</div></details>`;
    const casePanels = solution.cases
      .filter(hasPanel)
      .slice(0, panelsEach)
      .map((result, rank) => {
        const { index, name, verdict, message, detail } = result;
        const title = solutions.length > 1 ? `${solution.name} · ${name}` : name;
        return markup`<details class="card" id="${failureId(solutionIndex, index)}"${isFirst && rank === 0 && ' open'}><summary>${badge(verdict)} <b>${title}</b> <span>${firstLine(message)}</span></summary>
<div class="body">${failureBody(result, detail)}</div></details>`;
      });
    return fault ? [fault, ...casePanels] : casePanels;
  });
}

/** The filters, and the plots, failures and list that they narrow. The script fills the empty elements. */
export function caseSections(solutions: readonly SolutionResult[], limits: Limits): Markup {
  const panels = failurePanels(solutions);
  const hasUnchecked = solutions.some(({ cases }) => cases.some(({ verdict }) => verdict === 'RAN'));
  const title = hasUnchecked ? 'Failures and unchecked outputs' : 'Failures';
  const failures =
    panels.length > 0 &&
    markup`<section id="failures"><h2>${title} <small></small></h2>${panels}<button type="button" class="more" hidden></button></section>`;
  if (solutions.every(({ cases }) => cases.length === 0)) return markup`${failures}`;

  return markup`<noscript><p class="notice">The filters, the plots and the list of cases need JavaScript.</p></noscript>
<form id="filters" role="search" aria-label="Filter the cases" hidden></form>
<section id="plots" aria-label="Plots"></section>${failures}<section id="cases"></section>${dataScript(solutions, limits)}`;
}
