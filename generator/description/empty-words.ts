// An empty word prints no token. So where a word may be empty, the next token may be that word or a later item, as
// the 5 of the line "5" is for `s[0..3]:'0-9' k:1..9`. The rest of the line decides.
import { Cursor, InputMismatch } from './cursor.ts';
import { boundRange } from './evaluate.ts';
import { Reading } from './reading.ts';
import type { Item, NumberItem, WordItem } from './syntax.ts';

/** Each word in doubt doubles the ways to read a line, so only the first eight are tried both ways. */
const MOST_GUESSES = 2 ** 8;
const NUMBER_START = /[-\d]/;

type ReadItems = (reading: Reading, items: readonly Item[]) => void;

/** A trial reading of one line. Each bit of `guess`, from the lowest, says whether one word in doubt is empty. */
class GuessedReading extends Reading {
  #doubtCount = 0;

  constructor(
    line: Buffer,
    outer: Reading,
    private readonly guess: number,
  ) {
    super(new Cursor(line, 'exact'), null);
    this.variables.push(...outer.variables);
    this.lists.push(...outer.lists);
  }

  guessIsEmpty(): boolean {
    return Math.floor(this.guess / 2 ** this.#doubtCount++) % 2 === 1;
  }

  get guessCount(): number {
    return 2 ** this.#doubtCount;
  }
}

/** Whether one of the items from `start` to the end of the line may print a token that starts with the character. */
function mayStartToken(items: readonly Item[], start: number, character: string): boolean {
  for (let index = start; index < items.length; index++) {
    const item = items[index] as Item;
    if (item.kind === 'line-end') return false;
    if (mayStartWith(item, character)) return true;
  }
  return false;
}

function mayStartWith(item: Item, character: string): boolean {
  if (item.kind === 'block') return item.alternatives.some((own) => mayStartToken(own, 0, character));
  if (item.kind === 'word') return item.alphabet.includes(character);
  if (item.kind === 'literal') return item.name.startsWith(character);
  return item.kind !== 'share' && item.kind !== 'collection' && NUMBER_START.test(character);
}

/** The first guess with which the items fit the rest of the line. If none does, no word is taken to be empty. */
function findGuess(reading: Reading, items: readonly Item[], readItems: ReadItems): number {
  const line = reading.cursor.peekLine();
  for (let guess = 0, guessCount = 1; guess < Math.min(guessCount, MOST_GUESSES); guess++) {
    const trial = new GuessedReading(line, reading, guess);
    try {
      readItems(trial, items);
      trial.cursor.endLine();
    } catch (error) {
      if (!(error instanceof InputMismatch)) throw error;
    }

    // Items that go on to later lines fail there, as the trial has only this one.
    if (trial.cursor.remainingBytes === 0) return guess;
    guessCount = Math.max(guessCount, trial.guessCount);
  }
  return 0;
}

/** `item` is one of `items`: a word, or the hidden number before one that holds its length. */
export function isWordEmpty(
  reading: Reading,
  items: readonly Item[],
  item: WordItem | NumberItem,
  readItems: ReadItems,
): boolean {
  const word = item.kind === 'word' ? item : (item.measures as WordItem);
  const { low, high } = boundRange(word.length, reading.variables);
  if (low > 0n || high === 0n) return high === 0n;
  const next = reading.cursor.peek();
  if (!word.alphabet.includes(next)) return true;

  const index = items.indexOf(item);
  if (!mayStartToken(items, index + (item === word ? 1 : 2), next)) return false;
  if (reading instanceof GuessedReading) return reading.guessIsEmpty();
  return findGuess(reading, items.slice(index), readItems) % 2 === 1;
}
