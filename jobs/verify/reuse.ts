// A check that found nothing to fail the run is not made again until something that it depends on changes.
import { combineFingerprints, fingerprintSettings } from '../../cache/fingerprint.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { narrowReach, type Reach } from '../../judge/reach.ts';
import type { Basis, Shelf } from '../../judge/result-store.ts';
import type { TestCase } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import type { Audit } from './audit.ts';

export interface Check {
  readonly name: string;
  /** It depends on their inputs and answers, and on how they are judged. */
  readonly cases: readonly TestCase[];
  /** All else that it depends on. */
  readonly basis?: Basis;
}

/** What a check gave, and what it added to the report. */
export interface CheckOutcome<Value> {
  readonly value: Value;
  readonly findings: readonly Finding[];
  readonly notices: readonly string[];
}

/** Any other finding may be due to load or to chance, and must not outlast the run that made it. */
function isLasting({ check, severity }: Finding): boolean {
  return check === 'lenient-checker' || (severity === 'warning' && check !== 'unstable-generator');
}

export function openCheck<Value>(
  { results, options }: ProblemJudge,
  { name, cases, basis }: Check,
): Promise<Shelf<CheckOutcome<Value>>> {
  return results.open((fingerprints) => [
    fingerprintSettings(name, options.cold),
    fingerprints.eachCase(cases).then(combineFingerprints),
    ...(basis?.(fingerprints) ?? []),
  ]);
}

/** Adds an earlier run's outcome to the report. Undefined where the check must be made. */
export function replayCheck<Value>(
  { judge, note }: Audit,
  shelf: Shelf<CheckOutcome<Value>>,
): CheckOutcome<Value> | undefined {
  // A reference that never prints is a finding. So until it has printed, each check runs, as it may print there.
  const outcome = judge.tools.answerRecord.isSilent ? undefined : shelf.find();
  if (outcome === undefined) return undefined;

  note(outcome.findings);
  for (const notice of outcome.notices) judge.addNotice(notice);
  return outcome;
}

/** Makes a check, and tells where its outcome may be reused. */
export async function recordCheck<Value>(
  audit: Audit,
  run: (audit: Audit) => Promise<Value>,
): Promise<{ outcome: CheckOutcome<Value>; reach: Reach }> {
  const { notices, tools } = audit.judge;
  const firstNotice = notices.length;
  const findings: Finding[] = [];
  let reach: Reach = 'anywhere';
  const limitReach = (limit: Reach): void => {
    reach = narrowReach(reach, limit);
  };

  const note = (found: readonly Finding[]): void => {
    findings.push(...found);
    audit.note(found);
  };
  const value = await run({ ...audit, note, limitReach });

  if (findings.length > 0) limitReach(findings.every(isLasting) ? 'same-place' : 'never');
  if (tools.answerRecord.isSilent) limitReach('never');
  return { outcome: { value, findings, notices: notices.slice(firstNotice) }, reach };
}

/** Makes a check, or takes its outcome from an earlier run. What `run` gives must be plain data. */
export async function reuseCheck<Value>(
  audit: Audit,
  check: Check,
  run: (audit: Audit) => Promise<Value>,
): Promise<Value> {
  const shelf = await openCheck<Value>(audit.judge, check);
  const known = replayCheck(audit, shelf);
  if (known !== undefined) return known.value;

  const { outcome, reach } = await recordCheck(audit, run);
  shelf.keep(outcome, reach);
  return outcome.value;
}
