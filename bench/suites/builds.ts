import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { globSync } from 'glob';
import which from 'which';
import { cacheFolder } from '../../model/locations.ts';
import { JUDGEKIT, race, timeOnceMs, writeFiles } from '../measure.ts';

const CPP = `#include <bits/stdc++.h>
using namespace std;
int main() {
  vector<long long> terms(2);
  for (auto &term : terms) cin >> term;
  sort(terms.begin(), terms.end());
  cout << accumulate(terms.begin(), terms.end(), 0LL) << endl;
}
`;
const JAVASCRIPT = `const [a, b] = require('fs').readFileSync(0, 'utf8').trim().split(' ').map(Number);
console.log(a + b);
`;

/** `compile` is how a user of oj would prepare `command`; it is not timed. */
const STARTS = [
  { file: 'sol.js', text: JAVASCRIPT, tool: 'node', compile: 'true', command: 'node sol.js' },
  { file: 'sol.ts', text: JAVASCRIPT, tool: 'tsx', compile: 'true', command: 'tsx sol.ts' },
  {
    file: 'Main.java',
    text: `public class Main {
  public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(in.nextLong() + in.nextLong());
  }
}`,
    tool: 'javac',
    compile: 'javac Main.java',
    command: 'java Main',
  },
  {
    file: 'sol.kt',
    text: 'fun main() { println(readLine()!!.trim().split(" ").map { it.toLong() }.sum()) }',
    tool: 'kotlinc',
    compile: 'kotlinc sol.kt -include-runtime -d sol.jar',
    command: 'java -jar sol.jar',
  },
];

function makeCases(count: number): Record<string, string> {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index): [string, string][] => [
      [`test/${index}.in`, `${index} 1\n`],
      [`test/${index}.out`, `${index + 1}\n`],
    ]).flat(),
  );
}

async function editThenJudge(parent: string): Promise<void> {
  const folder = writeFiles(parent, { 'sol.cpp': CPP, ...makeCases(3) });
  const prepare = (): void => appendFileSync(join(folder, 'sol.cpp'), '// edited\n');
  const ours = { name: 'judgekit test', words: [...JUDGEKIT, 'test', 'sol.cpp'], prepare };
  const firstMs = timeOnceMs(ours, folder);
  const deadlineMs = Date.now() + 60_000;
  while (
    globSync('headers/*/files/bits/*.gch', { cwd: cacheFolder() }).length === 0 &&
    Date.now() < deadlineMs
  ) {
    await sleep(200);
  }
  const compile = 'g++ -O2 -std=gnu++20 sol.cpp';
  const peers =
    which.sync('oj', { nothrow: true }) === null
      ? []
      : [{ name: 'g++, then oj test', words: ['sh', '-c', `${compile} && oj test`] }];
  race(
    'Edit a file that includes bits/stdc++.h, then judge 3 cases',
    folder,
    [ours, ...peers, { name: 'g++ alone', words: compile.split(' ') }],
    3,
  );
  console.log(`  The first run, before the header was precompiled: ${firstMs.toFixed(0)} ms`);
}

function runBesideTest(parent: string): void {
  const folder = writeFiles(parent, { 'sol.cpp': CPP, ...makeCases(1) });
  const contenders = [['test'], ['run', '--case', '0']].map((words) => ({
    name: `judgekit ${words.join(' ')}`,
    words: [...JUDGEKIT, ...words, 'sol.cpp'],
  }));
  race('One case of a C++ solution, already built', folder, contenders, 21);
}

export default async function builds(parent: string): Promise<void> {
  if (which.sync('g++', { nothrow: true }) !== null) {
    await editThenJudge(parent);
    runBesideTest(parent);
  }
  for (const { file, text, tool, compile, command } of STARTS) {
    if (which.sync(tool, { nothrow: true }) === null) {
      console.log(`\n${file}: ${tool} is not on PATH`);
      continue;
    }
    const folder = writeFiles(parent, { [file]: text, ...makeCases(30) });
    timeOnceMs({ name: compile, words: compile.split(' ') }, folder);
    const contenders = [
      { name: 'judgekit test', words: [...JUDGEKIT, 'test', file, '-j', '2'] },
      { name: `oj test -j 2 -c '${command}'`, words: ['oj', 'test', '-j', '2', '-c', command] },
    ];
    race(`${file} on 30 cases, already built`, folder, contenders, 3);
  }
}
