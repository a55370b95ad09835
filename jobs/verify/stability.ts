import { setTimeout } from 'node:timers/promises';
import { hashContent } from '../../cache/hash.ts';
import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { keepUserError } from '../../model/error.ts';
import type { CaseOrigin, TestCase } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import { drawCase } from '../../testdata/draw.ts';
import { SetterFault } from '../../testdata/fault.ts';
import { findGenerator, findSolver } from '../../testdata/makers.ts';
import { callGenerator } from '../../testdata/scripted.ts';
import { solveInput } from '../../testdata/solve.ts';
import {
  type Audit,
  faultFinding,
  findCaseFile,
  finding,
  findSourceFile,
  firstOfEachGroup,
  withoutRepeats,
} from './audit.ts';

const CASES_PER_GROUP = 3;
/** `time()` may lag the clock by a tick. */
const CLOCK_SLACK_MS = 20;

/** A hash already holds a generator to its bytes, and a given input takes the place of the generator's. */
function mayBeUnstable(origin: CaseOrigin): boolean {
  const isFixed = origin.kind === 'scripted' && (origin.hashes?.input ?? origin.input) !== undefined;
  return !isFixed && findGenerator(origin) !== null;
}

async function generateAgain(judge: ProblemJudge, slot: Slot, testCase: TestCase): Promise<Finding[]> {
  const { name, group, origin } = testCase;
  if (!mayBeUnstable(origin)) return [];
  const first = await judge.testData.loadInput(slot, testCase);
  const second =
    origin.kind === 'generated'
      ? await drawCase(judge.tools, slot, group, origin)
      : origin.kind === 'scripted' && origin.call && (await callGenerator(judge.tools, slot, origin.call));
  if (!second) return [];
  if (second.kind === 'fault') return [faultFinding(new SetterFault(second, name))];
  if (hashContent(first) === hashContent(second.input)) return [];

  return [
    finding('unstable-generator', {
      cause: `The generator gave other bytes for ${name} when it was run again with the same seed.`,
      change:
        'Take all chance from its arguments, or in a module from draw: none from the clock or the system.',
      path: findCaseFile(testCase),
    }),
  ];
}

async function solveAgain(judge: ProblemJudge, slot: Slot, testCase: TestCase): Promise<Finding[]> {
  const { name, origin, settings } = testCase;
  const { policies, judging } = judge.problem;
  const { reference } = judge.tools;
  const isAnswered = origin.kind === 'stored' && origin.answer !== null;
  if (
    origin.kind === 'scripted' &&
    (origin.hashes?.answer || findSolver(judge.problem, origin) !== reference)
  )
    return [];
  if (reference === null || judging.interactor !== null || (isAnswered && !policies.referenceDecides))
    return [];

  const input = await judge.testData.loadInput(slot, testCase);
  const first = await judge.testData
    .loadReferenceAnswer(slot, testCase, input)
    .catch((error: unknown): null => {
      // It was reported when the case was inspected.
      if (error instanceof SetterFault) return null;
      throw error;
    });
  if (first === null) return [];

  const second = await solveInput(judge.tools, slot, input, { settings });
  if (second.kind === 'fault') return [faultFinding(new SetterFault(second, name), input)];
  if (hashContent(first) === hashContent(second.answer)) return [];

  return [
    finding('unstable-generator', {
      cause: `The reference gave another answer for ${name} when it was run again.`,
      change: 'Fix its random seed, and look for memory that it reads before writing.',
      path: findSourceFile(reference),
      input,
    }),
  ];
}

/** A generator that is seeded from the clock gives the same bytes within one second, and would pass for stable. */
async function waitForNextSecond(
  judge: ProblemJudge,
  cases: readonly TestCase[],
  madeAtMs: number,
): Promise<void> {
  const sources = cases.flatMap(({ origin }) => (mayBeUnstable(origin) && findGenerator(origin)) || []);
  const tools = await Promise.all(sources.map((source) => judge.programs.loadTool(source)));
  const waitMs = (Math.floor(madeAtMs / 1000) + 1) * 1000 + CLOCK_SLACK_MS - Date.now();
  if (waitMs > 0 && tools.some(({ kind }) => kind !== 'module'))
    await setTimeout(waitMs, null, { signal: judge.signal });
}

/** Makes the first cases of each group again. They were last made no later than `madeAtMs`, if that is known. */
export async function checkStability(
  { judge, note }: Audit,
  cases: readonly TestCase[],
  madeAtMs: number | null,
): Promise<void> {
  const chosen = (['stored', 'generated', 'scripted'] as const).flatMap((kind) =>
    firstOfEachGroup(
      cases.filter(({ origin }) => origin.kind === kind && (kind !== 'scripted' || mayBeUnstable(origin))),
      CASES_PER_GROUP,
    ),
  );

  // A case that has left the cache must be made before the wait, or both of its makings would share a second.
  if (madeAtMs === null)
    await judge.machine.pool.each(chosen.values(), async (testCase, slot): Promise<void> => {
      await judge.testData.loadInput(slot, testCase).catch(keepUserError);
    });
  await waitForNextSecond(judge, chosen, madeAtMs ?? Date.now());
  const findings = await judge.machine.pool.map(chosen, async (testCase, slot) => [
    ...(await generateAgain(judge, slot, testCase)),
    ...(await solveAgain(judge, slot, testCase)),
  ]);
  note(withoutRepeats(findings.flat()));
}
