import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { globSync } from 'glob';
import { ALL_CHECK_FLAGS } from '../../diagnosis/native/checked-build.ts';
import { race, timeOnceMs } from '../measure.ts';
import { buildTestCommand, judgeProgram, writeProgram } from './judge.ts';
import type { FaultyProgram } from './program.ts';

const PROGRAM: FaultyProgram = {
  name: 'sum of the largest values in int',
  file: 'a.cpp',
  kind: 'overflow',
  input: '3\n2000000000 2000000000 5',
  answer: '4000000000',
  source: `
#include <bits/stdc++.h>
using namespace std;
int main() {
  int n, s = 0;
  cin >> n;
  vector<int> a(n);
  for (auto &x : a) cin >> x;
  sort(a.rbegin(), a.rend());
  for (int i = 0; i < 2; i++) s += a[i];
  cout << s << endl;
}`,
};
const HEADER_WAIT_MS = 180_000;

/** Waits for two headers, the plain one and the checked one, which are precompiled in the background. */
async function waitForHeaders(cacheHome: string, judgeAnew: () => void): Promise<void> {
  const deadlineMs = Date.now() + HEADER_WAIT_MS;
  while (globSync('*/headers/*/files/bits/*.gch', { cwd: cacheHome }).length < 2) {
    if (Date.now() > deadlineMs) throw new Error('The checked header was not precompiled.');
    judgeAnew();
    await sleep(10_000);
  }
}

/** The time from the verdict to the cause, for a source that was never built before. */
export async function measureDelay(parent: string): Promise<void> {
  const folder = writeProgram(parent, PROGRAM);
  const prepare = (): void => appendFileSync(join(folder, PROGRAM.file), '// edited\n');
  // In a cache of their own, the headers of other programs cannot be taken for these.
  const cacheHome = join(parent, 'delay-cache');
  const judge = (flag: string) => ({
    name: `judgekit test ${flag}`,
    words: ['env', `XDG_CACHE_HOME=${cacheHome}`, ...buildTestCommand(PROGRAM, [flag])],
    exitCode: 1,
    prepare,
  });
  const [plain, diagnosed] = [judge('--no-diagnose'), judge('--diagnose')];
  const script = 'g++ "$@" a.cpp -o by-hand && ./by-hand < tests/1.in 2>&1 | grep -q overflow';
  const byHand = {
    name: 'the same flags by hand, and a run',
    words: ['sh', '-c', script, 'sh', '-std=gnu++20', ...ALL_CHECK_FLAGS],
  };

  if (judgeProgram(parent, PROGRAM, ['--diagnose']).diagnosis === undefined)
    throw new Error('The overflow got no cause, so there is nothing to time.');
  await waitForHeaders(cacheHome, () => timeOnceMs(diagnosed, folder));

  const mediansMs = race('A fresh file that includes bits/stdc++.h', folder, [plain, diagnosed, byHand]);
  const [plainMs = Number.NaN, diagnosedMs = Number.NaN, byHandMs = Number.NaN] = mediansMs.values();
  const delayMs = diagnosedMs - plainMs;
  console.log(
    `  From verdict to cause: ${delayMs.toFixed(0)} ms, ${(delayMs / byHandMs).toFixed(2)} of the time by hand`,
  );
}
