import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { JobControl } from '../../model/event.ts';
import type { VerifyOptions } from '../../model/options.ts';
import { isWholeProblem } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import { type ErrorReport, type Finding, REPORT_SCHEMA, type VerifyReport } from '../../model/report.ts';
import { formatCount } from '../../model/units.ts';
import { countReused } from '../../report/summary.ts';
import { findSilentReference, hasStoredAnswer } from '../../testdata/silent-reference.ts';
import { describeRun, runJob, withProblem } from '../job.ts';
import { chooseSaveFolder } from '../save-folder.ts';
import { type Audit, type AuditProgress, faultFinding } from './audit.ts';
import { undisputedCases } from './cases.ts';
import { checkSolutions } from './check-solutions.ts';
import {
  checkConstantsOnce,
  checkCopiesOnce,
  checkLeniencyOnce,
  checkStabilityOnce,
  checkValidatorBoundsOnce,
  inspectOnce,
  testCheckerOnce,
  testValidatorsOnce,
} from './checks.ts';
import { findDuplicates, findUnreachedBounds } from './coverage.ts';
import { findLostPoints, findMissingSecrets, findMissingValidator, findUnsortedSolutions } from './gaps.ts';
import { casesToVerify, findUnknownGroups } from './plan.ts';
import { buildSetterPrograms } from './programs.ts';
import { keepScoring } from './scores.ts';

async function runChecks(
  judge: ProblemJudge,
  options: VerifyOptions,
  allCases: readonly TestCase[],
  progress: AuditProgress,
): Promise<void> {
  const { emit } = judge;
  const note = (findings: readonly Finding[]): void => {
    for (const finding of findings) {
      if (judge.problem.ignoredChecks?.includes(finding.check)) {
        progress.ignored.push(finding.check);
        continue;
      }
      // A broken generator fails in every hunt, but is reported once.
      if (progress.findings.some(({ message }) => message === finding.message)) continue;
      progress.findings.push(finding);
      emit({ type: 'finding', finding });
    }
  };
  const usable = await buildSetterPrograms(judge, allCases);
  const audit: Audit = { judge, options, note };
  judge.notices.push(...(judge.problem.auditNotices ?? []));
  note([...usable.findings, ...findUnknownGroups(judge.problem)]);
  note([...findMissingValidator(judge.problem, allCases), ...findUnsortedSolutions(judge.problem)]);
  if (isWholeProblem(options))
    note([...findMissingSecrets(allCases), ...findLostPoints(judge.problem, allCases)]);

  emit({ type: 'activity', text: 'Making and validating the cases' });
  const inspection = await inspectOnce(audit, usable);
  const { inspected } = inspection;
  const cases = inspected.map(({ testCase }) => testCase);
  if (isWholeProblem(options)) await testValidatorsOnce(audit);
  if (isWholeProblem(options) && usable.canJudge) await testCheckerOnce(audit);
  const ownTests = isWholeProblem(options) ? judge.problem.validatorTests : [];
  await checkCopiesOnce(audit, [...cases, ...ownTests]);
  note(findDuplicates(judge.problem, inspected));
  if (cases.length < allCases.length)
    judge.notices.push(
      `${allCases.length - cases.length} of the ${allCases.length} cases could not be made, and no solution was run on them.`,
    );
  else if (isWholeProblem(options)) {
    note(await findUnreachedBounds(judge.tools, inspected));
    await checkValidatorBoundsOnce(audit, cases);
  }

  if (!usable.canJudge)
    judge.notices.push('No solution was run, as the checker or the interactor could not be built.');
  else if (cases.length > 0) {
    // Where wrong values pass, a constant output may too, however good the cases are.
    const isLenient = await checkLeniencyOnce(audit, cases);
    if (isWholeProblem(options) && cases.length === allCases.length && !isLenient)
      await checkConstantsOnce(audit, inspected);

    const judged = undisputedCases(judge, inspected);
    const scoring = isWholeProblem(options) ? keepScoring(judge.problem.scoring, allCases, judged) : null;
    await checkSolutions(audit, judged, scoring, progress);
  }

  const silence = await findSilentReference(judge.tools, !isWholeProblem(options) || hasStoredAnswer(cases));
  if (silence !== null) note([faultFinding(silence)]);

  emit({ type: 'activity', text: 'Making cases again' });
  await checkStabilityOnce(audit, inspection);
}

export async function verifyProblem(
  judge: ProblemJudge,
  options: VerifyOptions,
  startMs: number,
): Promise<VerifyReport> {
  const { problem, seed, limits, signal } = judge;
  // A --save with nowhere to write is refused before the work, not after it.
  chooseSaveFolder(problem, options);

  const cases = await casesToVerify(judge);
  const solutions = problem.solutions.map(({ name }) => name);
  judge.emit({
    type: 'started',
    job: 'verify',
    solutions,
    caseCount: cases.length,
    seed,
    limits,
  });

  const progress: AuditProgress = { findings: [], ignored: [], solutions: [], suggestedTimeLimitMs: null };
  await runChecks(judge, options, cases, progress).catch((error: unknown): void => {
    if (!signal.aborted) throw error;
  });

  const { ignored, ...found } = progress;
  if (ignored.length > 0)
    judge.notices.push(
      `"ignore" hides ${formatCount(ignored.length, 'finding')} of ${[...new Set(ignored)].join(', ')}.`,
    );
  if (options.strict && found.findings.some(({ severity }) => severity === 'warning'))
    judge.notices.push('With --strict, a warning fails the run.');

  const { aborted } = signal;
  return {
    schema: REPORT_SCHEMA,
    ok: !aborted && found.findings.every(({ severity }) => severity !== 'error' && !options.strict),
    job: 'verify',
    ...describeRun(judge, startMs),
    ...found,
    reused: countReused(found.solutions),
  };
}

/** Tells a setter what is wrong with a problem. */
export function runVerify(options: VerifyOptions, control: JobControl): Promise<VerifyReport | ErrorReport> {
  const startMs = performance.now();
  return runJob(control, () =>
    withProblem({ options, control }, (judge) => verifyProblem(judge, options, startMs)),
  );
}
