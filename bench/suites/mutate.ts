import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MutateReport } from '../../model/report.ts';
import { JUDGEKIT, timeOnceMs, writeFiles } from '../measure.ts';

const CASE_COUNT = 50;
/** Compiling every mutant would take minutes, so only this many are, at even steps through the list. */
const SAMPLED_COUNT = 8;

/** Ten classic tasks on one list, which together have about 100 mutants. */
const SOLUTION = `#include <bits/stdc++.h>
using namespace std;
const int MOD = 1000000007;
int n, k;
vector<int> a;

int longestRising() {
  vector<int> best(n, 1);
  int answer = 0;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++)
      if (a[j] < a[i]) best[i] = max(best[i], best[j] + 1);
    answer = max(answer, best[i]);
  }
  return answer;
}

int longestWindow() {
  int answer = 0, sum = 0;
  for (int left = 0, right = 0; right < n; right++) {
    sum += a[right];
    while (left <= right && sum > k) sum -= a[left++];
    answer = max(answer, right - left + 1);
  }
  return answer;
}

int countPeaks() {
  int count = 0;
  for (int i = 1; i < n - 1; i++)
    if (a[i] > a[i - 1] && a[i] > a[i + 1]) count++;
  return count;
}

int countSubsets() {
  vector<int> ways(k + 1);
  ways[0] = 1;
  for (int i = 0; i < n; i++)
    for (int sum = k; sum >= a[i]; sum--) ways[sum] = (ways[sum] + ways[sum - a[i]]) % MOD;
  return ways[k];
}

int trappedWater() {
  vector<int> left(a), right(a);
  for (int i = 1; i < n; i++) left[i] = max(left[i], left[i - 1]);
  for (int i = n - 2; i >= 0; i--) right[i] = max(right[i], right[i + 1]);
  int water = 0;
  for (int i = 0; i < n; i++) water += min(left[i], right[i]) - a[i];
  return water;
}

int countBoats() {
  vector<int> b(a);
  sort(b.begin(), b.end());
  int boats = 0;
  for (int light = 0, heavy = n - 1; light <= heavy; heavy--, boats++)
    if (light < heavy && b[light] + b[heavy] <= k) light++;
  return boats;
}

int bestTrade() {
  int cheapest = a[0], profit = 0;
  for (int i = 1; i < n; i++) {
    profit = max(profit, a[i] - cheapest);
    cheapest = min(cheapest, a[i]);
  }
  return profit;
}

int countCandies() {
  vector<int> given(n, 1);
  for (int i = 1; i < n; i++)
    if (a[i] > a[i - 1]) given[i] = given[i - 1] + 1;
  for (int i = n - 2; i >= 0; i--)
    if (a[i] > a[i + 1]) given[i] = max(given[i], given[i + 1] + 1);
  return accumulate(given.begin(), given.end(), 0);
}

int longestPalindrome() {
  vector<vector<int>> best(n + 1, vector<int>(n + 1));
  for (int i = n - 1; i >= 0; i--) {
    best[i][i] = 1;
    for (int j = i + 1; j < n; j++) {
      best[i][j] = max(best[i + 1][j], best[i][j - 1]);
      if (a[i] == a[j]) best[i][j] = max(best[i][j], best[i + 1][j - 1] + 2);
    }
  }
  return best[0][n - 1];
}

int largestRectangle() {
  int area = 0;
  for (int i = 0; i < n; i++) {
    int left = i, right = i;
    while (left > 0 && a[left - 1] >= a[i]) left--;
    while (right < n - 1 && a[right + 1] >= a[i]) right++;
    area = max(area, a[i] * (right - left + 1));
  }
  return area;
}

int main() {
  cin >> n >> k;
  a.resize(n);
  for (int i = 0; i < n; i++) cin >> a[i];
  cout << longestRising() << ' ' << longestWindow() << ' ' << countPeaks() << ' ';
  cout << bestTrade() << ' ' << countCandies() << ' ' << longestPalindrome() << ' ' << largestRectangle() << ' ';
  cout << countSubsets() << ' ' << trappedWater() << ' ' << countBoats() << '\\n';
}
`;

/** What a setter's script would do for each mutant. It too stops at the first failure. */
const COMPILE_AND_TEST = `g++ -O2 -o mutant mutant.cpp || exit 0
for input in cases/*.in; do
  timeout 1 ./mutant < "$input" 2> /dev/null | cmp -s - "\${input%.in}.out" || exit 0
done`;

function printRow(name: string, timeMs: number, slowMs: number): void {
  console.log(`  ${name.padEnd(48)}${timeMs.toFixed(0).padStart(7)} ms  ${(timeMs / slowMs).toFixed(3)}x`);
}

export default async function suite(parent: string): Promise<void> {
  const folder = writeFiles(parent, {
    'p/sol.cpp': SOLUTION,
    'p/judgekit.yaml': `reference: sol.cpp\ninput: |\n  n:1..20 k:1..30\n  a[n]:1..15\ngroups:\n  all: { count: ${CASE_COUNT} }\n`,
  });
  const run = (...args: string[]): number =>
    timeOnceMs({ name: `judgekit ${args[0]}`, words: [...JUDGEKIT, ...args, '-p', 'p'] }, folder);
  // The cases are then in the cache, as they are for a setter. No mutant is.
  run('gen', '--out', 'cases');

  const testsMs = run('mutate', '--runs', '0', '--json-file', 'report.json');
  const { mutants }: MutateReport = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));

  // A hole makes the exit code 1, so this run is timed by its own report.
  const [node = '', ...words] = JUDGEKIT;
  const { stdout } = spawnSync(node, [...words, 'mutate', '-p', 'p', '--json'], { cwd: folder });
  const searched: MutateReport = JSON.parse(String(stdout));

  let sampleMs = 0;
  for (let step = 0; step < SAMPLED_COUNT; step++) {
    const { line = 0, changedLine = '' } = mutants[Math.floor((step * mutants.length) / SAMPLED_COUNT)] ?? {};
    const lines = SOLUTION.split('\n').with(line - 1, changedLine);
    writeFileSync(join(folder, 'mutant.cpp'), lines.join('\n'));
    sampleMs += timeOnceMs({ name: 'g++ and a loop', words: ['sh', '-c', COMPILE_AND_TEST] }, folder);
  }
  const slowMs = (sampleMs * mutants.length) / SAMPLED_COUNT;

  console.log(`\n${mutants.length} mutants of a C++ solution on ${CASE_COUNT} small cases`);
  printRow(`g++ and a loop for each (scaled up from ${SAMPLED_COUNT})`, slowMs, slowMs);
  printRow('judgekit mutate --runs 0', testsMs, slowMs);
  printRow('judgekit mutate with its search, builds cached', searched.elapsedMs, slowMs);
}
