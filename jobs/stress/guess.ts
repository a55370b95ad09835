import type { StressOptions } from '../../model/options.ts';
import type { Problem } from '../../model/problem.ts';
import { quoteWord } from '../../model/shell-words.ts';
import { findStoredFiles } from '../../model/stored-files.ts';
import { listInputSources } from '../../search/hunt.ts';
import { chooseGroups } from '../../testdata/select.ts';

/** Whether the options leave it to the problem to say where inputs come from. */
export function mayGuess({ input, generator, generatorArgs, from }: StressOptions): boolean {
  return (input ?? generator ?? generatorArgs ?? from) === undefined;
}

/** A description on one line, inferred from the stored inputs. Null where none is needed, or there are none. */
export async function guessInput(problem: Problem, options: StressOptions): Promise<string | null> {
  if (!mayGuess(options) || problem.description !== null) return null;
  const chosen = chooseGroups(problem, options);
  const groups = options.groups?.length ? chosen : problem.groups;
  if (listInputSources(chosen).length > 0) return null;
  if (!groups.some(({ cases }) => cases.some(findStoredFiles))) return null;

  const { guessDescription } = await import('../../testdata/guess-description.ts');
  const line = guessDescription(problem, groups)
    .trim()
    .replace(/\s*\n\s*/g, '; ');
  // A shell command holds it in single quotes, and a description takes either kind.
  return line.includes('"') ? line : line.replaceAll("'", '"');
}

export function announceGuess(description: string): string {
  return (
    "The input description is a guess from the problem's cases. Correct it by the statement, above all its bounds, " +
    `and pass it as:\n  --input ${quoteWord(description)}`
  );
}
