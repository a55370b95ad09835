import type { JobControl } from '../../model/event.ts';
import type { TestOptions } from '../../model/options.ts';
import type { ErrorReport, TestReport } from '../../model/report.ts';
import { runJob, withProblem } from '../job.ts';
import { chooseSolutions, listSolutionPaths } from '../solution-sources.ts';
import { recognizeLibrary } from './library/recognize.ts';
import { testProblem } from './test-problem.ts';

export function runTest(given: TestOptions, control: JobControl): Promise<TestReport | ErrorReport> {
  const startMs = performance.now();
  return runJob(control, async (): Promise<TestReport> => {
    const { sources, options, notices } = await chooseSolutions(given);
    const library = await recognizeLibrary(options, sources);
    if (library !== null)
      return (await import('./library/job.ts')).testLibrary(library, options, control, startMs);

    const request = { options, control, solutionPaths: listSolutionPaths(sources) };
    return withProblem(request, (judge) => {
      judge.notices.unshift(...notices);
      return testProblem(judge, options, sources, startMs);
    });
  });
}
