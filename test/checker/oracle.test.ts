import { Decimal } from 'decimal.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../checker/compare.ts';
import { wrapBytes } from '../../checker/engine/source.ts';
import { runSteps } from '../../checker/engine/steps.ts';
import { resolveRules } from '../../checker/rules.ts';
import type { ComparisonSettings } from '../../model/comparison.ts';
import { oracleAccepts } from './oracle.ts';

const RUNS = { seed: 20_270_102, numRuns: 4000 };
const Exact = Decimal.clone({ precision: 300 });

function checkTexts(expected: string, actual: string, settings: ComparisonSettings, longBytes?: number) {
  const [answer, output] = [expected, actual].map((text) => wrapBytes(Buffer.from(text, 'latin1')));
  return runSteps(check(answer, output, resolveRules({ rules: 'judgekit', ...settings }), longBytes));
}

/** Fragments in one row are alike under some setting, so that a good share of the pairs is accepted. */
const FAMILIES = [
  [' ', '  ', '\t', '', ' '.repeat(20), '\v'],
  [' '],
  ['\n', '\r\n', ' \n', '\n\n', ' ', `${' '.repeat(20)}\n`, '\n '],
  ['\n'],
  ['1', '1.0', '+1', '01', '1e0', '1.0000001', '1.001', '2', '10E-1'],
  ['0.0', '-0.0', '0', '-0', '1e-9', '-.0'],
  ['yes', 'YES', 'Yes', 'no'],
  ['abcdefghijklmnopqrstuvwxyz', 'abcdefghijklmnopqrstuvwxyZ', 'abcdefghijklmnopqrstuvwxy'],
  [
    '12345678901234567890123',
    '12345678901234567890124',
    '012345678901234567890123',
    '12345678901234567890124.0',
  ],
  [',', ', ', ' ,', ':'],
  ['[', '[ ', '{'],
  ['.', '-', 'e', '1e', '1e+', '\xff', '\0', 'x'],
  ['', '\xef\xbb\xbf'],
];

const fragmentPair = fc
  .tuple(fc.constantFrom(...FAMILIES), fc.nat(), fc.nat(), fc.nat(3))
  .map(([family, left, right, change]) => [
    family[left % family.length],
    family[(change === 0 ? right : left) % family.length],
  ]);

const textPair = fc
  .array(fragmentPair, { maxLength: 30, size: 'max' })
  .map((pairs) => [0, 1].map((side) => pairs.map((pair) => pair[side]).join('')));

const switches = { ignoreCase: fc.boolean(), negativeZero: fc.constantFrom('equal', 'different') };
const anySettings = fc.oneof(
  fc.record({ ...switches, mode: fc.constantFrom('exact', 'lines', 'tokens', 'unordered') }),
  fc.record({
    ...switches,
    mode: fc.constantFrom('lines', 'tokens'),
    tolerance: fc.constantFrom(
      { absolute: '1e-6', relative: '1e-6' },
      { absolute: '0' },
      { relative: '0.001' },
    ),
  }),
);

test('the verdict is that of a naive oracle, wherever the chunks are cut', async () => {
  const counts = { accepted: 0, rejected: 0 };
  const property = fc.asyncProperty(
    textPair,
    anySettings,
    fc.integer({ min: 6, max: 30 }),
    fc.boolean(),
    async ([expected, output], settings, longBytes, isReversed) => {
      const actual =
        settings.mode === 'unordered' && isReversed ? output.split('\n').reverse().join('\n') : output;
      const kind = oracleAccepts(expected, actual, settings) ? 'accepted' : 'rejected';
      if (expected !== actual) counts[kind] += 1;
      const whole = await checkTexts(expected, actual, settings);
      // A negative zero is recognised only if it is short enough to be held in memory.
      const cut = await checkTexts(
        expected,
        actual,
        settings,
        settings.negativeZero === 'equal' ? longBytes + 60 : longBytes,
      );
      expect([whole.kind, cut.kind]).toEqual([kind, kind]);
      if (whole.kind === 'rejected' && cut.kind === 'rejected') {
        const { location, followingCount, expected: shown } = whole.difference;
        expect(cut.difference).toMatchObject({ location, followingCount, expected: shown });
      }
    },
  );
  await fc.assert(property, RUNS);
  expect(Math.min(counts.accepted, counts.rejected)).toBeGreaterThan(RUNS.numRuns / 20);
});

test('numbers on and beside the bound are decided exactly', async () => {
  const number = fc
    .tuple(
      fc.oneof(fc.bigInt(-(10n ** 7n), 10n ** 7n), fc.bigInt(-(10n ** 25n), 10n ** 25n)),
      fc.integer({ min: -30, max: 8 }),
    )
    .map(([digits, exponent]) => new Exact(`${digits}e${exponent}`));
  const bound = fc.constantFrom('1e-6', '0.5', '1.5e-9', '0', '0.000123456789012345678');
  const nudge = fc.constantFrom('0', '1e-6', '-1e-6', '1e-17', '-1e-17', '1e-80', '-1e-80');
  const property = fc.asyncProperty(
    fc.tuple(
      number,
      bound,
      nudge,
      fc.constantFrom('absolute', 'relative'),
      fc.constantFrom(1, -1),
      fc.boolean(),
      fc.constantFrom(8, 4096),
    ),
    async ([wanted, error, step, kind, side, isScientific, longBytes]) => {
      const got = wanted
        .plus(new Exact(error).times(kind === 'relative' ? wanted : 1).times(side))
        .plus(step);
      const [expected, actual] = [wanted.toFixed(), isScientific ? got.toExponential() : got.toFixed()];
      const settings = { tolerance: { [kind]: error } };
      const result = await checkTexts(expected, actual, settings, longBytes);
      expect(result.kind === 'accepted').toBe(oracleAccepts(expected, actual, settings));
    },
  );
  await fc.assert(property, RUNS);
});

test('the tolerance that is said to pass does pass', async () => {
  const pair = fc.tuple(fc.integer({ min: -1e7, max: 1e7 }), fc.integer({ min: 1, max: 9 }));
  const property = fc.asyncProperty(
    fc.array(pair, { minLength: 1 }),
    fc.integer({ min: 2, max: 6 }),
    async (pairs, places) => {
      const [expected, actual] = [0, 1].map((side) =>
        pairs
          .map(([units, step]) => ((2 * units + 1e8 + side * step) / 10 ** places).toFixed(places))
          .join(' '),
      );
      const { message } = await checkTexts(expected, actual, {});
      const [, absolute] = /a tolerance of (\S+) would pass/.exec(message);
      expect(oracleAccepts(expected, actual, { tolerance: { absolute } })).toBe(true);
    },
  );
  await fc.assert(property, { ...RUNS, numRuns: 200 });
});

test('in a run of decimals that start alike, each pair is decided as it would be alone', async () => {
  const digits = (maxLength: number) => fc.string({ unit: fc.constantFrom(...'0019'), maxLength });
  const head = fc.tuple(
    fc.constantFrom('', '-', '', 'x', '+'),
    digits(5),
    fc.constantFrom('.', '.', '.', ''),
    digits(9),
  );
  const tail = fc.tuple(
    fc.oneof(digits(2), digits(18)),
    fc.constantFrom('', '', '', '', '', 'e1', 'x', '.', '/'),
  );
  const pair = fc
    .tuple(head, tail, tail)
    .map(([start, ...ends]) => ends.map((end) => `${start.join('')}${end.join('')}` || '0'));
  const property = fc.asyncProperty(
    fc.array(pair, { maxLength: 40 }),
    fc.constantFrom(' ', '\n', ','),
    fc.constantFrom('1e-3', '1e-6', '0'),
    fc.integer({ min: 8, max: 200 }),
    async (pairs, separator, absolute, longBytes) => {
      const settings = { tolerance: { absolute } };
      const [expected, actual] = [0, 1].map((side) =>
        pairs.map((tokens) => `1.0${separator}${tokens[side]}${separator}`).join(''),
      );
      const { difference } = await checkTexts(expected, actual, settings, longBytes);
      const wrongPairs = pairs.filter(([wanted, got]) => !oracleAccepts(wanted, got, settings));
      expect((difference?.followingCount ?? -1) + 1).toBe(wrongPairs.length);
    },
  );
  await fc.assert(property, { ...RUNS, numRuns: 1500 });
});
