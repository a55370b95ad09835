import { eachConcurrently } from '../../execution/concurrently.ts';
import { caseJudging } from '../../judge/attempt.ts';
import type { JudgeContext } from '../../judge/context.ts';
import { UserError } from '../../model/error.ts';
import type { Problem, TestCase, Validator } from '../../model/problem.ts';
import type { ProgramSource } from '../../model/program.ts';
import type { Finding } from '../../model/report.ts';
import { buildTool, sourceName } from '../../testdata/programs.ts';
import { toolOf } from '../../testdata/tools.ts';
import { faultFinding, pathOf } from './audit.ts';

/** What can still be checked once the programs that do not build are left out. */
export interface Usable {
  readonly problem: Problem;
  readonly cases: readonly TestCase[];
  /** The checkers and the interactor were built. */
  readonly canJudge: boolean;
  readonly findings: readonly Finding[];
}

function judgeSources(context: JudgeContext, testCase: TestCase): ProgramSource[] {
  const { checkers, interactor } = caseJudging(context, testCase);
  return [...checkers, ...(interactor === null ? [] : [interactor])].map(({ source }) => source);
}

/** The programs without which a case cannot be made. */
function makerSources({ guarantees, reference }: Problem, { origin }: TestCase): ProgramSource[] {
  if (origin.kind === 'stored') return origin.answer === null && reference !== null ? [reference] : [];
  return [
    origin.recipe.kind === 'generator' ? origin.recipe.source : null,
    guarantees?.source,
    reference,
  ].flatMap((source) => source ?? []);
}

function sourcesOf(validators: readonly Validator[] = []): ProgramSource[] {
  return validators.map(({ source }) => source);
}

function withoutBroken(
  problem: Problem,
  cases: readonly TestCase[],
  works: (source: ProgramSource) => boolean,
): Pick<Usable, 'problem' | 'cases'> {
  const working = (validators: readonly Validator[]): Validator[] =>
    validators.filter(({ source }) => works(source));
  const withWorkingValidators = (testCase: TestCase): TestCase =>
    testCase.settings?.validators
      ? { ...testCase, settings: { ...testCase.settings, validators: working(testCase.settings.validators) } }
      : testCase;
  const reference = problem.reference !== null && works(problem.reference) ? problem.reference : null;
  return {
    problem: { ...problem, validators: working(problem.validators), reference },
    cases: cases
      .filter((testCase) => makerSources(problem, testCase).every(works))
      .map(withWorkingValidators),
  };
}

/** Builds all the setter's programs side by side. */
export async function buildSetterPrograms(
  context: JudgeContext,
  cases: readonly TestCase[],
): Promise<Usable> {
  const { problem } = context;
  const judges = new Set(cases.flatMap((testCase) => judgeSources(context, testCase)));
  const sources = new Set([
    ...(problem.reference === null ? [] : [problem.reference]),
    ...sourcesOf(problem.validators),
    ...cases.flatMap((testCase) => [
      ...makerSources(problem, testCase),
      ...sourcesOf(testCase.settings?.validators),
    ]),
    ...judges,
  ]);
  const byName = new Map([...sources].map((source) => [sourceName(source), source]));
  const failures = new Map<string, Finding>();
  await eachConcurrently(byName, context.pool.size, async ([name, source]): Promise<void> => {
    try {
      await (judges.has(source) ? buildTool : toolOf)(context, source);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      failures.set(name, { ...faultFinding(error), path: pathOf(source) });
    }
  });
  const works = (source: ProgramSource): boolean => !failures.has(sourceName(source));
  return {
    ...(failures.size === 0 ? { problem, cases } : withoutBroken(problem, cases, works)),
    canJudge: [...judges].every(works),
    findings: [...byName.keys()].flatMap((name) => failures.get(name) ?? []),
  };
}
