import { closest, distance } from 'fastest-levenshtein';

const MOST_LISTED = 20;

/** What to tell someone who typed a word that is not among `known`. */
export function suggestWord(word: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none to choose from.';
  const nearest = closest(word.toLowerCase(), known);
  if (distance(word.toLowerCase(), nearest) <= Math.max(2, word.length / 3))
    return `Did you mean "${nearest}"?`;
  return `Choose from: ${known.slice(0, MOST_LISTED).join(', ')}${known.length > MOST_LISTED ? ', ...' : '.'}`;
}
