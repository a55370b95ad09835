import type { CaseSettings, JudgeProgram, Judging, Problem } from '../model/problem.ts';

/** How one case is judged: as its problem is, but for the case's own settings. */
export function resolveJudging({ judging }: Problem, settings: CaseSettings | undefined): Judging {
  return settings?.judging === undefined ? judging : { ...judging, ...settings.judging };
}

/** The interactor, if there is one, and the checkers. */
export function listJudgePrograms({ interactor, checkers }: Judging): readonly JudgeProgram[] {
  return interactor === null ? checkers : [interactor, ...checkers];
}
