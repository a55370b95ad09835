import { withWorkFolder } from '../execution/work-folder.ts';
import type { DescribeOptions } from '../model/options.ts';
import { openProblem } from '../problem/open.ts';
import { guessDescription } from '../testdata/guess-description.ts';
import { chooseGroups } from '../testdata/select.ts';

/** Infers an input description from a problem's stored inputs. It runs none of the problem's programs. */
export function runDescribe(options: DescribeOptions): Promise<{ problem: string; description: string }> {
  return withWorkFolder(async (workFolder) => {
    const problem = await openProblem(options.problem, workFolder, { options, skipsJudging: true });
    return { problem: problem.name, description: guessDescription(problem, chooseGroups(problem, options)) };
  });
}
