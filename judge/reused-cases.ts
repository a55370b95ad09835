import { fingerprintSettings } from '../cache/fingerprint.ts';
import type { TestOptions, VerifyOptions } from '../model/options.ts';
import type { CaseResult } from '../model/result.ts';
import { findSlowestMs, type NumberedCase } from './case-result.ts';
import type { ProblemJudge } from './problem-judge.ts';
import type { Reach } from './reach.ts';
import type { Solution } from './solution.ts';

export interface JudgedCase {
  readonly result: CaseResult;
  readonly wasCutOff: boolean;
  /** Set where the result is new and may be kept for later runs. */
  readonly reach?: Reach;
}

export interface ReusedCases {
  /** By position among the cases. */
  readonly found: ReadonlyMap<number, JudgedCase>;
  keep(judgedCases: ReadonlyMap<number, JudgedCase>): void;
}

const MOST_KEPT_CHARACTERS = 4096;

/** Whether its time is so near the limit that it fails the run. It is then measured again, as it may have been a fluke. */
function breaksMargin({ problem, options, limits }: ProblemJudge, result: CaseResult): boolean {
  const { strict }: VerifyOptions = options;
  const { acceptedFactor = 2, severity = 'warning' } = problem.timeMargins ?? {};
  const isFatal = strict === true || severity === 'error';
  return isFatal && result.verdict === 'AC' && findSlowestMs([result]) * acceptedFactor > limits.cpuMs;
}

/** The results that earlier runs have left for a solution. `settings` are the caller's own that shape a result. */
export async function openReusedCases(
  judge: ProblemJudge,
  solution: Solution,
  cases: readonly NumberedCase[],
  settings: readonly unknown[],
): Promise<ReusedCases> {
  const { cold = false, maxSlowdown }: TestOptions = judge.options;
  const rules = fingerprintSettings('cases', judge.limits, cold, settings);
  const shelf = await judge.results.openForCases<JudgedCase>(
    () => [rules, solution.fingerprint()],
    cases.map(({ testCase }) => testCase),
  );

  const found = new Map<number, JudgedCase>();
  for (const [position, { testCase, index }] of cases.entries()) {
    const kept = maxSlowdown === undefined ? shelf.find(testCase) : undefined;
    if (kept === undefined || breaksMargin(judge, kept.result)) continue;
    found.set(position, { ...kept, result: { ...kept.result, index, reused: true } });
  }

  function keep(judgedCases: ReadonlyMap<number, JudgedCase>): void {
    const { fastStartRecord } = solution;
    for (const [position, { result, wasCutOff, reach = 'never' }] of judgedCases) {
      if (result.reused && !fastStartRecord.hasDisagreed) continue;
      const isSteady = fastStartRecord.trusts(result) && !fastStartRecord.hasDisagreed;
      const isPlain = result.detail === undefined && (result.stderr?.length ?? 0) <= MOST_KEPT_CHARACTERS;
      const { testCase } = cases[position] as NumberedCase;
      shelf.keep({ result, wasCutOff }, isSteady && isPlain ? reach : 'never', testCase);
    }
  }
  return { found, keep };
}
