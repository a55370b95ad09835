import fc from 'fast-check';
import { expect } from 'vitest';
import { UserError } from '../../model/error.ts';

const SLIPS = ['', ...'019-.,:e a"\'[]{}<>/&*#\n\t', 'null', '[]', '{}', '1e999', '../', '\ufeff', '题'];

/** The text with one or two slips: a piece of it lost, replaced or added. */
export function damaged(whole: string) {
  const wordStarts = [...whole.matchAll(/[\w.]+/g)];
  const anywhere = fc.tuple(fc.nat(whole.length), fc.nat(3));
  const wholeWord = fc.constantFrom(...wordStarts).map((word) => [word.index, word[0].length] as const);
  const slip = fc.tuple(fc.oneof(fc.noBias(anywhere), fc.noBias(wholeWord)), fc.constantFrom(...SLIPS));
  return fc
    .array(slip, { minLength: 1, maxLength: 2 })
    .map((slips) =>
      slips.reduce(
        (text, [[at, length], added]) => text.slice(0, at) + added + text.slice(at + length),
        whole,
      ),
    );
}

/** Reading gives a value or a UserError, and each of the two happens. */
export async function expectReadOrRefused<Input>(
  inputs: fc.Arbitrary<Input>,
  read: (input: Input) => unknown,
  numRuns = 100,
) {
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(inputs, async (input) => {
    try {
      await read(input);
      outcomes.add('read');
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      outcomes.add('refused');
    }
  });
  await fc.assert(property, {
    seed: 1,
    numRuns,
    endOnFailure: true,
  });
  expect([...outcomes].sort()).toEqual(['read', 'refused']);
}

/**
 * The text with slips, or cut short, but with no number that it did not hold before. No reader can tell a changed
 * number from a true one.
 */
export function damagedBesideNumbers(whole: string) {
  const numbers = new Set(whole.match(/\d+/g));
  const cut = fc.noBias(fc.nat(whole.length)).map((length) => whole.slice(0, length));
  return fc
    .oneof(damaged(whole), cut)
    .filter((text) => (text.match(/\d+/g) ?? []).every((number) => numbers.has(number)));
}
