import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { findDisagreements, measureMargins } from './support/agreement.ts';
import { BUILT_INS, PCA_FIRST } from './support/problems.ts';

const test = testWith('g++', 'numpy');

describe.each(BUILT_INS)('$name', (problem) => {
  const trial = () => ({ problem, seed: 'slice', workFolder: makeFolder() });

  test('no sound method disagrees with the reference', () => {
    const results = findDisagreements({ ...trial(), count: 500 });
    expect(results.length).toBeGreaterThanOrEqual(4);
    expect(results.filter(({ inputs }) => inputs.length > 0)).toEqual([]);
  });

  test('every sound method stays well inside the margins', () => {
    for (const { name, share } of measureMargins({ ...trial(), count: 60 }))
      expect(share, name).toBeLessThan(0.25);
  });
});

test('a method that is not sound fails both checks', () => {
  const source = readFileSync(join(PCA_FIRST.folder, 'solutions/accepted/numpy_svd.py'), 'utf8');
  const workFolder = makeFolder({ 'single.py': source.replaceAll('dtype=float', 'dtype=np.float32') });
  const problem = { ...PCA_FIRST, soundSolutions: [join(workFolder, 'single.py')] };
  const trial = { problem, seed: 'slice', count: 12, workFolder };
  expect(findDisagreements(trial)[0].inputs).not.toEqual([]);
  expect(measureMargins(trial).at(-1)?.share).toBeGreaterThan(1);
});
