import {
  isHole,
  type MutantResult,
  type MutatedSource,
  type NumberedMutant,
} from '../../model/mutate-report.ts';
import type { MutateReport } from '../../model/report.ts';
import { makeTextExcerpt } from '../excerpt.ts';
import { type Markup, markup } from '../markup.ts';
import { describeHoles, groupHoles } from '../mutants.ts';
import { badge, excerptBlock, inputBlock } from './blocks.ts';

function changedCode({ changedLine, column, to }: NumberedMutant): Markup {
  const [before, after] = [changedLine.slice(0, column - 1), changedLine.slice(column - 1 + to.length)];
  return markup`<code>${before}<mark>${to}</mark>${after}</code>`;
}

function evidence(mutant: MutantResult): Markup[] {
  return groupHoles(mutant).map((holes) => {
    const [{ input, expected, actual }] = holes;
    const texts = [
      inputBlock(makeTextExcerpt(input)),
      excerptBlock('Expected', makeTextExcerpt(expected)),
      excerptBlock('Output', makeTextExcerpt(actual)),
    ];
    const saved = holes.flatMap(({ savedPath }) => savedPath ?? []).join(', ');
    return markup`<div class="evidence"><p class="message">${describeHoles(mutant, holes)}${saved && `\nClosed by ${saved}.`}</p><div class="texts">${texts}</div></div>`;
  });
}

function mutantRow(mutant: NumberedMutant | MutantResult): Markup {
  const isJudged = 'status' in mutant;
  const [tone, label] = !isJudged
    ? ['RAN', 'not reached']
    : isHole(mutant)
      ? ['bad', 'hole']
      : ['unsure', 'survived'];
  return markup`<div class="mutant ${tone}" id="mutant-${mutant.index}"><div class="line"><i></i>${changedCode(mutant)}<small>${mutant.mistake} ${badge(tone, label)}</small></div>${isJudged && evidence(mutant)}</div>`;
}

function sourceSection({ file, text }: MutatedSource, report: MutateReport): Markup {
  const mutants = report.mutants.filter((mutant) => mutant.file === file);
  const unreached = report.unreached.filter((mutant) => mutant.file === file);
  const lines = text.replace(/[\r\n]+$/, '').split(/\r\n?|\n/);

  const rows = lines.map((code, index) => {
    const isHere = ({ line }: NumberedMutant): boolean => line === index + 1;
    const here = mutants.filter(isHere);
    const survivors = here.filter(({ status }) => status === 'survived');
    const killedCount = here.length - survivors.length;
    return markup`<div class="line"><i>${index + 1}</i><code>${code}</code><small>${killedCount > 0 && `${killedCount} killed`}</small></div>${[...survivors, ...unreached.filter(isHere)].map(mutantRow)}`;
  });
  return markup`<section><h2>${file} <small>with each mistake that survived below its line</small></h2><div class="card source">${rows}</div></section>`;
}

function holeIndex(holes: readonly MutantResult[]): Markup {
  if (holes.length === 0) return markup``;
  const items = holes.map(
    ({ index, file, line, mistake, from, to }) =>
      markup`<li><a href="#mutant-${index}">${file}:${line}</a> ${mistake}: <code>${from}</code> → <code>${to || '(nothing)'}</code></li>`,
  );
  return markup`<section><h2>Holes <small>mistakes that the tests let through</small></h2><ul class="card changes holes" tabindex="0">${items}</ul></section>`;
}

/** Each source, with the mutants that survived below the lines that they change. */
export function mutantSections(report: MutateReport): Markup {
  return markup`${holeIndex(report.mutants.filter(isHole))}${report.sources.map((source) => sourceSection(source, report))}`;
}
