import type { StressReport } from '../../model/report.ts';
import { counterexampleNotes } from '../counterexample.ts';
import { toFailureDetail } from '../excerpt.ts';
import { causeLines } from './cause.ts';
import { detailLines, subtestLines } from './failure.ts';
import { indented, paintVerdict } from './style.ts';
import { compileErrorLines } from './test.ts';

const COUNTEREXAMPLE_LINES = 30;

export function stressLines({ solution, counterexample, compileError }: StressReport): string[] {
  if (compileError !== undefined) return compileErrorLines(solution, compileError);
  if (counterexample === null) return [];

  const { verdict, message } = counterexample;
  return [
    '',
    `${paintVerdict(verdict, verdict.padEnd(3))} Counterexample`,
    ...indented(message),
    ...causeLines(counterexample),
    ...subtestLines(counterexample),
    ...detailLines(toFailureDetail(counterexample), COUNTEREXAMPLE_LINES),
    ...counterexampleNotes(counterexample).flatMap((note) => indented(note)),
    '',
  ];
}
