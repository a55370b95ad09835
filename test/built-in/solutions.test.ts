import { expect } from 'vitest';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { BUILT_INS } from './support/problems.ts';

// These are the first cases of each group, so the default cases catch every bug that these do.
const FIRST_CASES = ['--count', '60'];

for (const { name, soundSolutions, wrongSolutions } of BUILT_INS) {
  testWith('g++', 'numpy')(`every known solution of ${name} does what its folder says`, async () => {
    const { report } = await judgekitJson(['verify', '-p', name, '--runs', '0', ...FIRST_CASES]);
    expect(report.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(report.ok).toBe(true);
    const accepted = report.solutions.filter(({ verdict }) => verdict === 'AC');
    expect(accepted).toHaveLength(soundSolutions.length);
    expect(report.solutions).toHaveLength(soundSolutions.length + wrongSolutions.length);
  });
}
