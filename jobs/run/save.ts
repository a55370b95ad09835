import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { describeError, UserError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';
import type { SingleRunOptions } from '../../model/options.ts';
import { isInteractiveProblem, type Problem } from '../../model/problem.ts';
import type { StandardInput } from './input.ts';

/** Refuses before anything is typed, so that no input is lost. */
export function refuseSaving(problem: Problem, options: SingleRunOptions): void {
  const { name, saveFolder } = problem;
  if (options.case !== undefined)
    throw new UserError('The input of --case is a case already.', 'Leave out --save.');
  if (isInteractiveProblem(problem)) {
    throw new UserError(
      `${name} is interactive, so what a solution reads is not one of its cases.`,
      'Leave out --save.',
    );
  }
  if (saveFolder === null) {
    throw new UserError(
      `${name} has no folder for new cases, as it is built in, a zip or another judge's package.`,
      'Leave out --save, or run in a folder of your own with no -p.',
    );
  }
}

/** Keeps the input as a case, and gives its path. Typing ends with the program, but a pipe is read to its end. */
export async function saveInput(judge: ProblemJudge, input: StandardInput): Promise<string | null> {
  const { saveFolder, savePrefix = '', reference } = judge.problem;
  const bytes = input.kind === 'keyboard' ? input.kept : await input.readAll(judge.signal);
  if (saveFolder === null || bytes.length === 0) {
    judge.notices.push('The input was empty, so no case was saved.');
    return null;
  }

  const { saveCase } = await import('../../search/save.ts');
  try {
    const path = saveCase(saveFolder, `${savePrefix}run`, bytes, reference === null ? null : 'not-needed');
    judge.emit({ type: 'case-saved', path });
    if (reference === null)
      judge.notices.push(
        `To have \`test\` check this case, write its answer in ${displayPath(path).replace(/in$/, 'out')}.`,
      );
    return path;
  } catch (error) {
    throw new UserError(`The case could not be saved. ${describeError(error)}`);
  }
}
