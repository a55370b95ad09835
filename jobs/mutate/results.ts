import { readContentText } from '../../model/content.ts';
import type { Hole, MutantResult, Mutation, NumberedMutant } from '../../model/mutate-report.ts';
import { formatCount } from '../../model/units.ts';
import type { Trial } from './trial.ts';

function describeMutant({ index, mutant: { source, change, ...mutant } }: Trial): NumberedMutant {
  return { index, ...mutant };
}

function toResult(trial: Trial): MutantResult {
  const { killedBy } = trial;
  const holes = trial.holes
    .map(
      ({ probe: { space, data }, ...failure }): Hole => ({
        subtask: space.target.subtask,
        input: readContentText(data.input),
        expected: readContentText(data.answer),
        ...failure,
      }),
    )
    .sort((left, right) => (left.subtask ?? '').localeCompare(right.subtask ?? '', 'en', { numeric: true }));

  const status = killedBy === null || holes.length > 0 ? 'survived' : 'killed';
  return { ...describeMutant(trial), status, input: holes[0]?.input ?? null, holes, killedBy };
}

export function describeTrials(trials: readonly Trial[]): Omit<Mutation, 'caseCount' | 'runs'> {
  const texts = new Map(trials.map(({ mutant }) => [mutant.file, mutant.source.text]));
  return {
    mutants: trials.filter(({ state }) => state === 'judged').map(toResult),
    unreached: trials.filter(({ state }) => state === 'unreached' || state === 'slow').map(describeMutant),
    sources: [...texts].map(([file, text]) => ({ file, text })),
  };
}

/** A mutant that gets JE is not accepted, but the checker has not rejected it either. */
export function describeDoubts(trials: readonly Trial[]): string[] {
  const unjudged = trials.flatMap(({ killedBy }) => (killedBy?.verdict === 'JE' ? killedBy.case : []));
  if (unjudged.length === 0) return [];
  return [
    `${formatCount(unjudged.length, 'mutant')} got JE, as on ${unjudged[0]}, which counts as killed. A checker should reject a wrong output, not fail on it.`,
  ];
}
