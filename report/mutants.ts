// The words that every display of `mutate` shares.
import { groupBy } from '../model/group-by.ts';
import {
  type Hole,
  isHole,
  isUnproven,
  type MutantResult,
  type NumberedMutant,
} from '../model/mutate-report.ts';
import type { MutateReport } from '../model/report.ts';
import { formatCount } from '../model/units.ts';

export function describeEdit({ from, to }: NumberedMutant): string {
  return `${from.trim()}  →  ${to.trim() || '(nothing)'}`;
}

/** A mutant's holes, with those that have the same input together. */
export function groupHoles({ holes }: MutantResult): [Hole, ...Hole[]][] {
  return [...groupBy(holes, ({ input }) => input).values()];
}

export function describeHoles({ killedBy }: MutantResult, holes: readonly [Hole, ...Hole[]]): string {
  const [{ verdict, message }] = holes;
  const names = holes.flatMap(({ subtask }) => subtask ?? []);
  const subtasks = `the ${names.length === 1 ? 'subtask' : 'subtasks'} ${names.join(', ')}`;
  const claim =
    killedBy === null
      ? `It passes every test, yet gets ${verdict} on this input${names.length > 0 ? ` of ${subtasks}` : ''}`
      : `It earns ${subtasks}, yet gets ${verdict} on this input, which is valid there`;
  return `${claim}.
${message}`.trimEnd();
}

export function listSavedPaths({ mutants }: MutateReport): string[] {
  return [
    ...new Set(mutants.flatMap(({ holes }) => holes.flatMap(({ savedPath }) => savedPath ?? []))),
  ].sort();
}

/** Only a run that judged every mutant, and searched every survivor, is a `PASS`. */
export function describeMutation(report: MutateReport): { label: string; text: string } {
  const { mutants, unreached, runs } = report;
  const holeCount = mutants.filter(isHole).length;
  const unprovenCount = mutants.filter(isUnproven).length;
  const killedCount = mutants.length - holeCount - unprovenCount;
  const counts = [
    `${killedCount} killed`,
    ...(unprovenCount > 0 ? [`${unprovenCount} survived with no input that shows them wrong`] : []),
    ...(unreached.length > 0 ? [`${unreached.length} not reached`] : []),
  ];

  const total = formatCount(mutants.length + unreached.length, 'mutant');
  if (mutants.length === 0 && !report.ok && !report.interrupted)
    return {
      label: 'FAIL',
      text: `Nothing was measured: ${unreached.length} not reached, and no mutant judged`,
    };

  const isWhole = mutants.length > 0 && unreached.length === 0 && (runs > 0 || unprovenCount === 0);
  return {
    label: holeCount > 0 ? 'FAIL' : isWhole ? 'PASS' : 'RAN',
    text: `${formatCount(holeCount, 'hole')} among ${total}: ${counts.join(', ')}`,
  };
}
