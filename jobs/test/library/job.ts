import { basename, resolve } from 'node:path';
import { eachConcurrently } from '../../../execution/concurrently.ts';
import { type Machine, withMachine } from '../../../judge/machine.ts';
import { DEFAULT_SEED } from '../../../judge/problem-judge.ts';
import { describeError, InterruptedError, UserError } from '../../../model/error.ts';
import type { Emit, JobControl } from '../../../model/event.ts';
import type { TestOptions } from '../../../model/options.ts';
import { type BaselineChange, REPORT_SCHEMA, type TestReport } from '../../../model/report.ts';
import type { SolutionResult } from '../../../model/result.ts';
import { findEarlier, missingSolutions, verdictChanges } from '../../../report/baseline/changes.ts';
import { concludeLibrary } from '../../../report/library.ts';
import type { Baseline } from '../../../report/stored-report.ts';
import { withProblemOn } from '../../job.ts';
import { listSolutionPaths } from '../../solution-sources.ts';
import { testProblem } from '../test-problem.ts';
import type { LibraryPlan, LibrarySource } from './plan.ts';
import { dealBatches, stampShard } from './shard.ts';
import { chooseSourceOptions } from './source-options.ts';

/** One run of `test` on sources that each name their problem. */
interface LibraryRun {
  readonly machine: Machine;
  readonly plan: LibraryPlan;
  readonly options: TestOptions;
  readonly control: JobControl;
  readonly baseline: Baseline | undefined;
}

interface TestedSource {
  readonly result: SolutionResult;
  readonly caseCount: number;
  readonly notices: readonly string[];
  readonly changes: readonly BaselineChange[];
}

/** These events would start or end the display of a whole run. */
const RUN_EVENTS: readonly string[] = ['started', 'solution-judged', 'verdicts-reached'];
const UNCHECKED_MESSAGE = 'No case of its problem has an answer, so nothing was verified.\nAdd the answers.';

function refuseOptions({ scorer, minimize, saveOutputs }: TestOptions, { folder }: LibraryPlan): void {
  if (scorer === undefined && !minimize && saveOutputs === undefined) return;
  throw new UserError(
    `--scorer, --minimize and --save-outputs are for one problem, and ${folder} holds several.`,
    'Name one with -p.',
  );
}

async function judgeSource(run: LibraryRun, source: LibrarySource): Promise<TestedSource> {
  const { machine, plan, baseline } = run;
  const { name, problem } = source;
  if (problem instanceof UserError) throw problem;

  const isNew = baseline !== undefined && findEarlier(baseline, name, plan.sources.length) === undefined;
  const given = isNew ? { ...run.options, baseline: undefined, maxSlowdown: undefined } : run.options;
  const options = await chooseSourceOptions(given, source, problem, machine.workFolder);
  const emit: Emit = (event): void => void (RUN_EVENTS.includes(event.type) || run.control.emit(event));
  const control = { ...run.control, emit };

  const report = await withProblemOn(
    machine,
    { options, control, solutionPaths: listSolutionPaths([source]) },
    (judge) => testProblem(judge, options, [source], performance.now(), { isInLibrary: true }),
  );
  const [judged] = report.solutions;
  if (judged === undefined) throw new InterruptedError();

  const unchecked = judged.verdict === 'RAN' && ({ verdict: 'JE', message: UNCHECKED_MESSAGE } as const);
  const { caseCount, limits, notices, changes = [] } = report;
  return {
    result: { ...judged, ...unchecked, problem: problem.relativePath, limits },
    caseCount,
    notices: notices.map((notice) =>
      machine.launcher.unenforcedLimits.includes(notice) ? notice : `${problem.relativePath}: ${notice}`,
    ),
    // To a run of one source, all the baseline's others are missing.
    changes: isNew
      ? verdictChanges(undefined, judged, new Set())
      : changes.filter(({ solution }) => solution === name),
  };
}

/** What keeps one source from being judged is its `JE`, and stops no other. Null after an interrupt. */
function testSource(run: LibraryRun, source: LibrarySource): Promise<TestedSource | null> {
  return judgeSource(run, source).catch((error: unknown): TestedSource | null => {
    if (run.control.signal.aborted) return null;
    if (error instanceof InterruptedError) throw error;

    const { name, problem } = source;
    const place = problem instanceof UserError ? {} : { problem: problem.relativePath };
    const message = describeError(error);
    const result: SolutionResult = { name, verdict: 'JE', score: null, message, cases: [], ...place };
    return { result, caseCount: 0, notices: [], changes: [] };
  });
}

async function testSources(run: LibraryRun, startMs: number): Promise<TestReport> {
  const { machine, plan, options, control, baseline } = run;
  const problem = basename(resolve(plan.folder));
  const batches = dealBatches(plan, options.shard);
  const shard = options.shard && (await stampShard(machine.cache, plan, options, options.shard));
  control.emit({ type: 'library-started', problem, solutions: batches.flat().map(({ name }) => name) });

  // The sources of one problem take turns, so that the first makes the cases for the rest.
  const tested: TestedSource[] = [];
  const testBatch = async (batch: readonly LibrarySource[]): Promise<void> => {
    for (const source of batch) {
      const one = await testSource(run, source);
      if (one === null) return;
      tested.push(one);
      control.emit({ type: 'solution-judged', problem: one.result.problem ?? problem, result: one.result });
    }
  };
  // A second measurement needs the machine to itself.
  const width = options.maxSlowdown === undefined ? machine.pool.size : 1;
  await eachConcurrently(batches, width, testBatch, () => control.signal.aborted);

  const names = plan.sources.map(({ name }) => name);
  return concludeLibrary({
    schema: REPORT_SCHEMA,
    job: 'test',
    problem,
    seed: options.seed ?? DEFAULT_SEED,
    elapsedMs: Math.round(performance.now() - startMs),
    notices: [
      ...plan.ignoredNames.map((name) => `${name} is marked IGNORE, and was not judged.`),
      ...new Set(tested.flatMap(({ notices }) => notices).sort()),
    ],
    ...(control.signal.aborted && { interrupted: true }),
    library: { sourceCount: names.length, ignored: plan.ignoredNames },
    caseCount: tested.reduce((sum, { caseCount }) => sum + caseCount, 0),
    ...(shard && { shard }),
    solutions: tested.map(({ result }) => result),
    ...(baseline && {
      changes: [...tested.flatMap(({ changes }) => changes), ...missingSolutions(baseline, names)],
    }),
  });
}

/** Judges each source on the problem that it names. All share one pool, and one report. */
export async function testLibrary(
  plan: LibraryPlan,
  options: TestOptions,
  control: JobControl,
  startMs: number,
): Promise<TestReport> {
  refuseOptions(options, plan);
  const isGated = options.baseline !== undefined || options.maxSlowdown !== undefined;
  const baseline = isGated ? (await import('../gate.ts')).loadBaseline(options) : undefined;

  return withMachine(options, control.signal, (machine) =>
    testSources({ machine, plan, options, control, baseline }, startMs),
  );
}
