import type { Slot } from '../../execution/launcher.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Reach } from '../../judge/reach.ts';
import { type Content, contentSizeBytes, readContentText } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import { groupBy } from '../../model/group-by.ts';
import type { VerifyOptions } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import type { ProgramSource } from '../../model/program.ts';
import type { Finding, VerifiedSolution } from '../../model/report.ts';
import { formatCount } from '../../model/units.ts';
import type { VerifyCheck } from '../../model/verify-check.ts';
import { SetterFault } from '../../testdata/fault.ts';
import { findGenerator } from '../../testdata/makers.ts';

/** One run of `verify`. */
export interface Audit {
  readonly judge: ProblemJudge;
  readonly options: VerifyOptions;
  /** The reference is one of the solutions, and it failed a case. Known once they have been judged. */
  readonly isReferenceWrong?: boolean;
  /** Adds to the report. */
  readonly note: (findings: readonly Finding[]) => void;
  /** Says that the check under way rests on a run that may not go the same way everywhere. */
  readonly limitReach?: (reach: Reach) => void;
}

/** It fills as the checks end, so that an interrupted run reports what it has. */
export interface AuditProgress {
  readonly findings: Finding[];
  /** The check of each finding that the problem's `ignore` kept out of the report. */
  readonly ignored: VerifyCheck[];
  readonly solutions: VerifiedSolution[];
  suggestedTimeLimitMs: number | null;
}

export interface FindingParts {
  readonly cause: string;
  readonly change: string;
  readonly path?: string;
  readonly input?: Content;
  /** In place of the check's usual one. */
  readonly severity?: Finding['severity'];
}

const WARNINGS: readonly VerifyCheck[] = ['duplicate-case', 'bound-not-reached', 'time-margin', 'weak-tests'];
const LARGEST_SHOWN_INPUT_BYTES = 64 * 1024;
const MOST_ALIKE = 10;

export function finding(check: VerifyCheck, { cause, change, path, input, severity }: FindingParts): Finding {
  const isShown = input !== undefined && contentSizeBytes(input) <= LARGEST_SHOWN_INPUT_BYTES;
  return {
    check,
    severity: severity ?? (WARNINGS.includes(check) ? 'warning' : 'error'),
    message: `${cause}\n${change}`,
    ...(path !== undefined && { path }),
    ...(isShown && { input: readContentText(input) }),
  };
}

export function findSourceFile(source: ProgramSource | null | undefined): string | undefined {
  return source?.kind === 'path' ? source.path : undefined;
}

/** The file to change in order to change a case. */
export function findCaseFile({ origin }: TestCase, part: 'input' | 'answer' = 'input'): string | undefined {
  const content = origin.kind === 'generated' ? null : origin[part];
  if (content?.kind === 'file') return content.path;
  return origin.kind === 'stored' ? origin.quotedIn : findSourceFile(findGenerator(origin));
}

/** The finding for a setter's program that failed. Any other error is rethrown. */
export function faultFinding(error: unknown, input?: Content): Finding {
  if (error instanceof SetterFault) {
    const { fault, caseName } = error;
    const parts = {
      cause: `Case ${caseName}: ${fault.message}`,
      path: findSourceFile(fault.source),
      input: fault.input ?? input,
    };
    return fault.cause === 'invalid-input'
      ? finding('invalid-input', {
          ...parts,
          change: 'Mend what generates it, or loosen the rule that it breaks.',
        })
      : finding('broken-program', {
          ...parts,
          change: `Mend the ${fault.role}${fault.cause === 'refused' ? ', or keep such inputs out of the cases' : ''}.`,
        });
  }

  if (error instanceof UserError)
    return { check: 'broken-program', severity: 'error', message: error.message };
  throw error;
}

/** Gives the result of `check` for each case. Where a setter's program fails, the result is that one finding. */
export function checkEach<Case, Result>(
  judge: ProblemJudge,
  cases: readonly Case[],
  check: (judge: ProblemJudge, slot: Slot, testCase: Case) => Promise<Result>,
): Promise<(Result | Finding[])[]> {
  return judge.machine.pool.map(cases, (testCase, slot) => {
    judge.signal.throwIfAborted();
    return check(judge, slot, testCase).catch((error: unknown) => [faultFinding(error)]);
  });
}

/** Keeps one finding for each check and file, and only a few files for each check. The last one kept counts the rest. */
export function withoutRepeats(findings: readonly Finding[]): Finding[] {
  return [...groupBy(findings, ({ check }) => check).values()].flatMap((alike): Finding[] => {
    const paths = new Set<string | undefined>();
    const shown = alike.filter(({ path }) => !paths.has(path) && paths.add(path)).slice(0, MOST_ALIKE);
    const more = `\nThis check also failed on ${formatCount(alike.length - shown.length, 'more case')}.`;
    return shown.map((one, index) =>
      index === shown.length - 1 && alike.length > shown.length
        ? { ...one, message: one.message + more }
        : one,
    );
  });
}

export function firstOfEachGroup(cases: readonly TestCase[], count: number): TestCase[] {
  const taken = new Map<string, number>();
  return cases.filter(({ group }) => {
    taken.set(group, (taken.get(group) ?? 0) + 1);
    return (taken.get(group) ?? 0) <= count;
  });
}
