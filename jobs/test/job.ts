import { eachConcurrently } from '../../execution/concurrently.ts';
import type { NumberedCase } from '../../judge/case-result.ts';
import { type JudgeContext, runFactsOf, runJob, withContext } from '../../judge/context.ts';
import { judgeCases } from '../../judge/judge-cases.ts';
import { scoreCases } from '../../judge/score.ts';
import { NotAProgramError } from '../../model/error.ts';
import type { EmitForProblem, JobControl, ProblemEvent } from '../../model/event.ts';
import type { TestOptions } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import type { BuildResult } from '../../model/program.ts';
import { type ErrorReport, passesTest, REPORT_SCHEMA, type TestReport } from '../../model/report.ts';
import { overallVerdict, type SolutionResult } from '../../model/result.ts';
import type { Scoring } from '../../model/scoring.ts';
import { buildSolution, buildTool } from '../../testdata/programs.ts';
import { selectCases } from '../../testdata/select.ts';
import { type NamedSource, solutionSources } from '../solution-sources.ts';
import type { Gate } from './gate.ts';
import { isInShard, shardStampOf } from './shard.ts';

function runOrder(cases: readonly TestCase[], { shard, firstCases = [] }: TestOptions): NumberedCase[] {
  const first = new Set(firstCases);
  const own = cases
    .map((testCase, index) => ({ testCase, index }))
    .filter(({ index }) => isInShard(index, shard));
  return [
    ...own.filter(({ testCase }) => first.has(testCase.name)),
    ...own.filter(({ testCase }) => !first.has(testCase.name)),
  ];
}

/** A score needs every case, so a choice of groups or cases has none. */
function scoringOf({ problem, options }: JudgeContext): Scoring | null {
  return options.groups?.length || options.cases?.length ? null : problem.scoring;
}

async function judgeSolution(
  context: JudgeContext,
  options: TestOptions,
  { name, source }: NamedSource,
  cases: readonly NumberedCase[],
  gate: Gate | null,
  isAlone: boolean,
  emit: EmitForProblem,
): Promise<SolutionResult> {
  // Shards are scored when they are merged.
  const scoring = options.shard ? null : scoringOf(context);
  const build = await buildSolution(context, source).catch((error: unknown): BuildResult => {
    // One student's essay must not stop the class. Alone, such a file is a slip in the command.
    if (!(error instanceof NotAProgramError) || isAlone) throw error;
    return { kind: 'compile-error', message: error.message, sourcePaths: [] };
  });
  if (build.kind === 'compile-error')
    return { name, verdict: 'CE', ...scoreCases(scoring, []), message: build.message, cases: [] };

  const results = await judgeCases(context, { source, program: build.program }, cases, {
    isLast: options.failFast
      ? (gate?.regressionTest(name) ?? (({ verdict }): boolean => verdict !== 'AC'))
      : undefined,
    onResult: (result): void => emit({ type: 'case-judged', solution: name, result }),
  });
  context.launcher.release(build.program);
  results.sort((left, right) => left.index - right.index);
  const isComplete = results.length === cases.length;
  const verdict = overallVerdict(results);
  if (verdict === 'AC' && !isComplete) {
    return {
      name,
      verdict: 'JE',
      score: null,
      message: 'The run was interrupted before every case was judged.',
      cases: results,
    };
  }
  return {
    name,
    verdict,
    ...scoreCases(isComplete && verdict !== 'JE' ? scoring : null, results),
    cases: results,
  };
}

/** Solutions overlap, so that no slot waits for a compiler or a last case. Their events still come one solution after another. */
async function judgeSolutions(
  context: JudgeContext,
  options: TestOptions,
  sources: readonly NamedSource[],
  cases: readonly NumberedCase[],
  gate: Gate | null,
): Promise<SolutionResult[]> {
  const { emit, signal } = context.control;
  const results: SolutionResult[] = [];
  const held = sources.map((): ProblemEvent[] => []);
  let shown = 0;
  const judgeOne = async ([position, source]: [number, NamedSource]): Promise<void> => {
    const emitInOrder: EmitForProblem = (event): void =>
      void (position === shown ? emit(event) : held[position]?.push(event));
    const result = await judgeSolution(
      context,
      options,
      source,
      cases,
      gate,
      sources.length === 1,
      emitInOrder,
    );
    results[position] = result;
    emitInOrder({ type: 'solution-judged', result });
    while (results[shown] !== undefined) held[++shown]?.splice(0).forEach(emit);
  };
  await eachConcurrently(sources.entries(), context.pool.size, judgeOne, () => signal.aborted).catch(
    (error: unknown): void => {
      if (!signal.aborted) throw error;
    },
  );
  return results.slice(0, shown);
}

async function testIn(
  context: JudgeContext,
  options: TestOptions,
  sources: readonly NamedSource[],
  startMs: number,
): Promise<TestReport> {
  const { problem, seed, limits, control } = context;
  const allCases = await selectCases(problem, options, seed);
  const cases = runOrder(allCases, options);
  const isGated = options.baseline !== undefined || options.maxSlowdown !== undefined;
  const gate = isGated ? (await import('./gate.ts')).openGate(context, options, sources, allCases) : null;
  const names = sources.map(({ name }) => name);
  control.emit({
    type: 'started',
    job: 'test',
    solutions: names,
    caseCount: cases.length,
    seed,
    limits,
  });
  const { checkers, interactor } = problem.judging;
  // They compile alongside the solution. A failure is reported by the first case that needs the program.
  for (const { source } of interactor === null ? checkers : [interactor, ...checkers])
    buildTool(context, source).catch((): null => null);

  const solutions = await judgeSolutions(context, options, sources, cases, gate);
  const changes = await gate?.review(solutions);
  const scoring = scoringOf(context);
  const { aborted } = control.signal;
  return {
    schema: REPORT_SCHEMA,
    ok: !aborted && passesTest(solutions, changes),
    job: 'test',
    ...runFactsOf(context, startMs),
    caseCount: allCases.length,
    ...(scoring && { scoring }),
    ...(options.shard && { shard: shardStampOf(context, options, options.shard, allCases, sources) }),
    solutions,
    ...(changes && { changes }),
  };
}

/** Judges solutions on a problem's cases. */
export function runTest(options: TestOptions, control: JobControl): Promise<TestReport | ErrorReport> {
  const startMs = performance.now();
  return runJob(control, async (): Promise<TestReport> => {
    const sources = await solutionSources(options);
    return withContext(options, control, (context) => testIn(context, options, sources, startMs));
  });
}
