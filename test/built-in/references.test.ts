import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { numbersIn, rounded } from './support/fixed-point.ts';
import { lines, pca } from './support/inputs.ts';
import {
  BUILT_INS,
  drawAdmitted,
  drawDefaultInputs,
  PCA_FIRST,
  PCA_TOP_K,
  RIDGE,
} from './support/problems.ts';

describe.each(BUILT_INS)('$name', (problem) => {
  const places = String(problem.rounding.stepsPerUnit).length - 1;

  test.each(Object.keys(problem.groups))('agrees with 45-digit arithmetic on %s', (group) => {
    for (let index = 0; index < 20; index++) {
      const input = drawAdmitted(problem, group, 'precise', index);
      const truth = problem
        .solvePrecisely(input)
        .map((value) => (value === null ? 'NA' : rounded(value, places)));
      const answer = problem.solve(input);
      const printed = answer.match(/NA|-?[\d.]+/g)?.map((word) => numbersIn(word)[0] ?? word);
      expect(printed, input).toEqual(truth);
      expect(answer).not.toMatch(/-0\.0+\b/);
    }
  });

  test.each(['statement.md', 'statement.zh.md'])('answers the samples of %s, which are valid', (name) => {
    const statement = readFileSync(join(problem.folder, name), 'utf8');
    const samples = [...statement.matchAll(/```input\n([^`]*)```\s*```output\n([^`]*)```/g)];
    expect(samples).toHaveLength(2);
    for (const [, input, output] of samples) {
      expect(problem.solve(input)).toBe(output);
      expect(problem.validate(input, ['sample']) ?? problem.guarantee(input, ['sample'])).toBeUndefined();
    }
  });

  test('reads an input with a BOM, CRLF, tabs and no final newline like a clean one', () => {
    const [input] = drawDefaultInputs(problem, 'saved', 1, 2);
    const saved = `\ufeff${input.trimEnd().replaceAll(' ', '\t').replaceAll('\n', ' \r\n')}`;
    expect(problem.solve(saved)).toBe(problem.solve(input));
    expect(problem.validate(saved, [])).toBeUndefined();
    expect(problem.solve(input.replaceAll('\n', '\r'))).toBe(problem.solve(input));
  });

  test('gives a reason or a finite answer for a damaged input', () => {
    const piece = fc.constantFrom(
      '',
      '?',
      '-',
      '.',
      '0',
      ' ',
      '\n',
      '[',
      ']',
      ',',
      'e400',
      'e200',
      'e-200',
      'null',
    );
    const damage = fc.tuple(
      fc.constantFrom(...drawDefaultInputs(problem, 'damaged', 3)),
      fc.nat(60),
      fc.nat(3),
      piece,
    );
    const property = fc.property(damage, ([input, at, length, text]) => {
      const damaged = input.slice(0, at) + text + input.slice(at + length);
      // These rethrow any error that is not a deliberate refusal.
      problem.validate(damaged, []);
      const objection = problem.guarantee(damaged, []);
      let answer = '';
      try {
        answer = problem.solve(damaged);
      } catch (error) {
        expect((error as Error).message).toBe(objection);
      }
      expect(answer).not.toMatch(/NaN|Infinity|e\+/);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

test.each([
  [
    PCA_FIRST,
    pca('[[0,0],[7,-7]]'),
    '{"component":[0.707107,-0.707107],"ratio":1.000000,"proj":[-4.949747,-4.242641]}',
  ],
  [
    PCA_FIRST,
    pca('[[1e9,0],[1000000000.01,0.01]]', '[[1e9,0],[1e9,1]]'),
    '{"component":[0.707107,0.707107],"ratio":1.000000,"proj":[-0.007071,0.700036]}',
  ],
  [
    PCA_FIRST,
    pca('[[-1,0],[1,0]]', '[[-1e-9,0],[1e21,0]]'),
    '{"component":[1.000000,0.000000],"ratio":1.000000,"proj":[0.000000,1000000000000000000000.000000]}',
  ],
  [
    PCA_TOP_K,
    lines('2 3 1 / 0 0 0 / 2 -1 -1'),
    '3.000000 / 1.000000 / 0.816497 -0.408248 -0.408248 / -1.224745 / 1.224745',
  ],
  [RIDGE, lines('2 1 1 0 / 0 0 / 1 -1 / ? 0'), '0.0000'],
  [RIDGE, lines('2 1 1 1 / 1 0 / 1 1 / ? 1'), 'NA'],
  [RIDGE, lines('2 1 1 0.01 / 80.7 99 / 80.7 100 / ? 1'), 'NA'],
  [RIDGE, lines('2 1 1 0.1 / 0 0 / 2 16 / ? 1'), '0.0813'],
  [RIDGE, lines('2 1 1 0.1 / 0 0 / -2 16 / ? 1'), '-0.0813'],
  [RIDGE, lines('2 1 1 10 / 0 0 / 1 0.01 / ? 0.01'), '11.0000'],
  [RIDGE, lines('2 1 1 0 / +0 .0 / 1. -.5 / ? 0.125'), '-0.2500'],
])('answers hard input %#', (problem, input, answer) => {
  expect(problem.solve(input)).toBe(lines(answer));
});

test.each([
  [PCA_FIRST, pca('[[0,0],[1,0],[0,1],[1,1]]'), 'Eigenvalues 1 and 2 are equal'],
  [PCA_FIRST, pca('[[0.1,0.1],[0.1,0.1],[0.1,0.1]]'), 'The variance is zero'],
  [PCA_FIRST, pca('[[0,0],[1e200,1]]'), 'double precision'],
  [PCA_FIRST, '', 'not JSON'],
  [PCA_FIRST, '{"train":[[1,2],[3,5]]}', 'the keys "train" and "test"'],
  [PCA_FIRST, pca('[]', '[]'), '"train" holds no numbers'],
  [PCA_FIRST, pca('[[0,0],[1,"2"]]'), 'train[1] must be a list of finite numbers'],
  [PCA_FIRST, pca('[[0,0],[1,2]]', '[[0,0],[1]]'), 'test[1] has length 1'],
  [PCA_FIRST, JSON.stringify({ train: [Array(301).fill(0), Array(301).fill(1)], test: [] }), 'at most 300'],
  [PCA_TOP_K, lines('3 3 2 / 0 0 0 / 1 1 1 / 2 2 2'), 'Eigenvalues 2 and 3 are equal'],
  [PCA_TOP_K, lines('2 2 3 / 0 0 / 1 2'), 'only 2 columns'],
  [PCA_TOP_K, lines('2 2 / 0 0 / 1 2'), 'must be "n d k"'],
  [PCA_TOP_K, lines('2 2 0 / 0 0 / 1 2'), 'k is 0'],
  [PCA_TOP_K, lines('2 2 1 / 0 0 / 1 x'), 'Line 3 holds "x"'],
  [PCA_TOP_K, lines('2 2 1 / 0 0 0 / 1 2'), 'Line 2 must hold 2 values'],
  [PCA_TOP_K, lines('99999999999 2 1 / 0 0 / 1 2'), 'but there are 2'],
  [RIDGE, lines('2 2 1 0 / 0 0 0 / 43 99.9 1 / ? 0 1'), 'singular'],
  [RIDGE, lines('2 1 1 0 / 0 0 / ? 1 / ? 0'), 'Line 3 holds "?"'],
  [RIDGE, lines('2 1 1 0 / 0 0 / 1 1 / 1 ?'), 'Line 4 is a query'],
  [RIDGE, lines('2 2 1 1 / 0 0 0 / 1 1 1 / ? ? 1'), 'Line 4 is a query'],
  [RIDGE, lines(`1 41 1 1 / ${'1 '.repeat(42)}/ ? ${'1 '.repeat(41)}`), 'at most 40'],
])('refuses input %# with the reason', (problem, input, reason) => {
  expect(() => problem.solve(input)).toThrow(reason);
});
