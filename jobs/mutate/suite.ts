import { hashContent, hashParts } from '../../cache/hash.ts';
import { memoize } from '../../cache/memoize.ts';
import type { Slot } from '../../execution/launcher.ts';
import { type Attempt, attempt } from '../../judge/attempt.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Solution } from '../../judge/solution.ts';
import { chargedMs } from '../../judge/verdict.ts';
import { contentSizeBytes, readHeadText } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import type { MutantResult } from '../../model/mutate-report.ts';
import type { CaseData, TestCase } from '../../model/problem.ts';
import { attemptBounded } from './bounded-run.ts';
import type { Original } from './originals.ts';

export type Kill = NonNullable<MutantResult['killedBy']>;

/** What an original did on a test. */
interface Mark {
  readonly timeMs: number;
  /** A checker's score, where it gives one. */
  readonly score: number | undefined;
}

/** Cases that are judged alike, as when several subtasks hold one file. It runs once for them all. */
export interface Test {
  readonly cases: TestCase[];
  readonly data: CaseData;
  readonly marks: Map<Original, Mark>;
  killCount: number;
}

/** One program on its way through the tests. Null stands for a pass. */
export interface TestRecord {
  readonly original: Original;
  readonly solution: Solution;
  readonly outcomes: Map<Test, Kill | null>;
  readonly cold: boolean;
  /** Each run gets the problem's time limit, and not only a multiple of the original's time. */
  readonly hasFullTime: boolean;
  /** Once this holds, the tests that are left are not run. */
  readonly isOver: () => boolean;
}

const HEAD_BYTES = 4096;

/** The whole tokens at the start of a test's input. */
export function readHead({ data: { input } }: Test): string {
  const head = readHeadText(input, HEAD_BYTES);
  return contentSizeBytes(input) <= HEAD_BYTES ? head : head.replace(/\S*$/, '');
}

function readScore({ check }: Attempt): number | undefined {
  return check?.kind === 'accepted' ? (check.points ?? check.fraction) : undefined;
}

export async function loadTests(judge: ProblemJudge, cases: readonly TestCase[]): Promise<Test[]> {
  const loaded = await judge.machine.pool.map(cases, (testCase, slot) =>
    judge.testData.loadCase(slot, testCase),
  );

  const tests = new Map<string, Test>();
  for (const [index, testCase] of cases.entries()) {
    const data = loaded[index] as CaseData;
    const settings = JSON.stringify({ ...data.settings, validators: undefined });
    const key = hashParts(hashContent(data.input), hashContent(data.answer), settings);
    memoize(tests, key, (): Test => ({ cases: [], data, marks: new Map(), killCount: 0 })).cases.push(
      testCase,
    );
  }
  return [...tests.values()];
}

/** Times an original, and the programs that hold its mutants, on every test. An original that fails one is an error. */
export async function markTests(
  judge: ProblemJudge,
  tests: readonly Test[],
  original: Original,
): Promise<void> {
  const { pool } = judge.machine;
  await pool.each(tests, async ({ data, marks }, slot): Promise<void> => {
    const result = await attempt(judge, slot, original.solution, data, { cold: true });
    if (result.verdict !== 'AC')
      throw new UserError(
        `${original.name} gets ${result.verdict} on ${data.name} before any change: ${result.message}`,
        'Only a right solution can measure the tests. Mend it, or name the solutions to mutate.',
      );
    const timeMs = chargedMs(result.execution);
    marks.set(original, { timeMs, score: readScore(result) });
    original.startMs = Math.min(original.startMs, timeMs);
  });

  for (const built of await original.programs.buildControls()) {
    const control = original.adopt(built);
    const runControl = async ({ data, marks }: Test, slot: Slot): Promise<void> => {
      const { timeMs, score } = marks.get(original) as Mark;
      const result = await attempt(judge, slot, control, data, { cold: true });
      if (result.verdict !== 'AC' || readScore(result) !== score) original.mayShare = false;
      else marks.set(original, { timeMs: Math.max(timeMs, chargedMs(result.execution)), score });
    };
    await pool.each(tests, runControl, () => !original.mayShare);
  }
}

async function runTest(
  judge: ProblemJudge,
  slot: Slot,
  { original, solution, cold, hasFullTime }: TestRecord,
  test: Test,
): Promise<Kill | null> {
  const { timeMs, score } = test.marks.get(original) as Mark;
  const originalMs = hasFullTime ? Number.POSITIVE_INFINITY : timeMs;
  const result = await attemptBounded(judge, slot, solution, test.data, originalMs, cold);
  const losesPoints = result.verdict === 'AC' && (readScore(result) ?? 0) < (score ?? 0);
  if (result.verdict === 'AC' && !losesPoints) return null;

  test.killCount++;
  const verdict = losesPoints ? 'WA' : result.verdict;
  return { case: test.data.name ?? '', verdict };
}

/** Runs until one of the tests fails. Those that are cheap and have killed others go first. */
export async function findKill(
  judge: ProblemJudge,
  slot: Slot,
  record: TestRecord,
  tests: readonly Test[],
): Promise<Kill | null> {
  const { original, solution, outcomes } = record;
  const known = tests.map((test) => outcomes.get(test)).find(Boolean);
  if (known) return known;

  const rate = ({ killCount, marks }: Test): number =>
    (killCount + 1) / ((marks.get(original) as Mark).timeMs + 2);
  const untried = tests.filter((test) => !outcomes.has(test)).sort((left, right) => rate(right) - rate(left));
  for (const [position, test] of untried.entries()) {
    if (record.isOver()) break;
    // Most mutants die at once, and a fast start would only cost them its set-up.
    if (position === 3) solution.fastStartRecord.expectCases(untried.length - position);
    const kill = await runTest(judge, slot, record, test);
    outcomes.set(test, kill);
    if (kill !== null) return kill;
  }
  return null;
}
