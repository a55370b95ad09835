import { resolve } from 'node:path';
import { UserError } from '../../model/error.ts';
import type { TestOptions } from '../../model/options.ts';
import type { JudgeProgram, Problem, TestCase } from '../../model/problem.ts';
import { NO_ANSWER } from '../../testdata/solve.ts';

/** The problem with a scorer in place of its answers, checkers and subtasks. */
export function applyScorer(problem: Problem, { scorer, minimize, checker, compare }: TestOptions): Problem {
  if (scorer === undefined) throw new UserError('--minimize needs scores to rank.', 'Add --scorer FILE.');
  if (checker !== undefined || compare !== undefined) {
    throw new UserError(
      'With --scorer, the scorer alone decides each output.',
      `Leave out ${checker === undefined ? 'the flags of the comparison' : '--checker'}.`,
    );
  }

  const program: JudgeProgram = { source: { kind: 'path', path: resolve(scorer) }, protocol: 'scorer' };
  const scored = { checkers: [program], args: [] };
  const adaptCase = ({ origin, settings, ...names }: TestCase): TestCase => ({
    ...names,
    origin: origin.kind === 'stored' ? { ...origin, answer: NO_ANSWER } : origin,
    ...(settings && { settings: { ...settings, judging: { ...settings.judging, ...scored } } }),
  });

  return {
    ...problem,
    goal: minimize ? 'minimize' : 'maximize',
    judging: { ...problem.judging, ...scored },
    howToAddCases: problem.howToAddCases ?? 'Put the inputs in in/, or name their folder with -p.',
    scoring: null,
    timeLimitRule: null,
    groups: problem.groups.map((group) => ({ ...group, cases: group.cases.map(adaptCase) })),
  };
}
