import { tryStat } from '../../../cache/stamps.ts';
import type { TestOptions } from '../../../model/options.ts';
import { isBuiltInName } from '../../../problem/built-in.ts';
import { findReader } from '../../../problem/formats/recognize.ts';
import type { NamedSource } from '../../solution-sources.ts';
import { findValues, readMarks } from './marks.ts';
import type { LibraryPlan } from './plan.ts';

export function namesProblem({ source }: NamedSource): boolean {
  return findValues(readMarks(source), 'PROBLEM').length > 0;
}

/** A run tests a library if a source names its problem and `-p` is a folder of problems. Otherwise this is null. */
export async function recognizeLibrary(
  { problem: folder }: TestOptions,
  sources: readonly NamedSource[],
): Promise<LibraryPlan | null> {
  if (folder === undefined || !tryStat(folder)?.isDirectory() || findReader(folder) !== undefined)
    return null;

  if (!sources.some(namesProblem) || isBuiltInName(folder)) return null;

  const marked = sources.map((named) => ({ ...named, marks: readMarks(named.source) }));
  return (await import('./plan.ts')).planLibrary(folder, marked);
}
