import { describe, expect, test } from 'vitest';
import { lines, pca } from './support/inputs.ts';
import { BUILT_INS, drawAdmitted, drawRaw, PCA_FIRST, PCA_TOP_K, RIDGE } from './support/problems.ts';

const rows = (count: number, columns: number) =>
  JSON.stringify(Array.from({ length: count }, (_, row) => Array(columns).fill(row)));

test.each([
  [PCA_FIRST, pca(rows(1, 2)), 'training rows, is 1,'],
  [PCA_FIRST, pca(rows(20, 2)), 'training rows, is 20,'],
  [PCA_FIRST, pca(rows(2, 10), rows(2, 10)), 'columns, is 10,'],
  [PCA_FIRST, pca(rows(2, 2), rows(20, 2)), 'test rows, is 20,'],
  [PCA_FIRST, pca('[[0,0],\n[1,2]]'), 'one line'],
  [PCA_FIRST, `{"test":${rows(2, 2)},"train":${rows(2, 2)}}`, '"train" and then "test"'],
  [PCA_FIRST, '[', 'not JSON'],
  [PCA_TOP_K, lines('2 2 2 / 0 0 / 1 2'), 'k is 2, outside the limits 1 to 1'],
  [PCA_TOP_K, lines('2 1 1 / 0 / 1'), 'd is 1'],
  [PCA_TOP_K, lines(`21 2 1${' / 0 1'.repeat(21)}`), 'n is 21'],
  [PCA_TOP_K, lines('2 2 1 / 0 0 / 1 -101'), 'row 2 is -101'],
  [PCA_TOP_K, lines('2 2 1 / 0 0 / 1 2.5'), 'an integer'],
  [RIDGE, lines('1 1 1 1 / 0 0 / ? 1'), 'n is 1'],
  [RIDGE, lines(`2 1 11 1 / 0 0 / 1 1${' / ? 1'.repeat(11)}`), 'm is 11'],
  [RIDGE, lines('2 1 1 10.01 / 0 0 / 1 1 / ? 1'), 'λ is 10.01'],
  [RIDGE, lines('2 1 1 1 / 0 0 / 1 1 / ? 100.01'), 'row 3 is 100.01'],
  [RIDGE, lines('2 1 1 1 / 0 0 / 1 0.125 / ? 1'), 'two decimals'],
])('the validator names broken limit %#', (problem, input, reason) => {
  expect(problem.validate(input, [])).toContain(reason);
});

test.each([
  [PCA_FIRST, pca('[[0.1,0.1],[0.1,0.1],[0.1,0.1]]'), 'The variance is zero'],
  [PCA_FIRST, pca('[[0,0],[1,0],[0,1],[1,1]]'), 'are equal'],
  [PCA_FIRST, pca('[[0,0],[1,0],[0,1.0001],[1,1.0001]]'), 'The gap below eigenvalue 1 is 2.0e-4'],
  [PCA_FIRST, pca('[[0,0],[7,-7]]'), 'tie with opposite signs'],
  [
    PCA_FIRST,
    pca('[[11,0],[-11,0],[0,2],[0,-2],[0,1],[0,-1],[0,1],[0,-1],[0,1],[0,-1]]'),
    'The ratio is 0.9453125',
  ],
  [PCA_FIRST, pca('[[1e9,0],[1000000000.01,0.01]]'), 'from a rounding boundary'],
  [PCA_FIRST, pca('[[-1,0],[1,0]]', '[[0,0],[0.0000005,0]]'), 'A projection is 5'],
  [PCA_TOP_K, lines('3 2 2 / 0 0 / 1 2 / 2 4'), 'The gap below eigenvalue 2'],
  [PCA_TOP_K, lines('3 2 2 / 1 0 / 0 1 / 5 5'), 'eigenvector 2 tie with opposite signs'],
  [RIDGE, lines('2 2 1 0 / 0 0 0 / 43 99.9 1 / ? 0 1'), 'singular'],
  [RIDGE, lines('2 1 1 0 / 100 0 / 99.99 1 / ? 1'), 'smallest eigenvalue'],
  [
    RIDGE,
    lines(`30 2 1 0 / 0 0 0 / 99.99 100 2${' / 100 100 1'.repeat(28)} / ? 0 1`),
    'condition number is 1.2e+10',
  ],
  [RIDGE, lines('2 1 1 0.01 / 80.7 99 / 80.7 100 / ? 1'), 'zero with a noise of'],
  [RIDGE, lines('3 1 1 0 / -100 0 / 100 0 / 0.01 0.01 / ? 1'), 'The weight of x1 is 3.3e-9'],
  [RIDGE, lines('2 1 1 0.1 / 0 0 / 2 16 / ? 1'), 'Answer 1 is 0.08125'],
  // Elimination is safe here, and numpy's explicit inverse misses the NA.
  [
    RIDGE,
    lines(
      '2 6 1 10 / 100 100 23.95 -47.25 87.07 -97.58 -100 / 100 100 -99.57 -4.58 -65.43 100 100 / ? -94.37 52.18 -6.19 -58.45 -38.11 -6.69',
    ),
    'zero with a noise of',
  ],
])('the guarantees name broken margin %#', (problem, input, reason) => {
  expect(problem.guarantee(input, [])).toContain(reason);
});

test('the group sign-ties takes exact ties of opposite sign, and nothing else', () => {
  expect(PCA_FIRST.guarantee(pca('[[7,-7],[-7,7]]'), ['sign-ties'])).toBeUndefined();
  for (const train of ['[[7,7],[-7,-7]]', '[[7,-6],[-7,6]]', '[[7,-7],[-7,7.0000000001]]']) {
    expect(PCA_FIRST.guarantee(pca(train), ['sign-ties'])).toContain('must tie exactly');
  }
});

describe.each(BUILT_INS)('the generator of $name', (problem) => {
  test.each(Object.keys(problem.groups))('keeps %s within the limits, and mostly well-posed', (group) => {
    const inputs = Array.from({ length: 100 }, (_, index) => drawRaw(problem, group, index) ?? []).flat();
    expect(inputs.flatMap((input) => problem.validate(input, [group]) ?? [])).toEqual([]);
    expect(inputs.filter((input) => problem.guarantee(input, [group]) === undefined).length).toBeGreaterThan(
      30,
    );
  });

  test('names its shapes when asked for another', () => {
    expect(() => problem.generate(null as never, ['constructor'])).toThrow('one of: tiny, ');
  });
});

test('without its guarantees, pca-first reaches opposite-sign ties and equal eigenvalues', () => {
  const objections = Array.from({ length: 1000 }, (_, index) =>
    PCA_FIRST.guarantee(drawRaw(PCA_FIRST, 'tiny', index) ?? '', []),
  ).join();
  expect(objections).toContain('tie with opposite signs');
  expect(objections).toContain('Eigenvalues 1 and 2 are equal');
});

test('every case of zero-weight has an NA, and every case of test-at-mean a projection of zero', () => {
  for (let index = 0; index < 50; index++) {
    expect(RIDGE.solve(drawAdmitted(RIDGE, 'zero-weight', '', index))).toMatch(/^NA\n/);
    expect(JSON.parse(PCA_FIRST.solve(drawAdmitted(PCA_FIRST, 'test-at-mean', '', index))).proj).toContain(0);
  }
});
