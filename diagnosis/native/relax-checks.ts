import type { Program } from '../../model/program.ts';
import { extendProgram } from '../../model/program.ts';
import type { CheckedRun } from './checked-run.ts';

/** The variable that makes languages/native/checks.h leave out the check which may be to blame for this run. */
function chooseSwitch(run: CheckedRun, wasRejected: boolean): string | null {
  if (run.kind === 'unfinished' && run.tookEndAddress) return 'JUDGEKIT_ALLOWS_END';

  // To try a comparator, we call it more often than the library does, and with one element on both sides. It may not
  // expect that, or may be asking a grader that counts the questions.
  const hasGivenUp =
    run.kind === 'found'
      ? run.diagnosis.kind === 'assertion' || run.diagnosis.kind === 'exception'
      : run.kind === 'unfinished' && run.execution.ending.kind === 'exited';
  return hasGivenUp || (run.kind === 'clean' && wasRejected) ? 'JUDGEKIT_SKIPS_ORDER' : null;
}

/** The program to run again if one of our own checks may have upset this run, or else null. */
export function relaxChecks(program: Program, run: CheckedRun, wasRejected: boolean): Program | null {
  const name = chooseSwitch(run, wasRejected);
  if (name === null || name in program.environment) return null;
  return extendProgram(program, { environment: { [name]: '1' } });
}
