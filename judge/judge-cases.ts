import type { Slot } from '../execution/launcher.ts';
import type { Content } from '../model/content.ts';
import { keepUserError, UserError } from '../model/error.ts';
import type { Ending } from '../model/execution.ts';
import type { Limits } from '../model/limits.ts';
import type { TestCase } from '../model/problem.ts';
import type { CaseResult, Verdict } from '../model/result.ts';
import { attempt } from './attempt.ts';
import { describeFailure, type NumberedCase, toCaseResult, toFaultResult } from './case-result.ts';
import { DetailBudget } from './detail-budget.ts';
import type { ProblemJudge } from './problem-judge.ts';
import { findReach } from './reach.ts';
import type { JudgedCase, ReusedCases } from './reused-cases.ts';
import type { Solution } from './solution.ts';

type ResultTest = (result: CaseResult) => boolean;

/** Which results carry their input, output and stderr. */
export interface DetailRule {
  readonly isWanted: ResultTest;
  /** Only this many get it, so that a report stays bounded. */
  readonly count: number;
  /** In up to this many groups, the first failure gets it even when `count` is used up. */
  readonly groupCount?: number;
  /** A command that runs the case again. */
  readonly replay: (testCase: TestCase) => Promise<string>;
}

export interface JudgeCasesOptions {
  /** In place of the cases' and the problem's. */
  readonly limits?: Limits;
  /** The first result for which this holds is the last of the run or, with `stopsEachGroup`, of its group. */
  readonly isLast?: ResultTest;
  readonly stopsEachGroup?: boolean;
  /** The results serve to learn how long the solution takes. Their times are true, and load is not ruled out. */
  readonly isTiming?: boolean;
  /** The times may be compared with another run's, so none may be a resident JVM's. */
  readonly comparesTimes?: boolean;
  /**
   * Take each result whose fingerprint is unchanged from the cache, and leave the new ones there. A case still runs
   * if its detail, its output or its ending is wanted.
   */
  readonly reuses?: boolean;
  /** Judge one case at a time, on one slot. */
  readonly usesOneSlot?: boolean;
  readonly detail?: DetailRule;
  /** Results that have no detail keep their stderr. */
  readonly keepsStderr?: boolean;
  /** Of each case's stderr, in place of the usual amount. */
  readonly keptStderrBytes?: number;
  /** Called in the order of the cases, and again for a case whose verdict a plain start has changed. */
  readonly onResult?: (result: CaseResult) => void;
  /** Called with the output of the run that gave a case its verdict. It lasts only for the call. */
  readonly onOutput?: (testCase: TestCase, output: Content) => void;
  /** Called with how the run ended that gave a case any verdict but AC. */
  readonly onFailure?: (index: number, ending: Ending) => void;
}

export interface JudgedCases {
  /** In the order of the cases. */
  readonly results: CaseResult[];
  /** The solution was stopped at the time limit on some case, so how long it would take is unknown. */
  readonly wasCutOff: boolean;
}

async function judgeCase(
  judge: ProblemJudge,
  slot: Slot,
  solution: Solution,
  numbered: NumberedCase,
  options: JudgeCasesOptions,
  currentDetailRule: (result: CaseResult) => DetailRule | undefined,
): Promise<JudgedCase> {
  const { limits, isTiming, comparesTimes, onOutput, onFailure, keepsStderr, keptStderrBytes } = options;
  const data = await judge.testData.loadCase(slot, numbered.testCase).catch(keepUserError);
  if (data instanceof UserError) return { result: toFaultResult(numbered, data.message), wasCutOff: false };

  const cold = (isTiming || comparesTimes) && !solution.program.fastStart?.forks;
  const attempted = await attempt(judge, slot, solution, data, {
    limits,
    cold,
    keptStderrBytes,
    unconfirmed: isTiming,
  });
  onOutput?.(numbered.testCase, attempted.execution.output);
  if (attempted.verdict !== 'AC') onFailure?.(numbered.index, attempted.execution.ending);

  const result = toCaseResult(numbered, data, attempted);
  const wasCutOff = result.verdict === 'TLE' && attempted.execution.ending.kind === 'stopped';
  const rule = currentDetailRule(result);
  if (!rule?.isWanted(result)) {
    const { stderr } = attempted.execution;
    const reach = options.reuses ? findReach(attempted) : undefined;
    return { result: keepsStderr && stderr !== '' ? { ...result, stderr } : result, wasCutOff, reach };
  }

  const detail = await describeFailure(judge, slot, solution, data, attempted);
  return {
    result: { ...result, detail: { ...detail, replay: await rule.replay(numbered.testCase) } },
    wasCutOff,
  };
}

/** One pass over the cases. It takes from `judgedCases` what can still be trusted, and leaves there what it judges. */
async function judgeRound(
  judge: ProblemJudge,
  solution: Solution,
  cases: readonly NumberedCase[],
  options: JudgeCasesOptions,
  judgedCases: Map<number, JudgedCase>,
): Promise<JudgedCases & { readonly isSettled: boolean }> {
  const { isLast, stopsEachGroup, usesOneSlot, detail, onResult } = options;
  const { signal, machine } = judge;
  const isTrusted = (result: CaseResult): boolean => solution.fastStartRecord.trusts(result);
  const results: CaseResult[] = [];
  let wasCutOff = false;
  const detailBudget = new DetailBudget(detail?.count ?? 0, detail?.groupCount ?? 0, options.keepsStderr);

  // Positions count along `cases`. A deciding result sets the last position that its group, or the run, needs.
  const lastPositions = new Map<string, number>();
  const findScope = (position: number): string =>
    stopsEachGroup ? (cases[position]?.testCase.group ?? '') : '';
  const isNeeded = (position: number): boolean =>
    position <= (lastPositions.get(findScope(position)) ?? position);

  // A result waits here until all the needed ones before it have arrived.
  const waiting = new Map<number, JudgedCase>();
  let nextPosition = 0;
  function deliverInOrder(): void {
    for (; nextPosition < cases.length; nextPosition++) {
      if (!isNeeded(nextPosition)) continue;
      const judged = waiting.get(nextPosition);
      if (judged === undefined || !isTrusted(judged.result)) return;
      waiting.delete(nextPosition);

      const result = detailBudget.charge(judged.result);
      wasCutOff ||= judged.wasCutOff;
      results.push(result);
      onResult?.(result);
    }
  }

  function* neededPositions(): Generator<number> {
    for (const position of cases.keys()) if (!signal.aborted && isNeeded(position)) yield position;
  }
  const currentDetailRule = (result: CaseResult): DetailRule | undefined =>
    detailBudget.hasRoomFor(result) ? detail : undefined;
  async function judgeAt(position: number, slot: Slot): Promise<void> {
    const numbered = cases[position] as NumberedCase;
    const earlier = judgedCases.get(position);
    const judged =
      earlier !== undefined && isTrusted(earlier.result)
        ? earlier
        : await judgeCase(judge, slot, solution, numbered, options, currentDetailRule);
    judgedCases.set(position, judged);
    if (isLast?.(judged.result) && isNeeded(position)) lastPositions.set(findScope(position), position);
    waiting.set(position, judged);
    deliverInOrder();
  }
  async function judgeOneByOne(slot: Slot): Promise<void> {
    for (const position of neededPositions()) await judgeAt(position, slot);
  }

  try {
    await (usesOneSlot ? machine.pool.use(judgeOneByOne) : machine.pool.each(neededPositions(), judgeAt));
  } catch (error) {
    if (!signal.aborted) throw error;
  }

  const trustedResults = results.filter(isTrusted);
  const isSettled = nextPosition === cases.length && trustedResults.length === results.length;
  return { results: trustedResults, wasCutOff, isSettled };
}

async function openReuse(
  judge: ProblemJudge,
  solution: Solution,
  cases: readonly NumberedCase[],
  options: JudgeCasesOptions,
): Promise<ReusedCases> {
  const { limits, isTiming, comparesTimes, keepsStderr, keptStderrBytes, detail, onOutput, onFailure } =
    options;
  const { openReusedCases } = await import('./reused-cases.ts');
  const settings = [limits, isTiming, comparesTimes, keepsStderr, keptStderrBytes];
  const { found, keep } = await openReusedCases(judge, solution, cases, settings);

  const needsRun = (result: CaseResult): boolean =>
    Boolean(onOutput || (onFailure && result.verdict !== 'AC') || detail?.isWanted(result));
  return { found: new Map([...found].filter(([, { result }]) => !needsRun(result))), keep };
}

/**
 * The one loop that judges a solution on cases. They run on all slots and end in any order, yet the results are those
 * of running them one by one: a case that ran past a deciding result is dropped. After an abort they are those so far.
 * Where plain starts have put fast ones in doubt, those cases are judged again.
 */
export async function judgeCases(
  judge: ProblemJudge,
  solution: Solution,
  cases: readonly NumberedCase[],
  options: JudgeCasesOptions = {},
): Promise<JudgedCases> {
  const reuse = options.reuses ? await openReuse(judge, solution, cases, options) : null;
  const judgedCases = new Map<number, JudgedCase>(reuse?.found);
  solution.fastStartRecord.expectCases(cases.length - judgedCases.size);
  const toldVerdicts = new Map<number, Verdict>();
  function onResult(result: CaseResult): void {
    if (toldVerdicts.get(result.index) === result.verdict) return;
    toldVerdicts.set(result.index, result.verdict);
    options.onResult?.(result);
  }

  for (;;) {
    const { isSettled, ...judged } = await judgeRound(
      judge,
      solution,
      cases,
      { ...options, onResult },
      judgedCases,
    );
    if (isSettled) reuse?.keep(judgedCases);
    if (isSettled || judge.signal.aborted) return judged;
  }
}
