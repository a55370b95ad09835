import { cacheKey, combineFingerprints, fingerprintSettings } from '../cache/fingerprint.ts';
import { eachConcurrently } from '../execution/concurrently.ts';
import { keepUserError } from '../model/error.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { KnownSolution, TestCase, TimeLimitRule } from '../model/problem.ts';
import { formatDuration } from '../model/units.ts';
import { Fingerprints } from '../testdata/fingerprints.ts';
import { findSlowestMs, numberCases } from './case-result.ts';
import { judgeCases } from './judge-cases.ts';
import type { ProblemJudge } from './problem-judge.ts';
import { Solution } from './solution.ts';

const NOTE_KIND = 'time-limits';
const LONGEST_TIMED_MS = TOOL_LIMITS.cpuMs;

interface TimedSolution {
  readonly known: KnownSolution;
  readonly solution: Solution;
}

interface Timing {
  /** Null where no solution could be timed. */
  readonly slowestMs: number | null;
  /** The solutions that were left out for never ending. */
  readonly endlessNames: readonly string[];
  /** Some case could not be loaded or checked, so another run may find a slower one. */
  readonly hasJudgeError: boolean;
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

async function measure(
  judge: ProblemJudge,
  timed: readonly TimedSolution[],
  cases: readonly TestCase[],
): Promise<Timing> {
  judge.emit({ type: 'activity', text: "Timing the package's solutions for its time limit" });
  const timesMs: number[] = [];
  const endlessNames: string[] = [];
  let hasJudgeError = false;

  await eachConcurrently(timed, judge.machine.pool.size, async ({ known, solution }): Promise<void> => {
    const { results } = await judgeCases(judge, solution, numberCases(await chooseCases(known, cases)), {
      limits: { ...judge.limits, cpuMs: LONGEST_TIMED_MS },
      isLast: ({ verdict }) => verdict === 'TLE',
      isTiming: true,
    });

    hasJudgeError ||= results.some(({ verdict }) => verdict === 'JE');
    // A run that crashed or was stopped says nothing of how long solving the case takes.
    const finished = results.filter(({ verdict }) => verdict === 'AC' || verdict === 'WA');
    if (results.at(-1)?.verdict === 'TLE') endlessNames.push(known.name);
    else if (finished.length > 0) timesMs.push(findSlowestMs(finished));
  });
  judge.signal.throwIfAborted();
  return {
    slowestMs: timesMs.length === 0 ? null : Math.max(...timesMs),
    endlessNames: endlessNames.sort(),
    hasJudgeError,
  };
}

/** Timing takes as long as a whole run of every solution, so it is cached. */
async function measureOnce(judge: ProblemJudge, timed: readonly TimedSolution[]): Promise<Timing> {
  const { cache } = judge.machine;
  const cases = judge.problem.groups.flatMap((group) => group.cases);
  const findKey = async (fingerprints: Fingerprints): Promise<string | null> =>
    cacheKey(
      combineFingerprints([
        fingerprintSettings(judge.limits, ...timed.map(({ known }) => [known.name, known.expectations])),
        ...(await Promise.all(timed.map(({ solution }) => solution.fingerprint()))),
        await fingerprints.cases(cases),
      ]),
    );

  const key = await findKey(judge.testData.fingerprints);
  const known = key === null ? null : cache.readNote<Timing>(NOTE_KIND, key);
  if (known !== null) return known;

  const timing = await measure(judge, timed, cases);
  if (key === null || timing.hasJudgeError) return timing;

  // If a file was edited meanwhile, the times may be those of either version.
  if (key === (await findKey(new Fingerprints(judge.tools, cache)))) cache.writeNote(NOTE_KIND, key, timing);
  return timing;
}

/** Gives a package that states no time limit the one that its own solutions call for. */
export async function deriveTimeLimit(judge: ProblemJudge, rule: TimeLimitRule): Promise<void> {
  const timed = await buildAll(judge, rule);
  const { slowestMs, endlessNames } = await measureOnce(judge, timed);
  for (const { solution } of timed) judge.machine.launcher.release(solution.program);

  if (endlessNames.length > 0) {
    judge.notices.push(
      `The time limit leaves out what ran past ${formatDuration(LONGEST_TIMED_MS)}: ${endlessNames.join(', ')}.`,
    );
  }
  if (slowestMs === null) {
    judge.notices.push(
      `The package states no time limit and has no solution to derive one from, so it is ${formatDuration(judge.limits.cpuMs)}. Set another with -t.`,
    );
    return;
  }
  judge.setTimeLimit(
    Math.max(1, Math.ceil((slowestMs * rule.multiplier) / rule.resolutionMs)) * rule.resolutionMs,
  );
}
