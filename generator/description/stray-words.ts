import type { UserError } from '../../model/error.ts';
import { errorAt } from './scanner.ts';
import { allItems, type Description, type Item } from './syntax.ts';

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
const SPACED_CONDITION = /^(\w+) +[<>=]=? +[\w+-]+/;
const LOWER_CASE_WORD = /^\p{Ll}[\p{Ll}_-]*$/u;

/** In `l < r`, the three parts are tokens. */
function findSpacedCondition(description: Description, { name, offset }: Item): StrayWord | null {
  const [written, left] = SPACED_CONDITION.exec(description.text.slice(offset)) ?? [];
  if (
    left !== name ||
    !allItems(description.items).some((item) => item.kind === 'number' && item.name === name)
  )
    return null;

  const cause = `"${written}" is no condition, and would be printed in the input`;
  const nextStep = `If that is meant, write '${name}' in quotes. A condition has no spaces, like l<r.`;
  return { error: errorAt(description, offset, cause, nextStep), endsLine: false };
}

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
    const spaced = followsField ? findSpacedCondition(description, item) : null;
    if (spaced !== null) return [spaced];

    const sides = GREATER_THAN.exec(name);
    const isBare =
      description.text.startsWith(name, offset) && (sides !== null || LOWER_CASE_WORD.test(name));
    const endsLine = (printed[index + 1]?.kind ?? 'line-end') === 'line-end';
    if (!isBare || !followsField || !(endsLine || sides !== null || (followsGraph && index === 0))) return [];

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
