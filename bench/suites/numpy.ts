import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { JUDGEKIT, race } from '../measure.ts';
import { bashLoop, ojTest, pythonPath } from '../programs.ts';

export default async function suite(folder: string): Promise<void> {
  const solution = join(PACKAGE_FOLDER, 'cases/pca-first/solutions/accepted/numpy_svd.py');
  const cases = ['-p', 'pca-first', '--count', '1000'];
  execFileSync(process.execPath, [...JUDGEKIT.slice(1), 'gen', ...cases, '--out', join(folder, 'test')]);
  // judgekit gives numpy one BLAS thread, so the other tools get the same.
  const command = `env OPENBLAS_NUM_THREADS=1 ${pythonPath()} ${solution}`;
  race(
    'The numpy solution on 1,000 pca-first cases',
    folder,
    [
      { name: 'judgekit test', words: [...JUDGEKIT, 'test', solution, ...cases, '-j', '2'] },
      // These two run every case, but exit with 1 because they count a negative zero as a wrong answer.
      { ...ojTest(command), exitCode: 1 },
      { ...bashLoop(command), exitCode: 1 },
    ],
    1,
  );
}
