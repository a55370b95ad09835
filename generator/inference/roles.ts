// What the evidence of a survey says that a column or a block is.
import { MANY_VALUES } from './bounds.ts';
import type { Column, Relation } from './column.ts';
import type { GraphEvidence } from './graph-evidence.ts';
import { type Count, findListCount, PLAIN_COUNT, type Row, type Rows, type Step } from './layout.ts';
import type { Survey } from './survey.ts';

/** The length of a word where an earlier number gives it. `taken` are slots to pass over in a tie. */
export function findWordLength(column: Column, taken: readonly number[]): Count | null {
  const { wordCount, count, lengths, values, relations } = column;
  const isLikelyWord = wordCount > 0 || (column.isInteger && values.min >= 0 && lengths.max >= 3);
  if (!isLikelyWord || !column.isSpelledOut || (lengths.max === 1 && count > 1)) return null;

  const fitting = relations.filter(({ other, lengthGap }) => other.isInteger && lengthGap.isOnly(0));
  const relation = fitting.find(({ slot }) => !taken.includes(slot)) ?? fitting[0];
  return relation === undefined ? null : { ...PLAIN_COUNT, slots: [relation.slot] };
}

/** The graph that rows most likely hold, if any. */
export function findGraph(survey: Survey, rows: Rows): GraphEvidence | null {
  const [from, to] = survey.findColumns(rows.row).fields;
  if (!from?.isInteger || !to?.isInteger) return null;
  const { gap, wasEqual } = to.relations.at(-1) as Relation;

  const isLikely = ({ slot, firstVertex, isConnected, rule }: GraphEvidence): boolean => {
    if (Math.min(from.values.min, to.values.min) !== firstVertex) return false;
    if (rows.count.slots.includes(slot)) return rows.count.pattern === 'A-1' && isConnected;
    if (rows.count.pattern !== 'A') return false;
    // A multigraph has loops, so repeats without one are left to `u!=v`.
    if (rule === 'multi' && !(wasEqual && gap.min < 0)) return false;

    const isReached = [from, to].some(({ relations }) =>
      relations.some((relation) => relation.slot === slot && relation.gap.max === firstVertex - 1),
    );
    // Rising pairs are as likely to be intervals, unless they are few and always connect the vertices.
    return isReached && from.count >= 3 && (gap.min <= 0 || (isConnected && from.count < MANY_VALUES));
  };
  return survey.listGraphs(rows).find(isLikely) ?? null;
}

/** The counts whose product is how many values one item of a layout holds. */
export interface Volume {
  readonly counts: readonly Count[];
  readonly isInTests: boolean;
}

function listRowLengths(survey: Survey, row: Row, taken: readonly number[]): Count[] {
  const lengths = survey.findColumns(row).fields.map((column) => findWordLength(column, taken));
  return [...lengths, findListCount(row)].filter((count) => count !== null);
}

export function listVolumes(survey: Survey, steps: readonly Step[], isInTests = false): Volume[] {
  return steps.flatMap((step): Volume[] => {
    if (step.kind === 'tests') return listVolumes(survey, step.steps, true);
    if (step.kind === 'queries') return [{ counts: [step.count], isInTests }];
    if (step.kind === 'row')
      return listRowLengths(survey, step, []).map((count) => ({ counts: [count], isInTests }));

    const graph = findGraph(survey, step);
    const products = [
      [step.count],
      ...listRowLengths(survey, step.row, step.count.slots).map((length) => [step.count, length]),
      ...(graph === null ? [] : [[{ ...PLAIN_COUNT, slots: [graph.slot] }]]),
    ];
    return products.map((counts) => ({ counts, isInTests }));
  });
}

/** The earlier number that a column never exceeds, where that is unlikely to be chance. The count of its own rows comes last. */
export function findCeiling(
  column: Column,
  isSize: (other: Column) => boolean,
  rowCount?: Column,
): Relation | null {
  if (!column.isInteger || column.values.min < 0) return null;
  const isFlag = column.values.max <= 1 || (column.count >= MANY_VALUES && column.values.max <= 9);

  const isLikely = ({ other, gap }: Relation): boolean => {
    if (!other.isInteger || gap.max > 0) return false;
    const isReached = gap.max === 0 || (gap.max === -1 && column.count >= 3);
    if (!isSize(other)) return isReached && column.count >= 6 && column.count > other.count && !isFlag;
    if (isFlag && other.values.max > 2 * column.values.max) return false;
    return isReached ? column.count >= 2 : column.count >= 6 && 2 * column.values.max >= other.values.max;
  };
  const [tightest = null] = column.relations
    .filter(isLikely)
    .sort(
      (left, right) =>
        Number(left.other === rowCount) - Number(right.other === rowCount) ||
        Number(isSize(right.other)) - Number(isSize(left.other)) ||
        right.gap.max - left.gap.max ||
        right.other.values.max - left.other.values.max,
    );
  return tightest;
}

/** The number just before a column, if the column is never below it, as in `l r`. */
export function findFloor(column: Column, previous: Column | undefined): Relation | null {
  const relation = column.relations.at(-1);
  if (relation === undefined || relation.other !== previous || !column.isInteger || !previous.isInteger)
    return null;

  const isAlike = column.values.min <= previous.values.max;
  return relation.gap.min >= 0 && relation.gap.max > 0 && column.count >= 5 && isAlike ? relation : null;
}

/** Whether a column lies on both sides of the one just before it, but never on it, as the ends of an edge do. */
export function avoidsPrevious(column: Column, previous: Column): boolean {
  const relation = column.relations.at(-1);
  if (relation?.other !== previous || !column.isInteger || !previous.isInteger) return false;
  return !relation.wasEqual && relation.gap.min < 0 && relation.gap.max > 0 && column.count >= 10;
}
