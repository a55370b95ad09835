import { combineFingerprints, fingerprintSettings } from '../cache/fingerprint.ts';
import { eachConcurrently } from '../execution/concurrently.ts';
import { keepUserError } from '../model/error.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { KnownSolution, TestCase, TimeLimitRule } from '../model/problem.ts';
import { formatDuration } from '../model/units.ts';
import { findSlowestMs, numberCases } from './case-result.ts';
import { judgeCases } from './judge-cases.ts';
import type { ProblemJudge } from './problem-judge.ts';
import type { Reach } from './reach.ts';
import { Solution } from './solution.ts';

const LONGEST_TIMED_MS = TOOL_LIMITS.cpuMs;

interface TimedSolution {
  readonly known: KnownSolution;
  readonly solution: Solution;
}

interface Timing {
  /** Null where no case could be timed. */
  readonly slowestMs: number | null;
  readonly isEndless: boolean;
}

/** One that does not build here is left out; `verify` says why. */
async function buildAll(judge: ProblemJudge, { solutions }: TimeLimitRule): Promise<TimedSolution[]> {
  const built: (TimedSolution | undefined)[] = [];
  await eachConcurrently(
    solutions.entries(),
    judge.machine.pool.size,
    async ([index, known]): Promise<void> => {
      // The limit belongs to the problem, so the flags of the solution under test do not apply.
      const solution = await judge.buildSolution(known.source, {}).catch(keepUserError);
      if (solution instanceof Solution) built[index] = { known, solution };
    },
  );

  const unbuilt = solutions.filter((_, index) => built[index] === undefined).map(({ name }) => name);
  if (unbuilt.length > 0)
    judge.notices.push(`The time limit leaves out what does not build here: ${unbuilt.join(', ')}.`);
  return built.filter((one) => one !== undefined);
}

/** A solution that is expected to pass only some cases is timed on those. */
async function chooseCases(
  { expectations }: KnownSolution,
  cases: readonly TestCase[],
): Promise<readonly TestCase[]> {
  const globs = expectations.flatMap((expectation) => expectation.cases ?? []);
  if (globs.length < expectations.length) return cases;

  const { minimatch } = await import('minimatch');
  return cases.filter(({ name }) => globs.some((glob) => minimatch(name, glob)));
}

/** Where a machine half as fast would derive the same limit, a time is good on any. */
function findTimingReach(
  { slowestMs, isEndless }: Timing,
  { multiplier, resolutionMs }: TimeLimitRule,
): Reach {
  return !isEndless && (slowestMs ?? 0) * multiplier * 2 < resolutionMs ? 'anywhere' : 'same-machine';
}

/** Timing takes as long as a whole run of the solution, so it is kept for later runs. */
async function timeSolution(
  judge: ProblemJudge,
  { known, solution }: TimedSolution,
  rule: TimeLimitRule,
): Promise<Timing> {
  const cases = await chooseCases(
    known,
    judge.problem.groups.flatMap((group) => group.cases),
  );
  const limits = { ...judge.limits, cpuMs: LONGEST_TIMED_MS };
  const shelf = await judge.results.open<Timing>((fingerprints) => [
    fingerprintSettings('timing', limits, rule.multiplier, rule.resolutionMs),
    solution.fingerprint(),
    fingerprints.eachCase(cases).then(combineFingerprints),
  ]);
  const kept = shelf.find();
  if (kept !== undefined) return kept;

  judge.emit({ type: 'activity', text: "Timing the package's solutions for its time limit" });
  const { results } = await judgeCases(judge, solution, numberCases(cases), {
    limits,
    isLast: ({ verdict }) => verdict === 'TLE',
    isTiming: true,
  });
  judge.signal.throwIfAborted();

  // A run that crashed or was stopped says nothing of how long solving the case takes.
  const finished = results.filter(({ verdict }) => verdict === 'AC' || verdict === 'WA');
  const isEndless = results.at(-1)?.verdict === 'TLE';
  const timing = {
    slowestMs: isEndless || finished.length === 0 ? null : findSlowestMs(finished),
    isEndless,
  };
  // Where a case could not be loaded or checked, another run may find a slower one.
  if (!results.some(({ verdict }) => verdict === 'JE')) shelf.keep(timing, findTimingReach(timing, rule));
  return timing;
}

/** Gives a package that states no time limit the one that its own solutions call for. */
export async function deriveTimeLimit(judge: ProblemJudge, rule: TimeLimitRule): Promise<void> {
  const timed = await buildAll(judge, rule);
  const timesMs: number[] = [];
  const endlessNames: string[] = [];
  await eachConcurrently(timed, judge.machine.pool.size, async (one): Promise<void> => {
    const { slowestMs, isEndless } = await timeSolution(judge, one, rule);
    if (isEndless) endlessNames.push(one.known.name);
    if (slowestMs !== null) timesMs.push(slowestMs);
  });
  for (const { solution } of timed) judge.machine.launcher.release(solution.program);

  if (endlessNames.length > 0) {
    judge.notices.push(
      `The time limit leaves out what ran past ${formatDuration(LONGEST_TIMED_MS)}: ${endlessNames.sort().join(', ')}.`,
    );
  }
  if (timesMs.length === 0) {
    judge.notices.push(
      `The package states no time limit and has no solution to derive one from, so it is ${formatDuration(judge.limits.cpuMs)}. Set another with -t.`,
    );
    return;
  }
  judge.setTimeLimit(
    Math.max(1, Math.ceil((Math.max(...timesMs) * rule.multiplier) / rule.resolutionMs)) * rule.resolutionMs,
  );
}
