import { closest, distance } from 'fastest-levenshtein';

const MOST_LISTED = 20;

/** The known word that `word` is probably a slip for, if any. */
export function findNearestWord(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;

  const nearest = closest(word.toLowerCase(), known);
  return distance(word.toLowerCase(), nearest) <= Math.max(2, word.length / 3) ? nearest : undefined;
}

/** What to tell someone who typed a word that is not among `known`. */
export function suggestWord(word: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none to choose from.';

  const nearest = findNearestWord(word, known);
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  return `Choose from: ${known.slice(0, MOST_LISTED).join(', ')}${known.length > MOST_LISTED ? ', ...' : '.'}`;
}

/** Such as "a, b, and 3 more". */
export function listChoices(choices: readonly string[], mostShown = 8): string {
  const rest = choices.length > mostShown ? [`and ${choices.length - mostShown} more`] : [];
  return [...choices.slice(0, mostShown), ...rest].join(', ');
}
