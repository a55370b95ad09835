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
const LOWER_CASE_WORD = /^\p{Ll}[\p{Ll}_-]*$/u;

function isBareToken({ text }: Description, { kind, name, offset }: Item): boolean {
  return kind === 'literal' && text.startsWith(name, offset);
}

/** Several tokens that together read like something else. */
interface StrayPhrase {
  readonly itemCount: number;
  readonly cause: string;
  readonly form: string;
}

/** `rest` starts at the phrase's first token, and `previous` is the item before that. */
function findPhrase(description: Description, rest: readonly Item[], previous?: Item): StrayPhrase | null {
  const words = rest.map((item) => (isBareToken(description, item) ? item.name : ''));
  const [first = '', second = '', third = ''] = words;
  const written = words.slice(0, 3).join(' ');
  const isNumber = (word: string): boolean =>
    allItems(description.items).some(({ kind, name }) => kind === 'number' && name === word);

  if (isNumber(first) && /^[<>=]$/.test(second) && third !== '')
    return {
      itemCount: 3,
      cause: `"${written}" is no condition`,
      form: 'A condition has no spaces, like l<r.',
    };
  if (isNumber(first) && second === '*' && rest[2]?.kind === 'block') {
    const form = `A block has no spaces before its bracket, like ${first}*(x:1..9).`;
    return { itemCount: 3, cause: `"${first} *" is no count`, form };
  }

  const followsRange = previous?.kind === 'number' || previous?.kind === 'list';
  if (followsRange && /^[-+*/]$/.test(first) && (/^\d/.test(second) || isNumber(second))) {
    const form = 'A bound has no spaces, like k:0..n-1.';
    return { itemCount: 2, cause: `"${first} ${second}" is no part of the bound`, form };
  }

  const lineEnd = rest.findIndex(({ kind }) => kind === 'line-end');
  const line = lineEnd < 0 ? words : words.slice(0, lineEnd);
  const startsLine = previous === undefined || previous.kind === 'line-end';
  if (!startsLine || line.length < 2 || !line.every((word) => /^[a-z]$/.test(word))) return null;
  const form = `Give each number a range, like ${first}:1..9.`;
  return { itemCount: line.length, cause: `"${line.join(' ')}" has no ranges`, form };
}

/** `followsGraph` says that the items are the rest of a tree's or a graph's line. */
function findInSequence(
  description: Description,
  items: readonly Item[],
  followsGraph: boolean,
): StrayWord[] {
  const printed = items.filter(({ kind }) => kind !== 'share' && kind !== 'collection');
  const isLineEnd = (index: number): boolean => (printed[index]?.kind ?? 'line-end') === 'line-end';
  let followsField = followsGraph;
  let phraseEnd = 0;

  return printed.flatMap((item, index): StrayWord[] => {
    if (item.kind !== 'literal') {
      followsField = item.kind !== 'line-end' && item.kind !== 'block';
      if (item.kind === 'graph') return findInSequence(description, item.extras, true);
      if (item.kind !== 'block') return [];
      return item.alternatives.flatMap((inner) => findInSequence(description, inner, false));
    }

    const { name, offset } = item;
    if (index < phraseEnd) return [];
    const phrase = findPhrase(description, printed.slice(index), printed[index - 1]);
    if (phrase !== null) {
      phraseEnd = index + phrase.itemCount;
      const cause = `${phrase.cause}, and would be printed in the input as it stands`;
      const nextStep = `${phrase.form} If the text is meant, write '${name}' in quotes.`;
      return [{ error: errorAt(description, offset, cause, nextStep), endsLine: isLineEnd(phraseEnd) }];
    }

    const sides = GREATER_THAN.exec(name);
    const isBare = isBareToken(description, item) && (sides !== null || LOWER_CASE_WORD.test(name));
    const endsLine = isLineEnd(index + 1);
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
