import { fingerprintContents, fingerprintSettings } from '../../cache/fingerprint.ts';
import { eachConcurrently } from '../../execution/concurrently.ts';
import { type NumberedCase, numberCases } from '../../judge/case-result.ts';
import { chooseEffort } from '../../judge/diagnosis/effort.ts';
import { judgeCases } from '../../judge/judge-cases.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { concludeSolution, scoreCompileError } from '../../judge/score.ts';
import { NotAProgramError, UserError } from '../../model/error.ts';
import type { EmitForProblem, ProblemEvent } from '../../model/event.ts';
import type { Ending } from '../../model/execution.ts';
import { isInShard } from '../../model/option-table.ts';
import type { Shard, TestOptions } from '../../model/options.ts';
import { isWholeProblem } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import type { CompileError } from '../../model/program.ts';
import { passesTest, REPORT_SCHEMA, type ShardStamp, type TestReport } from '../../model/report.ts';
import { DETAILED_GROUPS, detailedFailureCount, FEW_CASES, isFailure } from '../../model/result.ts';
import type { Scoring } from '../../model/scoring.ts';
import { listJudgePrograms } from '../../testdata/case-judging.ts';
import { selectRunnableCases } from '../../testdata/select.ts';
import { describeRun } from '../job.ts';
import type { OutputSaver } from '../optimization/saved-outputs.ts';
import { replayCase, replaySolution } from '../replay-case.ts';
import { hashRun, stampBaseline } from '../shard-stamp.ts';
import type { NamedSource } from '../solution-sources.ts';
import type { Gate, TestedSolution } from './gate.ts';
import { checkOwnReference, refuseSilentReference } from './reference.ts';

const VERBOSE_STDERR_BYTES = 256 * 1024;

/** One run of `test` on one problem. */
interface TestRun {
  readonly judge: ProblemJudge;
  readonly options: TestOptions;
  readonly sources: readonly NamedSource[];
  /** This shard's, in the order in which they run. */
  readonly cases: readonly NumberedCase[];
  /** Null where only some groups or cases were chosen, since a score needs them all. */
  readonly scoring: Scoring | null;
  readonly gate: Gate | null;
  readonly saveOutput: OutputSaver | null;
  readonly keepsStderr: boolean;
  /** Results whose fingerprint is unchanged come from the cache. */
  readonly reuses: boolean;
}

/** Shards are dealt the cases in turn, so that each gets its share of the large ones. */
function orderCases(cases: readonly TestCase[], { shard, firstCases = [] }: TestOptions): NumberedCase[] {
  const first = new Set(firstCases);
  const own = numberCases(cases).filter(({ index }) => isInShard(index, shard));
  return [
    ...own.filter(({ testCase }) => first.has(testCase.name)),
    ...own.filter(({ testCase }) => !first.has(testCase.name)),
  ];
}

async function testSolution(
  run: TestRun,
  { name, source }: NamedSource,
  emit: EmitForProblem,
): Promise<TestedSolution> {
  const { judge, options, sources, cases, gate, saveOutput } = run;
  // Shards are scored when they are merged.
  const scoring = options.shard ? null : run.scoring;

  const build = await judge.buildSolution(source).catch((error: unknown): CompileError => {
    // Among several files, one that is no program must not stop the rest. As the only file, it is a usage error.
    if (!(error instanceof NotAProgramError) || sources.length === 1) throw error;
    return { kind: 'compile-error', message: error.message, sourcePaths: [] };
  });
  if (build.kind === 'compile-error')
    return { build, result: scoreCompileError(name, scoring, build.message) };

  const endings = new Map<number, Ending>();
  const { results } = await judgeCases(judge, build, cases, {
    isLast: options.failFast ? (gate?.regressionTest(name) ?? isFailure) : undefined,
    detail: {
      isWanted: ({ verdict }) => verdict !== 'AC',
      count: detailedFailureCount(judge.problem.judging.interactor !== null),
      groupCount: options.skipsGroupDetails ? 0 : DETAILED_GROUPS,
      replay: (testCase) => replayCase(options, source, testCase),
    },
    onOutput: saveOutput ? (testCase, output): void => saveOutput(name, testCase, output) : undefined,
    onFailure: (index, ending): void => void endings.set(index, ending),
    comparesTimes: options.maxSlowdown !== undefined || options.jsonFile !== undefined,
    keepsStderr: run.keepsStderr,
    reuses: run.reuses,
    keptStderrBytes: options.verbose ? VERBOSE_STDERR_BYTES : undefined,
    onResult: (result): void => emit({ type: 'case-judged', solution: name, result }),
  });
  judge.machine.launcher.release(build.program);

  results.sort((left, right) => left.index - right.index);
  const isComplete = results.length === cases.length;
  if (!isComplete && !results.some(isFailure)) {
    const message = 'The run was interrupted before every case was judged.';
    return { build, result: { name, verdict: 'JE', score: null, message, cases: results } };
  }

  const wholeScoring = isComplete ? scoring : null;
  const grading =
    judge.problem.customGrader &&
    (await (await import('../../judge/custom-grader.ts')).runCustomGrader(judge, wholeScoring, results));
  const result = concludeSolution(name, wholeScoring, results, grading);
  return { build, endings, result: { ...result, ...(await replaySolution(options, source, results)) } };
}

/** Solutions overlap, so that no slot waits for a compiler or a last case. Their events still come one solution after another. */
async function testSolutions(run: TestRun): Promise<TestedSolution[]> {
  const { emit, signal, machine } = run.judge;
  const tested: TestedSolution[] = [];
  const heldEvents = run.sources.map((): ProblemEvent[] => []);
  let shownCount = 0;

  const testOne = async ([position, source]: [number, NamedSource]): Promise<void> => {
    const emitInOrder: EmitForProblem = (event): void =>
      void (position === shownCount ? emit(event) : heldEvents[position]?.push(event));
    const one = await testSolution(run, source, emitInOrder);
    tested[position] = one;
    emitInOrder({ type: 'solution-judged', result: one.result });
    while (tested[shownCount] !== undefined) heldEvents[++shownCount]?.splice(0).forEach(emit);
  };
  try {
    await eachConcurrently(run.sources.entries(), machine.pool.size, testOne, () => signal.aborted);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return tested.slice(0, shownCount);
}

async function stampShard(
  { judge, options, sources }: TestRun,
  shard: Shard,
  allCases: readonly TestCase[],
  tested: readonly TestedSolution[],
): Promise<ShardStamp> {
  const { failFast = false, baseline, maxSlowdown } = options;
  const runHash = await hashRun(judge, {
    builds: tested.map(({ build }) => build),
    listFingerprints: async () => [
      fingerprintSettings(failFast, maxSlowdown, ...sources.map(({ name }) => name)),
      fingerprintContents(
        judge.machine.cache,
        baseline === undefined ? [] : [{ kind: 'file', path: baseline }],
      ),
      await judge.testData.fingerprints.cases(allCases),
    ],
  });
  return { ...shard, runHash, ...(failFast && { failFast }), ...stampBaseline(baseline) };
}

/** Judges solutions on the cases of a problem that is open. */
export async function testProblem(
  judge: ProblemJudge,
  options: TestOptions,
  sources: readonly NamedSource[],
  startMs: number,
  { isInLibrary = false }: { readonly isInLibrary?: boolean } = {},
): Promise<TestReport> {
  const { problem, seed, limits } = judge;
  const allCases = await selectRunnableCases(problem, options, seed);
  checkOwnReference(judge, sources, allCases);
  const cases = orderCases(allCases, options);
  const scoring = isWholeProblem(options) ? problem.scoring : null;
  if (options.shard && scoring !== null && problem.customGrader !== undefined)
    throw new UserError(
      "--shard cannot split this problem: its grader needs every case's result, and `merge` runs no program.",
      'Run it without --shard.',
    );
  const isGated = options.baseline !== undefined || options.maxSlowdown !== undefined;
  const gate = isGated ? (await import('./gate.ts')).openGate(judge, options, sources, allCases) : null;
  const addScores =
    problem.goal &&
    (await (await import('../optimization/run.ts')).prepareScoring(judge, problem.goal, options, allCases));
  const saveOutput =
    options.saveOutputs === undefined
      ? null
      : (await import('../optimization/saved-outputs.ts')).openOutputSaver(
          judge,
          options.saveOutputs,
          sources,
          cases.map(({ testCase }) => testCase),
        );
  const keepsStderr =
    options.verbose || (allCases.length <= FEW_CASES && sources.length === 1 && !isInLibrary);
  const reuses = isInLibrary && options.maxSlowdown === undefined;
  const run: TestRun = { judge, options, sources, cases, scoring, gate, saveOutput, keepsStderr, reuses };

  const names = sources.map(({ name }) => name);
  const longestCaseName = cases.reduce(
    (longest, { testCase: { name } }) => (name.length > longest.length ? name : longest),
    '',
  );
  judge.emit({
    type: 'started',
    job: 'test',
    solutions: names,
    caseCount: cases.length,
    longestCaseName,
    seed,
    limits,
  });
  // Checkers and the interactor compile alongside the solution. A failure is reported by the first case that needs the program.
  for (const { source } of listJudgePrograms(problem.judging))
    judge.programs.buildSetterProgram(source).catch((): null => null);

  const tested = await testSolutions(run);
  await refuseSilentReference(judge, cases);

  const solutions = tested.map(({ result }) => result);
  const changes = await gate?.review(tested);
  const shard = options.shard && (await stampShard(run, options.shard, allCases, tested));
  const report: TestReport = {
    schema: REPORT_SCHEMA,
    ok: !judge.signal.aborted && passesTest(solutions, changes),
    job: 'test',
    ...describeRun(judge, startMs),
    caseCount: allCases.length,
    ...(scoring && { scoring }),
    ...(shard && { shard }),
    solutions,
    ...(changes && { changes }),
  };
  const finished = addScores?.(report) ?? report;

  // The report is whole by now, so an interrupt from here on takes only the causes from it.
  const effort = chooseEffort(options, sources.length);
  if (effort === 'none' || !solutions.some(isFailure)) return finished;
  if (effort === 'rerun') judge.emit({ type: 'verdicts-reached', report: finished });
  const { diagnoseSolutions } = await import('./diagnose.ts');
  const concluded = tested.map((one, index) => ({ ...one, result: finished.solutions[index] ?? one.result }));
  return { ...finished, solutions: await diagnoseSolutions(judge, concluded, cases, effort) };
}
