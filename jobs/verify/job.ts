import { eachConcurrently } from '../../execution/concurrently.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { JobControl } from '../../model/event.ts';
import type { VerifyOptions } from '../../model/options.ts';
import type { Expectation, TestCase } from '../../model/problem.ts';
import {
  type ErrorReport,
  type Finding,
  REPORT_SCHEMA,
  type VerifiedSolution,
  type VerifyReport,
} from '../../model/report.ts';
import type { Scoring } from '../../model/scoring.ts';
import { formatCount } from '../../model/units.ts';
import type { VerifyCheck } from '../../model/verify-check.ts';
import { countReused } from '../../report/summary.ts';
import { findSilentReference, hasStoredAnswer } from '../../testdata/silent-reference.ts';
import { describeRun, runJob, withProblem } from '../job.ts';
import { huntAmbiguity } from './ambiguity.ts';
import { type Audit, faultFinding, findSourceFile } from './audit.ts';
import { undisputedCases } from './cases.ts';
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
import { type BrokenClaim, findBrokenClaims } from './claims.ts';
import { findDuplicates, findUnreachedBounds } from './coverage.ts';
import { findBreach, isAccepted, mayTimeOut } from './expectations.ts';
import { findLostPoints, findMissingSecrets, findMissingValidator, NO_SOLUTION_TRIED } from './gaps.ts';
import { chooseSaveFolder, huntSurvivor } from './hunts.ts';
import { casesToVerify, findUnknownGroups, isWholeProblem, runsGroup } from './plan.ts';
import { buildSetterPrograms } from './programs.ts';
import { tryReference } from './reference.ts';
import { keepScoring } from './scores.ts';
import { breachFinding, unjudgedFindings } from './solution-findings.ts';
import { type JudgedSolution, judgeKnownSolution } from './solutions.ts';
import { huntUnearnedSubtask } from './subtask-hunt.ts';
import { adviseOnTime } from './time-margin.ts';

/** It fills as the checks end, so that an interrupted run reports what it has. */
interface Progress {
  readonly findings: Finding[];
  /** The check of each finding that the problem's `ignore` kept out of the report. */
  readonly ignored: VerifyCheck[];
  readonly solutions: VerifiedSolution[];
  suggestedTimeLimitMs: number | null;
}

async function judgeSolutions(
  { judge }: Audit,
  cases: readonly TestCase[],
  scoring: Scoring | null,
): Promise<JudgedSolution[]> {
  const { problem, machine } = judge;
  const judged: JudgedSolution[] = [];
  // A solution that may time out starts first. If it came last, the other slots would wait for it in idleness.
  const slowFirst = [...problem.solutions.entries()].sort(
    ([, left], [, right]) => Number(mayTimeOut(right)) - Number(mayTimeOut(left)),
  );
  await eachConcurrently(slowFirst, machine.pool.size, async ([position, solution]): Promise<void> => {
    judge.emit({ type: 'activity', text: `Judging ${solution.name}` });
    const runs = runsGroup(judge, solution);
    const one = await judgeKnownSolution(
      judge,
      solution,
      cases.filter(({ group }) => runs(group)),
      scoring,
    );
    judged[position] = one;
    // The hunts will run the accepted ones and the survivors again.
    if (one.solution !== null && one.result.verdict !== 'AC') machine.launcher.release(one.solution.program);
  });
  return judged;
}

/** Something must pass within the limits: an accepted solution, or else the reference. */
async function checkSolvable(
  audit: Audit,
  cases: readonly TestCase[],
  judged: readonly JudgedSolution[],
  { findings }: Progress,
): Promise<void> {
  const { judge, note } = audit;
  const tried = judged.filter(({ result }) => result.cases.length > 0);
  if (tried.some(({ known, result }) => isAccepted(known) && result.verdict === 'AC')) return;
  // A package's reference is one of its solutions.
  const referencePath = findSourceFile(judge.problem.reference);
  if (tried.some(({ known }) => isAccepted(known) && findSourceFile(known.source) === referencePath)) return;

  const failures = cases.length === 0 ? null : await tryReference(audit, cases);
  if (failures === null && tried.length === 0) note([NO_SOLUTION_TRIED]);
  // A reference that crashes may have been reported already, when it was asked for answers.
  const isNew = (failure: Finding): boolean =>
    !findings.some(({ check, path }) => check === failure.check && path === failure.path);
  note(failures?.filter(isNew) ?? []);
}

async function checkSolutions(
  audit: Audit,
  cases: readonly TestCase[],
  scoring: Scoring | null,
  progress: Progress,
): Promise<void> {
  const { judge, options, note } = audit;
  const judged = await judgeSolutions(audit, cases, scoring);
  const survivors: [JudgedSolution, Expectation][] = [];
  const claimants: [JudgedSolution, BrokenClaim][] = [];
  for (const one of judged) {
    const unjudged = unjudgedFindings(one);
    const breach =
      unjudged === null
        ? findBreach(one.known, one.result, isWholeProblem(options), judge.problem.scoring)
        : null;
    const broken = unjudged === null ? findBrokenClaims(one, isWholeProblem(options)) : [];
    const asExpected = breach === null && !unjudged?.length && broken.length === 0;
    progress.solutions.push({ ...one.result, asExpected });
    for (const claim of broken) claimants.push([one, claim]);
    if (breach?.kind === 'survived') survivors.push([one, breach.expectation]);
    else note(breach === null ? (unjudged ?? []) : [breachFinding(one, breach)]);
  }

  await checkSolvable(audit, cases, judged, progress);

  if (isWholeProblem(options)) {
    const { findings, suggestedMs } = adviseOnTime(judged, judge.limits.cpuMs, judge.problem.timeMargins);
    progress.suggestedTimeLimitMs = suggestedMs;
    note(findings);
  }

  const passesAll = ({ result }: JudgedSolution): boolean =>
    result.cases.every(({ verdict }) => verdict === 'AC');
  const referencePath = findSourceFile(judge.problem.reference);
  const isReferenceWrong = judged.some(
    (one) => findSourceFile(one.known.source) === referencePath && !passesAll(one),
  );
  const hunting: Audit = { ...audit, isReferenceWrong };
  for (const [one, expectation] of survivors) note(await huntSurvivor(hunting, one, expectation));
  for (const [one, claim] of claimants) note(await huntUnearnedSubtask(hunting, one, claim, cases));
  await huntAmbiguity(
    hunting,
    judged.filter((one) => isAccepted(one.known) && one.result.verdict === 'AC' && passesAll(one)),
  );

  if (!judged.some(({ known }) => isAccepted(known)))
    judge.notices.push('There is no accepted solution, so nothing but the samples checks the answers.');
}

async function runChecks(
  judge: ProblemJudge,
  options: VerifyOptions,
  allCases: readonly TestCase[],
  progress: Progress,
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
  note([...usable.findings, ...findUnknownGroups(judge.problem)]);
  note(findMissingValidator(judge.problem, allCases));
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

  const progress: Progress = { findings: [], ignored: [], solutions: [], suggestedTimeLimitMs: null };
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
