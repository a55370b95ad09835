import { UserError } from '../../model/error.ts';
import type { JobControl } from '../../model/event.ts';
import type { TestOptions } from '../../model/options.ts';
import type { Problem } from '../../model/problem.ts';
import type { ErrorReport, TestReport } from '../../model/report.ts';
import { listChoices } from '../../model/suggest.ts';
import { NestedProblemsError } from '../../problem/formats/loose/nested.ts';
import { runJob, withProblem } from '../job.ts';
import { chooseSolutions, listSolutionPaths, type NamedSource } from '../solution-sources.ts';
import { namesProblem, recognizeLibrary } from './library/recognize.ts';
import { testProblem } from './test-problem.ts';

/** Whoever gives a folder of problems may have meant to test a library, and lacks only the marks. */
function suggestMarks(error: unknown, { problem }: TestOptions, sources: readonly NamedSource[]): unknown {
  const files = sources.filter(({ source }) => source.kind === 'path');
  if (!(error instanceof NestedProblemsError) || problem === undefined) return error;
  if (files.length === 0 || files.some(namesProblem)) return error;

  const names = listChoices(files.map(({ name }) => name));
  return new UserError(
    error.message,
    `Or have each source name its own, with the comment "competitive-verifier: PROBLEM URL". There is none in ${names}.`,
  );
}

async function addScorer(problem: Problem, options: TestOptions): Promise<Problem> {
  if (options.scorer === undefined && !options.minimize) return problem;
  return (await import('../optimization/problem.ts')).applyScorer(problem, options);
}

export function runTest(given: TestOptions, control: JobControl): Promise<TestReport | ErrorReport> {
  const startMs = performance.now();
  return runJob(control, async (): Promise<TestReport> => {
    const { sources, options, notices } = await chooseSolutions(given);
    const library = await recognizeLibrary(options, sources);
    if (library !== null)
      return (await import('./library/job.ts')).testLibrary(library, options, control, startMs);

    const adaptProblem = (problem: Problem): Promise<Problem> => addScorer(problem, options);
    const request = { options, control, solutionPaths: listSolutionPaths(sources), adaptProblem };
    return withProblem(request, (judge) => {
      judge.notices.unshift(...notices);
      return testProblem(judge, options, sources, startMs);
    }).catch((error: unknown): never => {
      throw suggestMarks(error, options, sources);
    });
  });
}
