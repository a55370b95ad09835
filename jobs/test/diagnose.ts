import type { NumberedCase } from '../../judge/case-result.ts';
import { diagnose } from '../../judge/diagnosis/diagnose.ts';
import type { Effort } from '../../judge/diagnosis/effort.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { findDecidingCase, type SolutionResult } from '../../model/result.ts';
import type { TestedSolution } from './gate.ts';

async function diagnoseSolution(
  judge: ProblemJudge,
  { build, result, endings }: TestedSolution,
  cases: readonly NumberedCase[],
  effort: Effort,
): Promise<SolutionResult> {
  const deciding = findDecidingCase(result.cases);
  if (build.kind !== 'built' || result.verdict === 'JE' || !deciding) return result;
  const ending = endings?.get(deciding.index);
  const testCase = cases.find(({ index }) => index === deciding.index)?.testCase;
  if (ending === undefined || testCase === undefined) return result;

  const diagnosed = await diagnose(
    judge,
    {
      solution: build,
      solutionName: result.name,
      caseName: deciding.name,
      verdict: deciding.verdict,
      diagnosis: deciding.diagnosis,
      undiagnosed: deciding.undiagnosed,
      ending,
      cpuMs: deciding.cpuMs,
      stderr: deciding.detail?.stderr ?? deciding.stderr ?? '',
      loadData: (slot) => judge.testData.loadCase(slot, testCase),
    },
    effort,
  );
  return { ...result, cases: result.cases.map((one) => (one === deciding ? { ...one, ...diagnosed } : one)) };
}

/** The results, with the cause on the case that decides each. Call it once no case is being timed. */
export async function diagnoseSolutions(
  judge: ProblemJudge,
  tested: readonly TestedSolution[],
  cases: readonly NumberedCase[],
  effort: Effort,
): Promise<SolutionResult[]> {
  const results: SolutionResult[] = [];
  for (const one of tested) results.push(await diagnoseSolution(judge, one, cases, effort));
  return results;
}
