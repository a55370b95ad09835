import { execFileSync } from 'node:child_process';
import { formatCount } from '../../model/units.ts';
import { type Contender, JUDGEKIT, race, writeFiles } from '../measure.ts';
import { bashLoop, ojTest, pythonPath, SUM_SOURCES, sumCases } from '../programs.ts';

function judge(solution: string): Contender {
  return { name: `judgekit test ${solution}`, words: [...JUDGEKIT, 'test', solution] };
}

export default async function suite(folder: string): Promise<void> {
  const python = `${pythonPath()} sum.py`;
  for (const count of [3, 1000]) {
    const cwd = writeFiles(folder, { ...SUM_SOURCES, ...sumCases(count) });
    execFileSync('gcc', ['-O2', '-w', '-o', 'sum-c', 'sum.c'], { cwd });
    execFileSync('g++', ['-O2', '-o', 'sum-cpp', 'sum.cpp'], { cwd });
    const cases = formatCount(count, 'case');
    const rounds = count === 3 ? 21 : 5;
    const bareNode: Contender[] =
      count === 3 ? [{ name: 'node, doing nothing', words: [process.execPath, '-e', ''] }] : [];
    race(
      `${cases}, a tiny C executable`,
      cwd,
      [judge('./sum-c'), ojTest('./sum-c'), bashLoop('./sum-c'), ...bareNode],
      rounds,
    );
    race(
      `${cases}, C++ source, build cached`,
      cwd,
      [judge('sum.cpp'), ojTest('./sum-cpp'), bashLoop('./sum-cpp')],
      rounds,
    );
    race(
      `${cases}, plain Python`,
      cwd,
      [judge('sum.py'), ojTest(python), bashLoop(python)],
      count === 3 ? rounds : 1,
    );
  }
}
