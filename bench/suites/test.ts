import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { formatCount } from '../../model/units.ts';
import { type Contender, JUDGEKIT, race, writeFiles } from '../measure.ts';
import { bashLoop, ojTest, pythonPath, SUM_SOURCES, sumCases } from '../programs.ts';

function judge(solution: string): Contender {
  return { name: `judgekit test ${solution}`, words: [...JUDGEKIT, 'test', solution] };
}

const SORT_SOURCE = `#include <algorithm>
#include <cstdio>
#include <vector>
int main() {
  int count;
  if (scanf("%d", &count) != 1) return 1;
  std::vector<int> values(count);
  for (int &value : values) if (scanf("%d", &value) != 1) return 1;
  std::sort(values.begin(), values.end());
  for (int value : values) printf("%d\\n", value);
}`;
const LARGE_CASES = { count: 30, valueCount: 200_000 } as const;

/** The bare runs write their outputs to files, and nothing checks them. */
function raceLargeCases(parent: string): void {
  const files: Record<string, string> = { 'sort.cpp': SORT_SOURCE };
  for (let index = 1; index <= LARGE_CASES.count; index++) {
    const random = xoroshiro128plus(index);
    const values = Int32Array.from({ length: LARGE_CASES.valueCount }, () => uniformInt(random, 1, 1e9));
    files[`test/${index}.in`] = `${values.length}\n${values.join(' ')}\n`;
    files[`test/${index}.out`] = `${values.sort().join('\n')}\n`;
  }

  const cwd = writeFiles(parent, files);
  execFileSync('g++', ['-O2', '-o', 'sort-cpp', 'sort.cpp'], { cwd });
  const outputs = join(parent, 'bare-outputs');
  const bareRuns: Contender = {
    name: 'the bare runs under xargs -P2',
    words: [
      'sh',
      '-c',
      `seq ${LARGE_CASES.count} | xargs -P2 -n1 sh -c 'exec ./sort-cpp <"test/$1.in" >"$0/$1"' "$0"`,
      outputs,
    ],
    // Emptying a file that is being written to the disk would make them wait.
    prepare: (): void => {
      rmSync(outputs, { recursive: true, force: true });
      mkdirSync(outputs);
    },
  };
  const title = `${LARGE_CASES.count} cases of 2 MB, a C++ sort`;
  race(title, cwd, [judge('sort.cpp'), bareRuns, ojTest('./sort-cpp')], 9);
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

  raceLargeCases(folder);
}
