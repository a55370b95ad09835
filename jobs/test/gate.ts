import { attempt } from '../../judge/attempt.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Solution } from '../../judge/solution.ts';
import { UserError } from '../../model/error.ts';
import type { Ending } from '../../model/execution.ts';
import type { TestOptions } from '../../model/options.ts';
import type { TestCase } from '../../model/problem.ts';
import type { CompileError } from '../../model/program.ts';
import type { BaselineChange } from '../../model/report.ts';
import { type CaseResult, isFailure, ranInResidentJvm, type SolutionResult } from '../../model/result.ts';
import { findEarlier, missingSolutions, verdictChanges } from '../../report/baseline/changes.ts';
import { REMEASUREMENTS, type Remeasure, slowdowns } from '../../report/baseline/slowdown.ts';
import { type Baseline, readBaseline } from '../../report/stored-report.ts';
import type { NamedSource } from '../solution-sources.ts';

export interface TestedSolution {
  readonly build: Solution | CompileError;
  readonly result: SolutionResult;
  /** How the runs of its failed cases ended, by their index. */
  readonly endings?: ReadonlyMap<number, Ending>;
}

/** An earlier report, against which only what got worse fails. */
export interface Gate {
  /** Gives a test for whether a result is a failure that the baseline does not have. */
  regressionTest(solutionName: string): (result: CaseResult) => boolean;
  /** Call it when every solution has been judged, so that a second measurement has the machine to itself. */
  review(judged: readonly TestedSolution[]): Promise<BaselineChange[]>;
}

function remeasurer(judge: ProblemJudge, solution: Solution, allCases: readonly TestCase[]): Remeasure {
  return (index: number, round: number): ReturnType<Remeasure> => {
    const testCase = allCases[index] as TestCase;
    judge.emit({ type: 'activity', text: `Timing ${testCase.name} again` });
    return judge.machine.pool.use(async (slot) => {
      // Warm runs share one estimate of the start-up, so only a cold run can show that estimate to be too high.
      const cold = round === REMEASUREMENTS || !solution.program.fastStart?.forks;
      const options = { unconfirmed: true, cold };
      const data = await judge.testData.loadCase(slot, testCase);
      const { verdict, execution } = await attempt(judge, slot, solution, data, options);
      return verdict === 'AC' ? execution : { cpuMs: null, wallMs: null };
    });
  };
}

export function loadBaseline({ baseline: path, maxSlowdown }: TestOptions): Baseline {
  if (path === undefined)
    throw new UserError('--max-slowdown needs times to compare with.', 'Add --baseline REPORT.');
  if (maxSlowdown !== undefined && !(maxSlowdown > 1 && Number.isFinite(maxSlowdown))) {
    throw new UserError('--max-slowdown must be a factor above 1.', 'Write 1.5 to allow half as long again.');
  }

  return readBaseline(path);
}

export function openGate(
  judge: ProblemJudge,
  options: TestOptions,
  sources: readonly NamedSource[],
  allCases: readonly TestCase[],
): Gate {
  const { baseline: path, maxSlowdown } = options;
  const baseline = loadBaseline(options);
  const isReseeded = (baseline.seed ?? judge.seed) !== judge.seed;
  if (isReseeded && allCases.some(({ origin }) => origin.kind === 'generated')) {
    throw new UserError(
      `${path} was made with the seed "${baseline.seed}", so its generated cases are not this run's.`,
      'Give that --seed, or write a new baseline.',
    );
  }

  if (maxSlowdown !== undefined && baseline.solutions.some(({ cases }) => cases.some(ranInResidentJvm))) {
    throw new UserError(
      `${path} holds times from a resident JVM, which do not compare with those of another run.`,
      'Write the baseline again with --json-file.',
    );
  }

  if (
    maxSlowdown !== undefined &&
    baseline.solutions.some(({ cases }) => cases.some(({ reused }) => reused))
  ) {
    throw new UserError(
      `${path} holds reused times, which may be those of another machine.`,
      'Write the baseline again with --no-cache.',
    );
  }

  return {
    regressionTest(solutionName: string): (result: CaseResult) => boolean {
      const earlier = findEarlier(baseline, solutionName, sources.length);
      const excused = new Set(earlier?.cases.filter(isFailure).map(({ name }) => name));
      return (result: CaseResult): boolean =>
        isFailure(result) && earlier?.verdict !== 'CE' && !excused.has(result.name);
    },
    async review(judged: readonly TestedSolution[]): Promise<BaselineChange[]> {
      const caseNames = new Set(allCases.map(({ name }) => name));
      const changes: BaselineChange[][] = [];
      for (const { result: current, build } of judged) {
        const earlier = findEarlier(baseline, current.name, sources.length);
        changes.push(verdictChanges(earlier, current, caseNames));
        if (earlier === undefined || maxSlowdown === undefined || judge.signal.aborted) continue;
        if (build.kind !== 'built') continue;
        changes.push(await slowdowns(earlier, current, maxSlowdown, remeasurer(judge, build, allCases)));
      }
      return [
        ...changes.flat(),
        ...missingSolutions(
          baseline,
          sources.map(({ name }) => name),
        ),
      ];
    },
  };
}
