import type { Description } from '../generator/description/syntax.ts';
import type { Problem } from '../model/problem.ts';

type Narrowing = Readonly<Record<string, string>>;

const descriptions = new WeakMap<Problem, Map<string, Description>>();

/** The problem's input description, parsed once for each narrowing. Null where it has none. */
export async function descriptionOf(
  problem: Problem,
  narrowing: Narrowing = {},
): Promise<Description | null> {
  if (problem.description === null) return null;
  const known = descriptions.get(problem) ?? new Map<string, Description>();
  descriptions.set(problem, known);
  const key = JSON.stringify(narrowing);
  if (!known.has(key)) {
    const { parseDescription } = await import('../generator/description/parse.ts');
    const { narrowDescription } = await import('../generator/description/narrow.ts');
    known.set(key, narrowDescription(parseDescription(problem.description), narrowing));
  }
  return known.get(key) ?? null;
}
