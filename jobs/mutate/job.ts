import { resolve } from 'node:path';
import { fingerprintSettings } from '../../cache/fingerprint.ts';
import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { contentSizeBytes } from '../../model/content.ts';
import type { Emit, JobControl } from '../../model/event.ts';
import { isSuccess } from '../../model/mutate-report.ts';
import { isInShard } from '../../model/option-table.ts';
import type { MutateOptions } from '../../model/options.ts';
import { isWholeProblem } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import { type ErrorReport, type MutateReport, REPORT_SCHEMA, type ShardStamp } from '../../model/report.ts';
import { selectCases } from '../../testdata/select.ts';
import { describeRun, runJob, withProblem } from '../job.ts';
import { expandPattern } from '../patterns.ts';
import { hashRun } from '../shard-stamp.ts';
import { buildOriginals, listRightSources, type Original, refuseProblemFolder } from './originals.ts';
import { ProbeMaker } from './probes.ts';
import { Prover } from './prover.ts';
import { describeDoubts, describeTrials } from './results.ts';
import { type FindFolder, planSaving, saveCover } from './save.ts';
import { loadTests, markTests, type Test } from './suite.ts';
import { type SearchBudget, SurvivorSearch } from './survivor-search.ts';
import { type InputSpace, listInputSpaces, type Target } from './targets.ts';
import { Trial } from './trial.ts';
import { Witnesses } from './witnesses.ts';

/** Without `--runs` and `--duration`, the search ends at whichever of these comes first. */
const DEFAULT_SEARCH = { inputCount: 500, searchMs: 20_000 } as const;
/** How much of what is left of `--duration` may have passed when a mutant starts. The rest is kept for the search. */
const TIME_SHARES = { cheap: 0.7, costly: 0.5 } as const;
const NO_VALIDITY =
  'Nothing tells a valid input from an invalid one, so no survivor was searched or called a hole. ' +
  'Give the problem an input description, or a validator that judgekit can run.';

interface MutateRun {
  readonly judge: ProblemJudge;
  readonly options: MutateOptions;
  readonly paths: readonly string[];
  readonly startMs: number;
}

/** It fills as the run goes on, so that an interrupted run reports what it has. */
interface Progress {
  readonly trials: readonly Trial[];
  search: SurvivorSearch | null;
}

function findDeadlineMs({ options, startMs }: MutateRun): number {
  return startMs + (options.durationMs ?? Number.POSITIVE_INFINITY);
}

function planSearch(run: MutateRun): SearchBudget {
  const { runs, durationMs } = run.options;
  const isOver = (): boolean => run.judge.signal.aborted || performance.now() > findDeadlineMs(run);
  return runs === undefined && durationMs === undefined
    ? { ...DEFAULT_SEARCH, isOver }
    : { inputCount: runs ?? Number.POSITIVE_INFINITY, searchMs: Number.POSITIVE_INFINITY, isOver };
}

function listTrials(run: MutateRun, originals: readonly Original[]): Trial[] {
  return originals
    .flatMap((original) => original.mutants.map((mutant) => ({ original, mutant })))
    .map(({ original, mutant }, position) => new Trial(run.judge, original, mutant, position))
    .filter((trial) => isInShard(trial.index, run.options.shard));
}

/** Mutants that need a compile of their own, or the full time limit, come last, so that a short run reaches many. */
async function runOnTests(
  run: MutateRun,
  trials: readonly Trial[],
  targets: readonly Target[],
  spaces: readonly InputSpace[],
): Promise<void> {
  const { machine, emit, signal } = run.judge;
  const cheap: Trial[] = [];
  const costly: Trial[] = [];
  for (const trial of trials) {
    const { original, mutant } = trial;
    const isCheap = mutant.source.grammar === 'python' || (await original.programs.isShared(mutant));
    (isCheap ? cheap : costly).push(trial);
  }
  costly.sort((left, right) => right.mutant.change.priority - left.mutant.change.priority);

  const startMs = performance.now();
  const hasSpent = (share: number): boolean =>
    signal.aborted || performance.now() > startMs + share * (findDeadlineMs(run) - startMs);
  const needsSearch = (): boolean =>
    trials.some(({ openTargets }) => spaces.some(({ target }) => openTargets.has(target)));
  const mustStop = (share: number): boolean => hasSpent(1) || (hasSpent(share) && needsSearch());

  let doneCount = 0;
  const runOne = async (trial: Trial, slot: Slot): Promise<void> => {
    if (trial.state === 'slow') await trial.runTestsPlainly(slot, () => hasSpent(1));
    else await trial.runTests(slot, targets);
    if (trial.state !== 'slow') emit({ type: 'mutating', done: ++doneCount, total: trials.length });
  };
  await machine.pool.each(cheap, runOne, () => mustStop(TIME_SHARES.cheap));
  await machine.pool.each(costly, runOne, () => mustStop(TIME_SHARES.costly));
  const slow = trials.filter(({ state }) => state === 'slow');
  await machine.pool.each(slow, runOne, () => mustStop(TIME_SHARES.costly));
}

async function stampShard(
  { judge, options: { shard, runs, durationMs } }: MutateRun,
  originals: readonly Original[],
  cases: readonly TestCase[],
): Promise<ShardStamp | undefined> {
  if (shard === undefined) return undefined;
  const changes = originals.flatMap(({ mutants }) => mutants.map(({ line, to }) => `${line} ${to}`));
  const runHash = await hashRun(judge, {
    builds: originals.map(({ solution }) => solution),
    listFingerprints: async () => [
      fingerprintSettings(runs, durationMs, changes.join('\n')),
      await judge.testData.fingerprints.cases(cases),
    ],
  });
  return { ...shard, runHash };
}

function findSmallest(tests: readonly Test[]): Test {
  const measure = ({ data }: Test): number => contentSizeBytes(data.input);
  return tests.reduce((best, test) => (measure(test) < measure(best) ? test : best));
}

async function measureTests(
  run: MutateRun,
  originals: readonly Original[],
  cases: readonly TestCase[],
  findFolder: FindFolder | null,
  progress: Progress,
): Promise<void> {
  const { judge, options, paths } = run;
  const { trials } = progress;
  const tests = await loadTests(judge, cases);
  for (const original of originals) await markTests(judge, tests, original);

  const whole: Target = { subtask: null, tests };
  const spaces = options.runs === 0 ? [] : await listInputSpaces(judge, whole);
  if (spaces.length === 0) judge.notices.push(options.runs === 0 ? 'No survivor was searched.' : NO_VALIDITY);
  const targets = [...new Set([whole, ...spaces.map(({ target }) => target)])];
  await runOnTests(run, trials, targets, spaces);

  const budget = planSearch(run);
  const maker = new ProbeMaker(judge, tests);
  const witnesses = new Witnesses(judge, maker, listRightSources(judge, paths), findSmallest(tests).data);
  const prover = new Prover(judge, maker, witnesses, budget.isOver);
  progress.search = new SurvivorSearch(judge, trials, maker, prover, budget);
  await progress.search.run(spaces, tests);
  if (findFolder !== null) await saveCover(judge, prover, trials, findFolder);
}

async function mutateProblem(run: MutateRun): Promise<MutateReport> {
  const { judge, options, paths, startMs } = run;
  const { problem, seed, limits, signal, notices, emit } = judge;
  const findFolder = planSaving(problem, options);

  const cases = await selectCases(problem, options, seed);
  const originals = await buildOriginals(judge, paths);
  const solutions = originals.map(({ name }) => name);
  emit({ type: 'started', job: 'mutate', solutions, caseCount: cases.length, seed, limits });

  if (!isWholeProblem(options)) notices.push('Only the chosen cases were run. The others may close a hole.');

  const progress: Progress = { trials: listTrials(run, originals), search: null };
  await measureTests(run, originals, cases, findFolder, progress).catch((error: unknown): void => {
    if (!signal.aborted) throw error;
  });

  const { trials, search } = progress;
  notices.push(...describeDoubts(trials));
  const mutation = describeTrials(trials);
  // With more shards than mutants some get none, and the merged report is the one to judge.
  const isSpareShard = trials.length === 0;
  return {
    schema: REPORT_SCHEMA,
    ok: !signal.aborted && (isSpareShard || isSuccess(mutation.mutants)),
    job: 'mutate',
    ...describeRun(judge, startMs),
    shard: await stampShard(run, originals, cases),
    caseCount: cases.length,
    runs: search?.runs ?? 0,
    ...mutation,
  };
}

/** Measures a problem's tests against changed copies of its right solutions. */
export function runMutate(options: MutateOptions, control: JobControl): Promise<MutateReport | ErrorReport> {
  const startMs = performance.now();
  // What a compiler says of a mutant is about a mistake that we made on purpose.
  const emit: Emit = (event): void => {
    if (event.type !== 'compiler-warned') control.emit(event);
  };

  return runJob(control, async (): Promise<MutateReport> => {
    const patterns = options.solutions ?? [];
    const matches = await Promise.all(patterns.map((one) => expandPattern(one, 'Name a right solution.')));
    for (const path of matches.flat()) refuseProblemFolder(path);
    const paths = [...new Set(matches.flat().map((path) => resolve(path)))];
    return withProblem({ options, control: { ...control, emit }, solutionPaths: paths }, (judge) =>
      mutateProblem({ judge, options, paths, startMs }),
    );
  });
}
