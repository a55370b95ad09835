import type { BaselineChange, TestReport } from '../../model/report.ts';
import {
  type CaseResult,
  FEW_CASES,
  findDecidingCase,
  isFailure,
  type SolutionResult,
} from '../../model/result.ts';
import { formatCount } from '../../model/units.ts';
import {
  CHANGE_LABELS,
  describeChange,
  firstLine,
  formatPeak,
  formatScore,
  formatSlowest,
  listSubtaskNames,
  printableName,
  tallyCases,
  tallyGroups,
} from '../summary.ts';
import { causeLines } from './cause.ts';
import {
  briefFailure,
  CASE_LINES,
  caseLine,
  fullFailure,
  measureNameColumn,
  stderrBlock,
  subtestLines,
} from './failure.ts';
import { indented, paint, paintTone, paintVerdict, table } from './style.ts';

const FULL_FAILURES = 3;
const LISTED_FAILURES = 10;
const LISTED_CHANGES = 20;
const LISTED_GROUPS = 30;
const SUBTASK_COLUMNS = 12;

/** Whose stderr is shown beside that of the first failures. */
export type StderrShown = 'failures' | 'few-cases' | 'all';

/** Any case in full, with its whole stderr. */
export function verboseCaseLines(
  result: CaseResult,
  name: string = result.name,
  nameWidth?: number,
): string[] {
  const lines = fullFailure(result, name, true, nameWidth);
  return result.verdict === 'AC' ? lines : ['', ...lines, ''];
}

/** What to print for each case of a lone solution, as it arrives. */
export function createCaseLister(
  caseCount: number,
  stderrShown: StderrShown = 'failures',
  names: readonly string[] = [],
): (result: CaseResult) => string[] {
  const isFew = caseCount <= FEW_CASES;
  const nameWidth = measureNameColumn(names);
  const listInFull = (result: CaseResult): string[] => [
    '',
    ...fullFailure(result, result.name, false, nameWidth),
    '',
  ];
  const listStderr = ({ stderr, detail }: CaseResult): string[] =>
    isFew && stderrShown === 'few-cases' ? stderrBlock(stderr ?? detail?.stderr ?? '', CASE_LINES) : [];
  let failureCount = 0;
  let uncheckedCount = 0;
  let undebuggedCount = 0;

  return (result: CaseResult): string[] => {
    if (stderrShown === 'all') return verboseCaseLines(result, result.name, nameWidth);
    if (result.verdict === 'AC') {
      const isListed = isFew || (result.undiagnosed !== undefined && ++undebuggedCount <= LISTED_FAILURES);
      return isListed
        ? [caseLine(result, result.name, nameWidth), ...causeLines(result), ...listStderr(result)]
        : [];
    }
    if (result.verdict === 'RAN') {
      uncheckedCount += 1;
      if (uncheckedCount <= FEW_CASES) return listInFull(result);
      return uncheckedCount === FEW_CASES + 1
        ? [paint.dim('Further cases with no answer are only counted.')]
        : [];
    }

    failureCount += 1;
    if (failureCount <= FULL_FAILURES) return listInFull(result);
    if (failureCount <= LISTED_FAILURES || isFew)
      return [briefFailure(result, nameWidth), ...causeLines(result), ...listStderr(result)];
    return failureCount === LISTED_FAILURES + 1 ? [paint.dim('Further failures are only counted.')] : [];
  };
}

export function compileErrorLines(name: string, message: string): string[] {
  return [`${paintVerdict('CE')}  ${printableName(name)}`, ...indented(message)];
}

function groupTable({ cases }: SolutionResult): string[] {
  const groups = [...tallyGroups(cases)];
  if (groups.length < 2 || groups.length > LISTED_GROUPS || cases.length <= FEW_CASES) return [];
  return table([
    ['', 'Group', 'Passed', 'Slowest', 'Peak'],
    ...groups.map(([group, tally]) => [
      paintVerdict(tally.verdict),
      printableName(group),
      `${tally.passed}/${tally.total}`,
      formatSlowest(tally),
      formatPeak(tally),
    ]),
  ]);
}

function loneSolution(solution: SolutionResult): string[] {
  if (solution.verdict === 'CE') return compileErrorLines(solution.name, solution.message ?? '');
  const subtasks = (solution.subtasks ?? []).map((subtask) => [
    printableName(subtask.name),
    formatScore(subtask),
  ]);
  return [
    ...(solution.verdict === 'AC' ? [] : ['', ...groupTable(solution), '']),
    ...(subtasks.length === 0 ? [] : ['', ...table([['Subtask', 'Score'], ...subtasks]), '']),
  ];
}

function solutionTable(solutions: readonly SolutionResult[]): string[] {
  const allSubtasks = listSubtaskNames(solutions);
  const subtaskNames = allSubtasks.length <= SUBTASK_COLUMNS ? allSubtasks : [];
  const rows = solutions.map((solution) => {
    const tally = tallyCases(solution.cases);
    return [
      paintVerdict(solution.verdict),
      printableName(solution.name),
      formatScore(solution),
      ...subtaskNames.map((subtask) =>
        formatScore({ score: solution.subtasks?.find(({ name }) => name === subtask)?.score ?? null }),
      ),
      tally.total === 0 ? '' : `${tally.passed}/${tally.total}`,
      formatSlowest(tally),
      formatPeak(tally),
      printableName(findDecidingCase(solution.cases)?.name ?? ''),
    ];
  });
  const heading = ['', 'Solution', 'Score', ...subtaskNames.map(printableName), 'Passed', 'Slowest', 'Peak'];

  return table([[...heading, 'First failure'], ...rows]);
}

function failureLines(solution: SolutionResult, failure: CaseResult | undefined): string[] {
  if (failure === undefined) return ['', ...compileErrorLines(solution.name, solution.message ?? '')];
  return ['', ...fullFailure(failure, `${solution.name} on ${failure.name}`)];
}

/** A failure in one line and its cause, or nothing where it has none. */
function briefCause({ name, cases }: SolutionResult): string[] {
  const failure = findDecidingCase(cases);
  if (!failure?.diagnosis && !failure?.subtest) return [];
  return [
    '',
    caseLine(failure, `${name} on ${failure.name}`),
    ...causeLines(failure),
    ...subtestLines(failure),
  ];
}

function firstFailures(solutions: readonly SolutionResult[]): string[] {
  return solutions
    .filter((solution) => solution.verdict === 'CE' || findDecidingCase(solution.cases) !== undefined)
    .sort((left, right) => Number(right.verdict === 'JE') - Number(left.verdict === 'JE'))
    .flatMap((solution, rank) =>
      rank < FULL_FAILURES ? failureLines(solution, findDecidingCase(solution.cases)) : briefCause(solution),
    );
}

/** What each of the first solutions printed for its first case that has no answer. */
function firstUnchecked(solutions: readonly SolutionResult[]): string[] {
  return solutions.slice(0, FULL_FAILURES).flatMap((solution) => {
    const unchecked = solution.cases.find(({ verdict }) => verdict === 'RAN');
    return unchecked === undefined ? [] : failureLines(solution, unchecked);
  });
}

/** Against a baseline, shows the first new failures, since the first failures of all may be old ones. */
function regressions(solutions: readonly SolutionResult[], changes: readonly BaselineChange[]): string[] {
  return changes
    .filter(({ kind }) => kind === 'broken' || kind === 'new-failure')
    .slice(0, FULL_FAILURES)
    .flatMap((change) => {
      const solution = solutions.find(({ name }) => name === change.solution);
      const failures = solution?.cases.filter(isFailure) ?? [];
      const rank = failures.findIndex(({ name }) => name === change.case);
      const wasShown = solutions.length === 1 && rank < FULL_FAILURES;
      // A grader's verdict is among the solutions' faults.
      const isGraded = change.case === null && solution?.verdict !== 'CE';
      return solution === undefined || wasShown || isGraded ? [] : failureLines(solution, failures[rank]);
    });
}

function changeList(changes: readonly BaselineChange[]): string[] {
  const lines = changes.slice(0, LISTED_CHANGES).map((change) => {
    const label = paintTone(change.kind === 'fixed' ? 'good' : 'bad', CHANGE_LABELS[change.kind].padEnd(11));
    return `${label} ${firstLine(describeChange(change))}`;
  });
  const rest = changes.length - lines.length;
  return rest > 0 ? [...lines, paint.dim(`… ${formatCount(rest, 'more change')}`)] : lines;
}

/** Explains each verdict that is no case's own: a judge error, or the word of the problem's grader. */
function solutionFaults(solutions: readonly SolutionResult[]): string[] {
  const faulty = solutions.filter(({ verdict, message }) => verdict !== 'CE' && message !== undefined);
  return [...new Set(faulty.map(({ message }) => message ?? ''))].flatMap((message) => {
    const alike = faulty.filter((solution) => solution.message === message);
    const names = alike.map(({ name }) => name);
    const subject = names.length > FULL_FAILURES ? formatCount(names.length, 'solution') : names.join(', ');
    return [
      '',
      `${paintVerdict(alike[0]?.verdict ?? 'JE')}  ${printableName(subject)}`,
      ...indented(message),
    ];
  });
}

export function testLines({ solutions, changes, interrupted, library }: TestReport): string[] {
  const [first, second] = solutions;
  const isGated = changes !== undefined && solutions.every(({ verdict }) => verdict !== 'JE');
  const failures = isGated
    ? regressions(solutions, changes)
    : second || library
      ? [...firstUnchecked(solutions), ...firstFailures(solutions)]
      : [];
  // Each source of a library has had its line, so only the failed ones are repeated.
  const listed = library ? solutions.filter(isFailure) : solutions;
  const isTabled = library ? listed.length > 0 : second !== undefined;
  const tables = isTabled
    ? ['', ...solutionTable(listed), '']
    : first && !library
      ? loneSolution(first)
      : [''];
  const changeLines = [
    ...changeList(changes?.filter(({ kind }) => kind === 'fixed') ?? []),
    ...changeList(changes?.filter(({ kind }) => kind !== 'fixed') ?? []),
  ];
  const faults = interrupted ? [] : solutionFaults(solutions);

  return [...faults, ...failures, ...tables, ...(changeLines.length > 0 ? ['', ...changeLines, ''] : [])];
}
