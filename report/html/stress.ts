import type { StressReport } from '../../model/report.ts';
import type { Growth } from '../../model/slowest.ts';
import { formatCount } from '../../model/units.ts';
import { counterexampleNotes, describeSaving } from '../counterexample.ts';
import { makeTextExcerpt, toFailureDetail } from '../excerpt.ts';
import { type Markup, markup } from '../markup.ts';
import { describeSlowest, describeTime } from '../slowest.ts';
import { card, inputBlock, textBlock } from './blocks.ts';
import { failureBody } from './failure.ts';
import { VERDICT_NAMES } from './verdicts.ts';

function counterexampleSection({ counterexample, compileError }: StressReport): Markup {
  if (compileError !== undefined) return card(VERDICT_NAMES.CE, textBlock('Compiler', compileError));
  if (counterexample === null) return markup``;

  const notes = counterexampleNotes(counterexample).map((note) => markup`<p class="aside">${note}</p>`);
  const body = failureBody(counterexample, toFailureDetail(counterexample));
  return card(VERDICT_NAMES[counterexample.verdict], markup`${body}${notes}`);
}

function growthTable({ points }: Growth): Markup {
  if (points.length === 0) return markup``;

  const longestMs = Math.max(1, ...points.map(({ cpuMs }) => cpuMs));
  const rows = points.map(
    (point) =>
      markup`<tr><th scope="row" class="figure">${formatCount(point.valueCount, 'value')}</th><td class="figure">${describeTime(point)}</td>
<td><div class="bar${point.isPastLimit && ' TLE'}" style="width: ${Math.ceil((100 * point.cpuMs) / longestMs)}%"></div></td></tr>`,
  );
  return markup`<table class="growth" aria-label="Time by the size of the input"><tbody>${rows}</tbody></table>`;
}

function slowestSection({ slowest, counterexample, interrupted }: StressReport): Markup {
  if (slowest === undefined) return markup``;

  const { growth, savedPath } = slowest;
  const input =
    counterexample === null &&
    markup`${inputBlock(makeTextExcerpt(slowest.input))}<p class="aside">${describeSaving(savedPath)}</p>`;
  return card(
    'Slowest input',
    markup`<p class="message">${describeSlowest(slowest, interrupted).join('\n')}</p>${growthTable(growth)}${input}`,
  );
}

export function stressSections(report: StressReport): Markup {
  return markup`${counterexampleSection(report)}${slowestSection(report)}`;
}
