import { formatCount } from '../../model/units.ts';
import { JUDGEKIT, race, writeFiles } from '../measure.ts';
import { ojTest, SUM_SOURCES, sumCases } from '../programs.ts';

export default async function suite(folder: string): Promise<void> {
  const judge = {
    name: 'judgekit test sum.py',
    words: [...JUDGEKIT, 'test', 'sum.py', '--language', 'pypy'],
  };
  for (const count of [3, 1000]) {
    const cwd = writeFiles(folder, { ...SUM_SOURCES, ...sumCases(count) });
    race(`${formatCount(count, 'case')}, PyPy`, cwd, [judge, ojTest('pypy3 sum.py')], count === 3 ? 11 : 1);
  }
}
