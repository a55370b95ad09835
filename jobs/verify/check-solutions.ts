import { eachConcurrently } from '../../execution/concurrently.ts';
import { isWholeProblem } from '../../model/options.ts';
import type { Expectation, TestCase } from '../../model/problem.ts';
import { isAccepted } from '../../model/problem.ts';
import type { Finding } from '../../model/report.ts';
import type { Scoring } from '../../model/scoring.ts';
import { huntAmbiguity } from './ambiguity.ts';
import { type Audit, type AuditProgress, findSourceFile } from './audit.ts';
import { type BrokenClaim, findBrokenClaims } from './claims.ts';
import { findBreach, mayTimeOut } from './expectations.ts';
import { NO_SOLUTION_TRIED } from './gaps.ts';
import { huntSurvivor } from './hunts.ts';
import { runsGroup } from './plan.ts';
import { tryReference } from './reference.ts';
import { breachFinding, hasSameFault, unjudgedFindings } from './solution-findings.ts';
import { type JudgedSolution, judgeKnownSolution } from './solutions.ts';
import { huntUnearnedSubtask } from './subtask-hunt.ts';
import { adviseOnTime } from './time-margin.ts';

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
  { findings }: AuditProgress,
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

/** Judges the known solutions, holds each to what is expected of it, and hunts for the inputs that the cases lack. */
export async function checkSolutions(
  audit: Audit,
  cases: readonly TestCase[],
  scoring: Scoring | null,
  progress: AuditProgress,
): Promise<void> {
  const { judge, options, note } = audit;
  const judged = await judgeSolutions(audit, cases, scoring);
  const survivors: [JudgedSolution, Expectation][] = [];
  const claimants: [JudgedSolution, BrokenClaim][] = [];
  for (const [position, one] of judged.entries()) {
    const unjudged = unjudgedFindings(one);
    const breach =
      unjudged === null
        ? findBreach(one.known, one.result, isWholeProblem(options), judge.problem.scoring)
        : null;
    const broken = unjudged === null ? findBrokenClaims(one, isWholeProblem(options)) : [];
    const asExpected = breach === null && !unjudged?.length && broken.length === 0;
    const { result, stoppedGroups } = one;
    progress.solutions.push({ ...result, asExpected, ...(stoppedGroups.length > 0 && { stoppedGroups }) });
    for (const claim of broken) claimants.push([one, claim]);
    // A checker that fails on every output makes one finding, however many solutions there are.
    if (unjudged !== null && judged.slice(0, position).some((earlier) => hasSameFault(earlier, one)))
      continue;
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
