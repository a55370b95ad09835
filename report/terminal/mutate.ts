import { isHole, isUnproven, type MutantResult } from '../../model/mutate-report.ts';
import type { MutateReport } from '../../model/report.ts';
import { formatCount } from '../../model/units.ts';
import { makeTextExcerpt } from '../excerpt.ts';
import { describeEdit, describeHoles, groupHoles, listSavedPaths } from '../mutants.ts';
import { clip, printableName } from '../summary.ts';
import { excerptBlock } from './failure.ts';
import { INDENT, indented, paint, paintTone, table } from './style.ts';

const INPUT_LINES = 12;
const MOST_SURVIVOR_ROWS = 40;
const CODE_CHARACTERS = 140;

function showCode(code: string): string {
  return clip(printableName(code.trim().replaceAll('\t', ' ')), CODE_CHARACTERS);
}

function survivorLines(survivors: readonly MutantResult[], runs: number): string[] {
  if (survivors.length === 0) return [];

  const rows = survivors
    .slice(0, MOST_SURVIVOR_ROWS)
    .map((one) => [printableName(`${one.file}:${one.line}`), one.mistake, showCode(describeEdit(one))]);
  const restCount = survivors.length - rows.length;
  const tried = runs > 0 ? `, and none of ${formatCount(runs, 'new input')} showed them wrong` : '';
  return [
    '',
    `${paintTone('unsure', 'survivors')} These pass every test${tried}. They may be right programs.`,
    ...table([['Where', 'Mistake', 'Change'], ...rows]).map((line) => INDENT + line),
    ...(restCount > 0 ? [INDENT + paint.dim(`… ${restCount} more, which --html and --json list`)] : []),
  ];
}

function holeLines(mutant: MutantResult): string[] {
  const { file, line, column, from, to, mistake, changedLine } = mutant;
  const oldLine = changedLine.slice(0, column - 1) + from + changedLine.slice(column - 1 + to.length);
  // A line too long to show might be cut before the change.
  const [before, after] = oldLine.trim().length > CODE_CHARACTERS ? [from, to] : [oldLine, changedLine];
  return [
    '',
    `${paintTone('bad', 'hole')} ${paint.bold(mistake)}  ${printableName(`${file}:${line}`)}`,
    INDENT + paint.red(`- ${showCode(before)}`),
    INDENT + paint.green(`+ ${showCode(after)}`),
    ...groupHoles(mutant).flatMap((holes) => [
      ...indented(describeHoles(mutant, holes), 4),
      ...excerptBlock('Input', makeTextExcerpt(holes[0].input), INPUT_LINES),
    ]),
  ];
}

export function mutateLines(report: MutateReport): string[] {
  const { mutants, runs, interrupted } = report;
  const holes = mutants.filter(isHole);
  const savedLines = listSavedPaths(report).map((path) => `Saved ${printableName(path)}`);
  const isUnsaved = holes.length > 0 && savedLines.length === 0 && !interrupted;
  return [
    // Holes come last, nearest the prompt.
    ...survivorLines(mutants.filter(isUnproven), runs),
    ...holes.flatMap(holeLines),
    '',
    ...(isUnsaved ? ['Run it again with --save for a few cases that close every hole.'] : savedLines),
  ];
}
