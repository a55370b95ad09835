import type { NumberedCase } from '../../judge/case-result.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { UserError } from '../../model/error.ts';
import { isWholeProblem } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import { formatCount } from '../../model/units.ts';
import { findSolver } from '../../testdata/makers.ts';
import { findSilentReference, hasStoredAnswer } from '../../testdata/silent-reference.ts';
import { needsReference } from '../../testdata/solve.ts';
import { isOwnReference } from '../own-reference.ts';
import { listSolutionPaths, type NamedSource } from '../solution-sources.ts';

// A reference can make a run pass that has checked nothing. These refuse such a run.

/** The reference may be tested on stored answers, or stand among other solutions to be compared with them. */
export function checkOwnReference(
  { problem, tools, notices }: ProblemJudge,
  sources: readonly NamedSource[],
  cases: readonly TestCase[],
): void {
  if (problem.reference === null || !needsReference(tools)) return;
  const own = sources.find((one) => isOwnReference(problem, listSolutionPaths([one])));
  const answered = own ? cases.filter(({ origin }) => findSolver(problem, origin) === problem.reference) : [];
  if (own === undefined || answered.length === 0) return;

  const cause = `${own.name} is its own reference, so it could never differ on the ${formatCount(answered.length, 'case')} that it answers.`;
  // Scripted cases take the place of a package's stored ones, on which its setter times the jury's solutions.
  if (sources.length === 1 && answered.some(({ origin }) => origin.kind !== 'scripted')) {
    throw new UserError(
      cause,
      'Name another solution, or choose cases that have stored answers, as with --group sample. `judgekit verify` audits the reference.',
    );
  }
  notices.push(cause);
}

export async function refuseSilentReference(
  judge: ProblemJudge,
  cases: readonly NumberedCase[],
): Promise<void> {
  if (!judge.tools.answerRecord.isSilent) return;

  // The answers of a few chosen cases may well be empty, and a stored answer checks something.
  const isPartial = !isWholeProblem(judge.options) || judge.signal.aborted;
  const mayAllBeEmpty = isPartial || hasStoredAnswer(cases.map(({ testCase }) => testCase));
  const silence = await findSilentReference(judge.tools, mayAllBeEmpty);
  if (silence !== null) throw silence;
}
