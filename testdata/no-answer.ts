import type { Problem, TestCase } from '../model/problem.ts';
import type { NoAnswer } from '../model/result.ts';
import { resolveJudging } from './case-judging.ts';

/** Null for a case that has an answer, a reference, a scorer or an interactor to judge it by. */
export function findNoAnswer(problem: Problem, { origin, settings }: TestCase): NoAnswer | null {
  if (origin.kind !== 'stored' || origin.answer !== null || problem.reference !== null) return null;
  if (problem.goal !== undefined || resolveJudging(problem, settings).interactor !== null) return null;
  return origin.isMarkedUnanswered ? 'marked' : 'missing';
}
