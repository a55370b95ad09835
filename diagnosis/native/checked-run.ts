import type { Diagnosis } from '../../model/diagnosis.ts';
import { type Execution, exitedCleanly } from '../../model/execution.ts';
import { findRepeatedPlace } from '../source-place.ts';
import { explainArithmetic } from './arithmetic-causes.ts';
import type { CheckedProgram } from './checked-build.ts';
import { explainLibrary } from './library-causes.ts';
import { explainMemory } from './memory-causes.ts';
import { type Report, readReport } from './report.ts';

export type CheckedRun =
  | { readonly kind: 'clean' }
  /** A recursion explains only a plain run that failed in its course, since checked frames are larger. */
  | { readonly kind: 'found'; readonly diagnosis: Diagnosis }
  /** It did not run to its end, and no check says why. It needs far more time, memory and stack than the plain build. */
  | { readonly kind: 'unfinished'; readonly execution: Execution; readonly tookEndAddress?: boolean };

const STACK_OVERFLOW = /ERROR: AddressSanitizer: stack-overflow/;
const LEAST_RECURSIVE_FRAMES = 3;
/** The patterns that fill unset variables and new memory, as an int and as a long long. */
const UNSET_VALUE = /-(16843010|72340172838076674|1094795586|4702111234474983746)\b/;
const ONE_PAST_THE_END = /^index (?:(\d+) is outside .* of \1 \w+|0 is outside an empty \w+)$/;
/** As in `sort(&a[0], &a[n])` or `f(&a[0])`, where `scanf` would write to the element. */
const TAKES_ADDRESS = /^(?!.*scanf).*(?:[(,=<>?:{-]|\breturn)\s*&\s*\(?(?:[\w.]|->)+\[/;

function explainRecursion({ places }: Report): Diagnosis | null {
  const place = findRepeatedPlace(places, LEAST_RECURSIVE_FRAMES);
  if (place === null) return null;
  const message = 'this call repeats until the stack is full';
  return { kind: 'recursion', title: 'endless or too deep recursion', message, ...place };
}

function explain(report: Report): Diagnosis | null {
  if (STACK_OVERFLOW.test(report.text)) return explainRecursion(report);
  const cause = explainArithmetic(report.text) ?? explainLibrary(report.text) ?? explainMemory(report);
  return cause && { ...cause, ...report.places[0] };
}

/** The address just past the end is a common way to name a range, and nothing is read there. */
function isHarmless({ message, sourceLine = '' }: Diagnosis): boolean {
  return ONE_PAST_THE_END.test(message) && TAKES_ADDRESS.test(sourceLine);
}

/** Some faults are only the checked build's view of an earlier one. */
function traceBack(diagnosis: Diagnosis, possibleCause: Diagnosis | null): Diagnosis {
  // GCC returns null in place of the address of a local variable.
  if (diagnosis.kind === 'null-pointer' && possibleCause?.kind === 'dangling') return possibleCause;
  if (!UNSET_VALUE.test(diagnosis.message)) return diagnosis;

  const message = 'it uses a number that was never given a value';
  return { ...diagnosis, kind: 'uninitialized', title: 'variable never set', message };
}

/** What the checks found in a run of the checked program. */
export function readCheckedRun(
  { program, possibleCause = null }: Pick<CheckedProgram, 'program'> & Partial<CheckedProgram>,
  execution: Execution,
): CheckedRun {
  if (exitedCleanly(execution.ending)) return { kind: 'clean' };

  const report = readReport(execution, program);
  const diagnosis = report && explain(report);
  if (diagnosis === null) return { kind: 'unfinished', execution };
  if (isHarmless(diagnosis)) return { kind: 'unfinished', execution, tookEndAddress: true };
  return { kind: 'found', diagnosis: traceBack(diagnosis, possibleCause) };
}
