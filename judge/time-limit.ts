import { hashContent, hashParts } from '../cache/hash.ts';
import { stampFile } from '../cache/stamps.ts';
import { eachConcurrently } from '../execution/concurrently.ts';
import type { Content } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import type { KnownSolution, TestCase, TimeLimitRule } from '../model/problem.ts';
import { formatDuration } from '../model/units.ts';
import { loadCase } from '../testdata/load-case.ts';
import { type BuiltProgram, buildSolution } from '../testdata/programs.ts';
import { attempt } from './attempt.ts';
import type { JudgeContext } from './context.ts';
import { chargedMs } from './verdict.ts';

const NOTE_KIND = 'time-limits';
const LONGEST_TIMED_MS = TOOL_LIMITS.cpuMs;

interface TimedSolution {
  readonly solution: KnownSolution;
  readonly build: BuiltProgram;
}

interface Timing {
  /** Null where no solution could be timed. */
  readonly slowestMs: number | null;
  /** The solutions that were left out for never ending. */
  readonly endlessNames: readonly string[];
}

/** One that does not build here is left out; `verify` says why. */
async function buildAll(context: JudgeContext, { solutions }: TimeLimitRule): Promise<TimedSolution[]> {
  const builds: (BuiltProgram | undefined)[] = [];
  await eachConcurrently(
    solutions.entries(),
    context.pool.size,
    async ([index, { source }]): Promise<void> => {
      try {
        const build = await buildSolution(context, source);
        if (build.kind === 'built') builds[index] = build;
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    },
  );
  const unbuilt = solutions.filter((_, index) => builds[index] === undefined).map(({ name }) => name);
  if (unbuilt.length > 0)
    context.notices.push(`The time limit leaves out what does not build here: ${unbuilt.join(', ')}.`);
  return solutions.flatMap((solution, index) =>
    builds[index] === undefined ? [] : [{ solution, build: builds[index] }],
  );
}

async function casesTimedFor(
  { expectations }: KnownSolution,
  cases: readonly TestCase[],
): Promise<readonly TestCase[]> {
  const globs = expectations.flatMap((expectation) => expectation.cases ?? []);
  if (globs.length < expectations.length) return cases;
  const { minimatch } = await import('minimatch');
  return cases.filter(({ name }) => globs.some((glob) => minimatch(name, glob)));
}

async function measure(
  context: JudgeContext,
  timed: readonly TimedSolution[],
  cases: readonly TestCase[],
): Promise<Timing> {
  context.control.emit({ type: 'activity', text: "Timing the package's solutions for its time limit" });
  const limits = { ...context.limits, cpuMs: LONGEST_TIMED_MS };
  const slowestMs = new Map<string, number>();
  const endlessNames = new Set<string>();
  const runs = await Promise.all(
    timed.map(async (one) =>
      (await casesTimedFor(one.solution, cases)).map((testCase) => ({ ...one, testCase })),
    ),
  );
  await context.pool.each(
    runs.flat(),
    async ({ solution: { name }, build, testCase }, slot): Promise<void> => {
      if (endlessNames.has(name)) return;
      const data = await loadCase(context, slot, testCase);
      const { verdict, execution } = await attempt(context, slot, build.program, data, {
        limits,
        unconfirmed: true,
      });
      if (verdict === 'TLE') endlessNames.add(name);
      else slowestMs.set(name, Math.max(slowestMs.get(name) ?? 0, chargedMs(execution)));
    },
  );
  for (const name of endlessNames) slowestMs.delete(name);
  return {
    slowestMs: slowestMs.size === 0 ? null : Math.max(...slowestMs.values()),
    endlessNames: [...endlessNames].sort(),
  };
}

function hashCases(cases: readonly TestCase[], identify: (content: Content) => string): string {
  const identities = cases.map(({ name, origin, settings }) => [
    name,
    settings?.solutionArgs,
    Object.values(settings?.files ?? {}).map(identify),
    origin.kind === 'stored' ? identify(origin.input) : origin.seed,
  ]);
  return hashParts(JSON.stringify(identities));
}

/** The timing is kept by content. It is also kept by the files' stamps, so that a second run reads no input for it. */
async function timingOf(context: JudgeContext, timed: readonly TimedSolution[]): Promise<Timing> {
  const { cache, problem } = context;
  const cases = problem.groups.flatMap((group) => group.cases);
  const programsHash = hashParts(
    JSON.stringify(
      await Promise.all(
        timed.map(async ({ solution, build }) => [
          solution.name,
          solution.expectations,
          await build.fingerprint(),
        ]),
      ),
    ),
  );
  const stampKey = hashParts(
    programsHash,
    hashCases(cases, (content) =>
      content.kind === 'file' ? content.path + stampFile(content.path) : hashContent(content),
    ),
  );
  const stamped = cache.readNote<Timing>(NOTE_KIND, stampKey);
  if (stamped !== null) return stamped;
  const contentKey = hashParts(programsHash, hashCases(cases, hashContent));
  const timing = cache.readNote<Timing>(NOTE_KIND, contentKey) ?? (await measure(context, timed, cases));
  for (const key of [stampKey, contentKey]) cache.writeNote(NOTE_KIND, key, timing);
  return timing;
}

/** The context of a problem that states no time limit, with the one that its own solutions give. */
export async function withDerivedTimeLimit(
  context: JudgeContext,
  rule: TimeLimitRule,
): Promise<JudgeContext> {
  // The limit belongs to the problem, whatever flags the solution under test is built with.
  const neutral = {
    ...context,
    options: { ...context.options, compileFlags: undefined, language: undefined },
  };
  const timed = await buildAll(neutral, rule);
  const { slowestMs, endlessNames } = await timingOf(neutral, timed);
  for (const { build } of timed) context.launcher.release(build.program);
  if (endlessNames.length > 0) {
    context.notices.push(
      `The time limit leaves out what ran past ${formatDuration(LONGEST_TIMED_MS)}: ${endlessNames.join(', ')}.`,
    );
  }
  if (slowestMs === null) {
    context.notices.push(
      `The package states no time limit and has no solution to derive one from, so it is ${formatDuration(context.limits.cpuMs)}. Set another with -t.`,
    );
    return context;
  }
  const cpuMs = Math.max(1, Math.ceil((slowestMs * rule.multiplier) / rule.resolutionMs)) * rule.resolutionMs;
  return { ...context, limits: { ...context.limits, cpuMs } };
}
