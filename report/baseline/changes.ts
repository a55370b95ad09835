import { posix } from 'node:path';
import type { BaselineChange } from '../../model/report.ts';
import type { SolutionResult } from '../../model/result.ts';
import { isFailure } from '../../model/result.ts';
import type { Baseline } from '../stored-report.ts';

export type EarlierSolution = Baseline['solutions'][number];

function normalizeName(name: string): string {
  return posix.normalize(name.replaceAll('\\', '/'));
}

/** Matches by name. Where each run has just one solution, names are ignored, so that a rewrite can be compared. */
export function findEarlier(
  baseline: Baseline,
  name: string,
  solutionCount: number,
): EarlierSolution | undefined {
  if (solutionCount === 1 && baseline.solutions.length === 1) return baseline.solutions[0];
  return baseline.solutions.find((earlier) => normalizeName(earlier.name) === normalizeName(name));
}

/** A problem's own grader may reject a solution that passes every case, and then no case shows the change. */
function graderChanges(earlier: EarlierSolution | undefined, current: SolutionResult): BaselineChange[] {
  const { name: solution, verdict, grades, cases } = current;
  if (grades === undefined || cases.some(isFailure)) return [];

  const failedBefore = earlier !== undefined && isFailure(earlier);
  const before = earlier === undefined ? 'not in the baseline' : `${earlier.verdict} before`;
  const change = { solution, case: null, message: `${before}, ${verdict} from the grader now` };
  if (isFailure(current))
    return failedBefore ? [] : [{ kind: earlier ? 'broken' : 'new-failure', ...change }];
  return failedBefore && !earlier.cases.some(isFailure) ? [{ kind: 'fixed', ...change }] : [];
}

/** `caseNames` are those of the whole run, of which a shard has judged only some. */
export function verdictChanges(
  earlier: EarlierSolution | undefined,
  current: SolutionResult,
  caseNames: ReadonlySet<string>,
): BaselineChange[] {
  const change = (kind: BaselineChange['kind'], name: string | null, message: string): BaselineChange => ({
    kind,
    solution: current.name,
    case: name,
    message,
  });
  if (earlier?.verdict === 'CE')
    return current.verdict === 'CE' ? [] : [change('fixed', null, 'it compiles now')];
  if (current.verdict === 'CE') {
    return [
      earlier
        ? change('broken', null, 'it no longer compiles')
        : change('new-failure', null, 'it does not compile'),
    ];
  }

  const earlierVerdicts = new Map(earlier?.cases.map(({ name, verdict }) => [name, verdict]));
  const judged = current.cases.flatMap(({ name, verdict }) => {
    const before = earlierVerdicts.get(name);
    // A pass that is no longer checked is lost to the gate, as that of a case that is gone.
    if (verdict === 'RAN')
      return before === 'AC' ? change('missing', name, 'AC before, with no answer now') : [];
    if (before === 'RAN') return verdict === 'AC' ? [] : change('broken', name, `RAN before, ${verdict} now`);
    if (before === undefined)
      return verdict === 'AC' ? [] : change('new-failure', name, `not in the baseline, ${verdict} now`);
    if ((before === 'AC') === (verdict === 'AC')) return [];
    return change(verdict === 'AC' ? 'fixed' : 'broken', name, `${before} before, ${verdict} now`);
  });

  const missing = [...earlierVerdicts]
    .filter(([name, verdict]) => verdict === 'AC' && !caseNames.has(name))
    .map(([name]) => change('missing', name, 'AC before, not among the cases now'));
  return [...graderChanges(earlier, current), ...judged, ...missing];
}

export function missingSolutions(baseline: Baseline, names: readonly string[]): BaselineChange[] {
  const judged = new Set(names.map((name) => findEarlier(baseline, name, names.length)));
  return baseline.solutions
    .filter((earlier) => !judged.has(earlier) && earlier.cases.some(({ verdict }) => verdict === 'AC'))
    .map(({ name }) => ({
      kind: 'missing',
      solution: name,
      case: null,
      message: 'in the baseline, but not judged now',
    }));
}
