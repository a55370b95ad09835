import { DetailBudget } from '../../judge/detail-budget.ts';
import { concludeSolution, scoreCompileError } from '../../judge/score.ts';
import { UserError } from '../../model/error.ts';
import { type BaselineChange, passesTest, type TestReport } from '../../model/report.ts';
import {
  type CaseResult,
  DETAILED_GROUPS,
  detailedFailureCount,
  isFailure,
  type SolutionResult,
} from '../../model/result.ts';
import { addMergedScores } from '../scores/conclude.ts';
import { mergeLibraryShards } from './library.ts';

function withBoundedDetail(cases: readonly CaseResult[]): CaseResult[] {
  const isInteractive = cases.some(({ detail }) => typeof detail?.transcript === 'string');
  const budget = new DetailBudget(detailedFailureCount(isInteractive), DETAILED_GROUPS);
  return cases.map((result) => budget.charge(result));
}

/** Where one run with --fail-fast would have stopped, or -1. */
function stopPosition(
  name: string,
  cases: readonly CaseResult[],
  changes: readonly BaselineChange[] | undefined,
): number {
  const regressed = new Set(
    changes?.filter(({ solution }) => solution === name).map((change) => change.case),
  );
  return cases.findIndex(
    (result) => isFailure(result) && (changes === undefined || regressed.has(result.name)),
  );
}

function mergeSolution(
  name: string,
  shards: readonly TestReport[],
  changes: readonly BaselineChange[] | undefined,
): SolutionResult {
  const { caseCount, scoring = null, shard } = shards[0] as TestReport;
  const parts = shards.flatMap(({ solutions }) => solutions.filter((solution) => solution.name === name));
  const unbuilt = parts.find(({ verdict }) => verdict === 'CE');
  if (unbuilt) return scoreCompileError(name, scoring, unbuilt.message);

  const judged = parts.flatMap((part) => part.cases).sort((left, right) => left.index - right.index);
  const stop = shard?.failFast ? stopPosition(name, judged, changes) : -1;
  const cases = stop < 0 ? judged : judged.slice(0, stop + 1);
  if ((stop < 0 && cases.length !== caseCount) || cases.some(({ index }, position) => index !== position)) {
    throw new UserError(
      `The shards do not hold each of the ${caseCount} cases of ${name} once.`,
      'Run the shards again.',
    );
  }

  const merged = concludeSolution(
    name,
    cases.length === caseCount ? scoring : null,
    withBoundedDetail(cases),
  );
  const replay = parts.find((part) => part.replay !== undefined)?.replay;
  return { ...merged, ...(replay !== undefined && { replay }) };
}

/** Orders the changes as one run would, and drops those after the case where --fail-fast would have stopped. */
function orderChanges(
  changes: readonly BaselineChange[],
  solutions: readonly SolutionResult[],
): BaselineChange[] {
  const ofSolutions = solutions.flatMap(({ name, cases }) => {
    const own = changes.filter(({ solution }) => solution === name);
    const ofKind = (wanted: BaselineChange['kind']): BaselineChange[] =>
      own.filter(({ kind }) => kind === wanted);
    const byCase = new Map(
      own
        .filter(({ kind }) => kind !== 'missing' && kind !== 'slower')
        .map((change) => [change.case, change]),
    );
    const judged = [null, ...cases.map((result) => result.name)].flatMap(
      (caseName) => byCase.get(caseName) ?? [],
    );

    return [...judged, ...ofKind('missing'), ...ofKind('slower')];
  });
  const names = new Set(solutions.map(({ name }) => name));
  return [...ofSolutions, ...changes.filter(({ solution }) => !names.has(solution))];
}

export function mergeTestShards(shards: readonly TestReport[]): TestReport {
  const first = shards[0] as TestReport;

  // Every shard repeats the changes about missing cases, missing sources and compile errors, so keep one of each.
  const distinct = new Map(
    shards.flatMap(({ changes = [] }) => changes).map((change) => [JSON.stringify(change), change]),
  );
  const allChanges = first.changes && [...distinct.values()];
  if (first.library) return mergeLibraryShards(shards, allChanges);

  const solutions = first.solutions.map(({ name }) => mergeSolution(name, shards, allChanges));
  const changes = allChanges && orderChanges(allChanges, solutions);
  const merged = { ...first, ok: passesTest(solutions, changes), solutions, changes };
  return first.optimization ? addMergedScores(merged, first.optimization.goal, shards) : merged;
}
