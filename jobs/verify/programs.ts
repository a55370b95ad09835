import { eachConcurrently } from '../../execution/concurrently.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { keepUserError, UserError } from '../../model/error.ts';
import type { Problem, TestCase, Validator } from '../../model/problem.ts';
import type { ProgramSource } from '../../model/program.ts';
import type { Finding } from '../../model/report.ts';
import { listJudgePrograms, resolveJudging } from '../../testdata/case-judging.ts';
import { findGenerator, findSolver } from '../../testdata/makers.ts';
import { nameSource } from '../../testdata/programs.ts';
import { faultFinding, findSourceFile } from './audit.ts';

/** What can still be checked once the programs that do not build are left out. */
export interface Usable {
  readonly cases: readonly TestCase[];
  /** The checkers and the interactor were built. */
  readonly canJudge: boolean;
  readonly findings: readonly Finding[];
}

/** The programs without which a case cannot be made. */
function makerSources(problem: Problem, { origin }: TestCase): ProgramSource[] {
  const guarantee = origin.kind === 'generated' ? problem.guarantees?.source : null;
  return [findGenerator(origin), guarantee, findSolver(problem, origin)].flatMap((source) => source ?? []);
}

function listSources(validators: readonly Validator[] = []): ProgramSource[] {
  return validators.map(({ source }) => source);
}

/** Builds all the setter's programs side by side, and sets aside those that do not build. */
export async function buildSetterPrograms(judge: ProblemJudge, cases: readonly TestCase[]): Promise<Usable> {
  const { problem, programs, tools } = judge;
  const judges = new Set(
    cases
      .flatMap(({ settings }) => listJudgePrograms(resolveJudging(problem, settings)))
      .map(({ source }) => source),
  );
  const sources = new Set([
    ...(problem.reference === null ? [] : [problem.reference]),
    ...listSources(problem.validators),
    ...cases.flatMap((testCase) => [
      ...makerSources(problem, testCase),
      ...listSources(testCase.settings?.validators),
    ]),
    ...judges,
  ]);
  const byName = new Map([...sources].map((source) => [nameSource(source), source]));

  const failures = new Map<string, Finding>();
  await eachConcurrently(byName, judge.machine.pool.size, async ([name, source]): Promise<void> => {
    const building = judges.has(source) ? programs.buildSetterProgram(source) : programs.loadTool(source);
    const built = await building.catch(keepUserError);
    if (!(built instanceof UserError)) return;
    tools.setAside(source);
    failures.set(name, { ...faultFinding(built), path: findSourceFile(source) });
  });

  const isUsable = (source: ProgramSource): boolean => tools.isUsable(source);
  return {
    cases: cases.filter((testCase) => makerSources(problem, testCase).every(isUsable)),
    canJudge: [...judges].every(isUsable),
    findings: [...byName.keys()].flatMap((name) => failures.get(name) ?? []),
  };
}
