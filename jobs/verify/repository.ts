import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { fingerprintSettings } from '../../cache/fingerprint.ts';
import { eachConcurrently } from '../../execution/concurrently.ts';
import { type Machine, withMachine } from '../../judge/machine.ts';
import { DEFAULT_SEED } from '../../judge/problem-judge.ts';
import { describeError, InterruptedError } from '../../model/error.ts';
import type { JobControl } from '../../model/event.ts';
import { isInShard } from '../../model/option-table.ts';
import { type RepositoryOptions, VERIFY_OPTIONS, type VerifyOptions } from '../../model/options.ts';
import {
  type ErrorReport,
  errorReport,
  type ProblemRow,
  REPORT_SCHEMA,
  type RepositoryReport,
  sumReused,
  type VerifyReport,
} from '../../model/report.ts';
import { version } from '../../package.json';
import { builtInNames } from '../../problem/built-in.ts';
import { listCommits } from '../commits.ts';
import { runJob, withProblem, withProblemOn } from '../job.ts';
import { HASH_LENGTH } from '../shard-stamp.ts';
import { verifyProblem } from './job.ts';
import { findTargetsBelow, listTargets, makeTarget, type Target } from './repository-targets.ts';

/** Each keeps idle processes and its cases in memory, and this many give every slot enough to do. */
const MOST_OPEN_PROBLEMS = 8;
/** These say where things lie or how fast to go, and may differ between the machines of one run. */
const HOST_OPTIONS: readonly string[] = ['problem', 'jobs', 'cache', 'save', 'allowRead', 'testlib'];

/** A shard opens only its own problems, so this covers the list of problems and not what they hold. */
function hashRun(targets: readonly Target[], options: VerifyOptions): string {
  const settings = (Object.keys(VERIFY_OPTIONS) as (keyof VerifyOptions)[])
    .filter((name) => !HOST_OPTIONS.includes(name))
    .map((name) => options[name]);
  const names = targets.map(({ portableName }) => portableName);
  return fingerprintSettings(version, names, settings).portable.slice(0, HASH_LENGTH);
}

/** A built-in problem is part of judgekit, which may be installed inside any repository. */
function listOwnPaths(targets: readonly Target[]): string[] {
  const builtIns = builtInNames();
  return targets.filter(({ name = '.' }) => !builtIns.includes(name)).map(({ path }) => path);
}

/** The saved cases of two problems must not meet in one folder. */
function narrowOptions(options: VerifyOptions, { name }: Target): VerifyOptions {
  const parts = (name ?? '').split(/[/\\:]/).filter((part) => part !== '..');
  const save = typeof options.save === 'string' ? join(options.save, ...parts) : options.save;
  return { ...options, problem: name, save };
}

/** Null where an interrupt left nothing to report. */
async function verifyTarget(
  machine: Machine,
  options: VerifyOptions,
  control: JobControl,
): Promise<VerifyReport | ErrorReport | null> {
  const startMs = performance.now();
  try {
    return await withProblemOn(machine, { options, control }, (judge) =>
      verifyProblem(judge, options, startMs),
    );
  } catch (error) {
    const isInterrupted = control.signal.aborted || error instanceof InterruptedError;
    return isInterrupted ? null : errorReport(describeError(error));
  }
}

/** Has fewer rows than targets only after an interrupt. */
async function verifyTargets(
  machine: Machine,
  targets: readonly Target[],
  options: VerifyOptions,
  control: JobControl,
): Promise<ProblemRow[]> {
  const rows: ProblemRow[] = [];
  let isCutShort = false;
  // Each open problem listens to the signal, and Node takes more than ten listeners for a leak.
  setMaxListeners(0, control.signal);

  await eachConcurrently(
    targets.entries(),
    Math.min(2 * machine.pool.size, MOST_OPEN_PROBLEMS),
    async ([position, target]): Promise<void> => {
      const report = await verifyTarget(machine, narrowOptions(options, target), control);
      isCutShort ||= report === null;
      if (report === null) return;

      const row = { folder: target.name ?? '.', ...report };
      rows[position] = row;
      control.emit({ type: 'problem-verified', problem: row.job === undefined ? null : row.problem, row });
    },
    () => isCutShort || control.signal.aborted,
  );
  return rows.filter((row) => row !== undefined);
}

async function verifyRepository(
  targets: readonly Target[],
  { shard, ...options }: VerifyOptions & Pick<RepositoryOptions, 'shard'>,
  control: JobControl,
  startMs: number,
): Promise<RepositoryReport> {
  const own = targets.filter((_, position) => isInShard(position, shard));
  const privatePaths = targets.map(({ path }) => path);
  const stamp = shard && {
    ...shard,
    runHash: hashRun(targets, options),
    commits: await listCommits(listOwnPaths(targets)),
  };

  return withMachine({ ...options, privatePaths }, control.signal, async (machine) => {
    control.emit({ type: 'problems-found', problem: null, count: own.length });
    const problems = await verifyTargets(machine, own, options, control);

    const isInterrupted = control.signal.aborted || problems.length < own.length;
    return {
      schema: REPORT_SCHEMA,
      ok: !isInterrupted && problems.every(({ ok }) => ok),
      job: 'verify',
      seed: options.seed ?? DEFAULT_SEED,
      elapsedMs: Math.round(performance.now() - startMs),
      notices: machine.launcher.unenforcedLimits,
      ...(isInterrupted && { interrupted: true }),
      ...(stamp && { shard: stamp }),
      problemCount: targets.length,
      reused: sumReused(problems),
      problems,
    };
  });
}

/** Verifies all that the options lead to. Only one problem that is named by itself gets a report of its own kind. */
export function runRepository(
  { problem, shard, ...rest }: RepositoryOptions,
  control: JobControl,
): Promise<VerifyReport | RepositoryReport | ErrorReport> {
  const startMs = performance.now();
  const verifyAll = (targets: readonly Target[]): Promise<RepositoryReport> =>
    verifyRepository(targets, { ...rest, shard }, control, startMs);

  return runJob(control, async (): Promise<VerifyReport | RepositoryReport> => {
    if (typeof problem === 'object') return verifyAll(listTargets(problem, rest));

    const options = { ...rest, problem };
    const targets = findTargetsBelow(options);
    if (targets !== null || shard !== undefined) return verifyAll(targets ?? [makeTarget(problem)]);
    return withProblem({ options, control }, (judge) => verifyProblem(judge, options, startMs));
  });
}
