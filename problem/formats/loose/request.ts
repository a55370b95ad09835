import type { JudgeOptions, TestOptions } from '../../../model/options.ts';
import { isWholeProblem } from '../../../model/options.ts';

/** What the user has said that settles what a folder of loose cases leaves open. */
export interface LooseRequest {
  /** Where several problems share a folder, the solutions tell which one is meant. */
  readonly solutionPaths?: readonly string[];
  readonly options?: JudgeOptions & Pick<TestOptions, 'scorer'>;
  /** For a job that makes its own inputs, to which it does not matter whose the stored cases are. */
  readonly skipsStoredCases?: boolean;
  /** For a job that decides no output, and so can do without a checker or an interactor. */
  readonly skipsJudging?: boolean;
}

/** Whether a doubt about which cases are meant can be left to `--case` and `--group`, or does not matter. */
export function settlesCases({ options = {}, skipsStoredCases = false }: LooseRequest): boolean {
  return skipsStoredCases || !isWholeProblem(options);
}
