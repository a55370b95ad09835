import type { UserError } from '../../model/error.ts';
import { errorAt } from './scanner.ts';
import type { Description, Item } from './syntax.ts';

/** A word without quotes that reads like a keyword, as `odd` in `n:1..9 odd`, yet is printed as a token. */
export interface StrayWord {
  /** Points at the word, and shows its quoted form. */
  readonly error: UserError;
  /** Inside a line, such a word may well be meant as a token. */
  readonly endsLine: boolean;
}

const GENERATOR_HINT = 'For a rule that a description cannot state, write a generator.';
/** Unlike every other comparison, `u>v` is a token, which stored descriptions may print. */
const GREATER_THAN = /^([\w+-]+)>([\w+-]+)$/;
const LOWER_CASE_WORD = /^\p{Ll}[\p{Ll}_-]*$/u;

/** `followsGraph` says that the items are the rest of a tree's or a graph's line. */
function findInSequence(
  description: Description,
  items: readonly Item[],
  followsGraph: boolean,
): StrayWord[] {
  const printed = items.filter(({ kind }) => kind !== 'share' && kind !== 'collection');
  let followsField = followsGraph;

  return printed.flatMap((item, index): StrayWord[] => {
    if (item.kind !== 'literal') {
      followsField = item.kind !== 'line-end' && item.kind !== 'block';
      if (item.kind === 'graph') return findInSequence(description, item.extras, true);
      if (item.kind !== 'block') return [];
      return item.alternatives.flatMap((inner) => findInSequence(description, inner, false));
    }

    const { name, offset } = item;
    const sides = GREATER_THAN.exec(name);
    const isBare =
      description.text.startsWith(name, offset) && (sides !== null || LOWER_CASE_WORD.test(name));
    const endsLine = (printed[index + 1]?.kind ?? 'line-end') === 'line-end';
    if (!isBare || !followsField || !(endsLine || (followsGraph && index === 0))) return [];

    const error = errorAt(
      description,
      offset,
      `"${name}" is no ${sides === null ? 'keyword' : 'condition'}, and would be printed in the input as a word`,
      `If that is meant, write it in quotes: '${name}'. ${sides === null ? GENERATOR_HINT : `The condition is ${sides[2]}<${sides[1]}.`}`,
    );
    return [{ error, endsLine }];
  });
}

export function findStrayWords(description: Description): StrayWord[] {
  return findInSequence(description, description.items, false);
}
