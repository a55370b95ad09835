import type { Difference, TextRange } from './comparison.ts';
import type { Diagnosis, Subtest } from './diagnosis.ts';
import type { Limits } from './limits.ts';
import type { Score } from './scoring.ts';

/** `RAN` is a clean run whose output nothing checked: neither a pass nor a failure. */
export const VERDICTS = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'JE', 'RAN'] as const;
export type Verdict = (typeof VERDICTS)[number];

export function isFailure({ verdict }: { readonly verdict: Verdict }): boolean {
  return verdict !== 'AC' && verdict !== 'RAN';
}

/** Why a case has no answer: its marker says that none is known, or it is missing, which is the problem's fault. */
export type NoAnswer = 'marked' | 'missing';

/** A run of up to this many cases lists its passes, and keeps their stderr. */
export const FEW_CASES = 12;

/** Up to this many groups are shown one by one, each with the detail of its first failure. */
export const DETAILED_GROUPS = 60;

/** A bounded part of a text, as its program wrote it: a report must escape it. */
export interface Excerpt {
  readonly text: string;
  /** The line of the whole on which the excerpt starts, from 1. */
  readonly firstLine: number;
  readonly totalBytes: number;
  readonly isWhole: boolean;
  /** The index in `text` of the first difference. */
  readonly focus?: number;
  /** The indexes in `text` of what the comparison rejected. */
  readonly marks?: readonly TextRange[];
  /** Set where a part runs to the end of the whole. */
  readonly reachesEnd?: true;
}

/** What a person needs in order to understand a failed case. */
export interface FailureDetail {
  readonly input: Excerpt | null;
  readonly expected: Excerpt | null;
  readonly actual: Excerpt | null;
  readonly stderr: string;
  /** For an interactive problem: lines that start with `> ` went to the solution, and `< ` came from it. */
  readonly transcript: string | null;
  /** A command that runs this case again. */
  readonly replay: string;
}

export interface CaseResult {
  readonly name: string;
  readonly group: string;
  /** Its place among all the chosen cases, from 0, whichever shard ran it. */
  readonly index: number;
  readonly verdict: Verdict;
  /** @minimum 0 */
  readonly cpuMs: number | null;
  /** @minimum 0 */
  readonly wallMs: number | null;
  readonly peakBytes: number | null;
  readonly inputBytes: number | null;
  /** It had a fast start: a fork, or a turn in a resident JVM. */
  readonly warm?: true;
  /** It was not run again: the verdict and the times are an earlier run's, perhaps on another machine. */
  readonly reused?: true;
  /** Empty where there is nothing to say. */
  readonly message: string;
  readonly difference?: Difference;
  /** From a checker: a share of the case's score, or absolute points. */
  readonly fraction?: number;
  readonly points?: number;
  /**
   * A scorer's points as it printed them, where a number cannot hold every digit.
   * @pattern ^[-+]?(\d+\.?\d*|\.\d+)$
   */
  readonly exactPoints?: string;
  /** Set where only crashes and limits were checked. */
  readonly noAnswer?: NoAnswer;
  /** For a case with no `detail`, in a run of few cases or a verbose one. Left out where it is empty. */
  readonly stderr?: string;
  /** Kept only for a solution's first failures and unchecked outputs, and its first failure in each group. */
  readonly detail?: FailureDetail;
  readonly diagnosis?: Diagnosis;
  /** Why no cause could be looked for, such as a toolchain with no sanitizers. */
  readonly undiagnosed?: string;
  readonly subtest?: Subtest;
}

/** What a problem's own grader said of one subtask. */
export interface SubtaskGrade {
  readonly name: string;
  readonly verdict: Verdict;
  readonly score: number;
}

export interface SolutionResult extends Score {
  readonly name: string;
  readonly verdict: Verdict;
  /** The compiler's diagnostics, for `CE`; the cause of a verdict that no case has. */
  readonly message?: string;
  /** Only where the problem has a custom grader. */
  readonly grades?: readonly SubtaskGrade[];
  /** For a source of a library: the path of its problem below `-p`, and the limits that it had there. */
  readonly problem?: string;
  readonly limits?: Limits;
  /** Where some case is not `AC`: a command that judges it again. With `--case NAME` added, it runs one case. */
  readonly replay?: string;
  readonly cases: readonly CaseResult[];
}

/**
 * How many failures of a solution keep their detail, beside the first of each group. A transcript takes a second run,
 * so fewer get one.
 */
export function detailedFailureCount(isInteractive: boolean): number {
  return isInteractive ? 3 : 50;
}

/** The case that gives a solution its verdict: the first `JE`, else the first failure. */
export function findDecidingCase(cases: readonly CaseResult[]): CaseResult | undefined {
  return cases.find(({ verdict }) => verdict === 'JE') ?? cases.find(isFailure);
}

export function overallVerdict(cases: readonly CaseResult[]): Verdict {
  const isUnchecked = cases.length > 0 && cases.every(({ verdict }) => verdict === 'RAN');
  return findDecidingCase(cases)?.verdict ?? (isUnchecked ? 'RAN' : 'AC');
}

/** Such a case has no figure for memory, and its time may be far from a new JVM's. */
export function ranInResidentJvm({
  warm,
  peakBytes,
}: Partial<Pick<CaseResult, 'warm' | 'peakBytes'>>): boolean {
  return warm === true && peakBytes === null;
}
