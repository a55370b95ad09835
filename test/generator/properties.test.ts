import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { allItems, type Description } from '../../generator/description/syntax.ts';
import { readIntoDraws, validateAgainst } from '../../generator/description/validate.ts';
import { inferDescription } from '../../generator/inference/infer.ts';
import { drawInput } from '../../generator/run.ts';
import { UserError } from '../../model/error.ts';
import { FORMS } from './forms.ts';

const form = fc.constantFrom(...FORMS.map(([text]) => text));
const damage = (...pieces: string[]) => fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('', ...pieces));

function applyDamage(text: string, [place, removed, added]: [number, number, string]) {
  const at = place % (text.length + 1);
  return text.slice(0, at) + added + text.slice(at + removed);
}

/** Undefined where the draws are rejected. */
function drawSmall(description: Description, seed: number) {
  const plan = { kind: 'search', seed: String(seed), reach: { size: 4, value: null } } as const;
  return drawInput(createDescriptionGenerator(description), plan)?.text;
}

function expectToReadBack(description: Description, input: string) {
  expect(validateAgainst(description, input, 'exact'), input).toMatchObject({ kind: 'valid' });
  const read = readIntoDraws(description, input);
  if (read.kind === 'invalid') throw new Error(`${read.message} in\n${input}`);
  const plan = { kind: 'replay', record: read.record } as const;
  expect(drawInput(createDescriptionGenerator(description), plan)?.text).toBe(input);
}

test('a word that may be empty is told from whatever follows it', () => {
  const item = fc.constantFrom(
    "s[0..2]:'0-9'",
    "s[0..2]:'1a'",
    "s[0..2]:'ab' k:|s|",
    "s[0..2]:'01' k:0..|s|",
    "s[0..3]:numeral('0-9')",
    "s[0..1]:'-b'",
    "s[2]:'ab'",
    'x:-9..20',
    'a[2]:0..1',
    'p[2]:permutation',
    "'ab'",
    '2*(y:1..9)',
  );
  const line = fc.array(item, { minLength: 1, maxLength: 4 }).map((items) => items.join(' '));
  const property = fc.property(line, fc.nat(), (text, seed) => {
    const description = parseDescription(`2*(${text}); ${text}; z:1..9`);
    expectToReadBack(description, drawSmall(description, seed) as string);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(["n*(s[3]:' #')", "n*(s[0..3]:' #')", "n*(k:1..9 s[1..3]:' #')", "n*(s[0..3]:' #'; k:|s|)"])(
  'the spaces that start a word of %s are its letters',
  (rows) => {
    const description = parseDescription(`n:1..9; ${rows}`);
    for (let seed = 0; seed < 30; seed++)
      expectToReadBack(description, drawSmall(description, seed) as string);
  },
);

test('loose whitespace still forgives an indented word that may hold spaces', () => {
  expect(validateAgainst(parseDescription("s[3]:' #'"), '\n  # #\r\n', 'loose').kind).toBe('valid');
});

test('a line of many words that may be empty is refused without trying every reading', () => {
  const description = parseDescription(`${"s[0..1]:'1' ".repeat(60)}x:2`);
  expect(validateAgainst(description, `${'1 '.repeat(30)}3\n`, 'exact').kind).toBe('invalid');
});

test('a damaged form is refused with a message, or else gives inputs that it reads back', () => {
  const pieces = [
    ..."019nix-*/()[]{}|,;:=<>! .'",
    '[i]',
    ' distinct',
    ' sorted',
    'take(S)',
    ' add(S,x)',
    '|s|',
  ];
  const property = fc.property(form, damage(...pieces), fc.nat(), (whole, edit, seed) => {
    try {
      const description = parseDescription(applyDamage(whole, edit));
      // A word that may hold spaces takes the rest of its line, so an item after it does not read back.
      if (allItems(description.items).some((item) => item.kind === 'word' && item.alphabet.includes(' ')))
        return;
      const input = drawSmall(description, seed);
      if (input !== undefined) expectToReadBack(description, input);
    } catch (error) {
      if (!(error instanceof UserError)) throw new Error(applyDamage(whole, edit), { cause: error });
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a damaged input is refused at a line, or else is one that the form can make', () => {
  const pieces = [...'012-+.a( \n\r\0题', '9'.repeat(30), '\uFEFF'];
  const property = fc.property(form, damage(...pieces), fc.nat(), (text, edit, seed) => {
    const description = parseDescription(text);
    const input = applyDamage(drawSmall(description, seed) as string, edit);
    if (validateAgainst(description, input, 'exact').kind === 'valid') expectToReadBack(description, input);

    const loose = validateAgainst(description, input, 'loose');
    if (loose.kind === 'invalid') expect(loose.line).toBeLessThanOrEqual(input.split('\n').length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a form's inputs pass whatever is inferred from them, and a failure gives a description to start from", () => {
  const property = fc.property(form, fc.nat(), fc.boolean(), (text, seed, areSamples) => {
    const inputs = [0, 1, 2].map((step) =>
      Buffer.from(drawSmall(parseDescription(text), seed + step) as string),
    );
    const examples = inputs.map((bytes) => ({ name: '', sizeBytes: bytes.length, read: () => bytes }));
    const inference = inferDescription(examples, areSamples);

    const inferred = parseDescription(inference.kind === 'failed' ? inference.start : inference.description);
    if (inference.kind === 'described')
      for (const input of inputs) expect(validateAgainst(inferred, input, 'loose').kind).toBe('valid');
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
