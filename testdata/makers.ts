import type { CaseOrigin, Problem } from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';

/** The program that makes a case's input, if one does. */
export function findGenerator(origin: CaseOrigin): ProgramSource | null {
  if (origin.kind === 'scripted') return origin.call?.source ?? null;
  return origin.kind === 'generated' && origin.recipe.kind === 'generator' ? origin.recipe.source : null;
}

/** The program that may have to answer a case, if there is one. */
export function findSolver({ reference }: Problem, origin: CaseOrigin): ProgramSource | null {
  if (origin.kind !== 'generated' && origin.answer) return null;
  return origin.kind === 'scripted' && origin.solver !== undefined ? origin.solver : reference;
}
