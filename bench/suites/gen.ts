import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Contender, JUDGEKIT, race, writeFiles } from '../measure.ts';
import { numpyColdStarts } from '../programs.ts';

const LARGE_CASE_COUNT = 20;
const LARGE_INPUTS = {
  arrays: 'n:200000; a[n]:1..1e9',
  trees: 'n:200000; tree(n)',
  graphs: 'n:100000 m:200000; graph(n,m) connected',
} as const;

const REFERENCE = `#include <iostream>
int main() {
  std::ios::sync_with_stdio(false);
  long long sum = 0;
  for (long long value; std::cin >> value;) sum += value;
  std::cout << sum << "\\n";
}
`;

/** The same kinds of input, with labels, order and directions shuffled as judgekit shuffles them. */
const TESTLIB_GENERATOR = `#include "testlib.h"
int main(int argc, char** argv) {
  registerGen(argc, argv, 1);
  std::string kind = argv[1];
  int n = kind == "graphs" ? 100000 : 200000;
  if (kind == "arrays") {
    printf("%d\\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", rnd.next(1, 1000000000), i < n ? ' ' : '\\n');
    return 0;
  }

  std::vector<std::pair<int, int>> edges;
  for (int v = 1; v < n; v++) edges.push_back({rnd.next(v), v});
  if (kind == "trees") printf("%d\\n", n);
  else {
    std::set<std::pair<int, int>> taken(edges.begin(), edges.end());
    while (edges.size() < 200000) {
      int u = rnd.next(n), v = rnd.next(n);
      if (u > v) std::swap(u, v);
      if (u != v && taken.insert({u, v}).second) edges.push_back({u, v});
    }
    printf("%d %zu\\n", n, edges.size());
  }

  std::vector<int> labels = rnd.perm(n, 1);
  shuffle(edges.begin(), edges.end());
  for (auto [u, v] : edges) {
    if (rnd.next(2)) std::swap(u, v);
    printf("%d %d\\n", labels[u], labels[v]);
  }
}
`;

function gen(out: string, ...args: string[]): Contender {
  let seed = 0;
  return {
    name: 'judgekit gen',
    // A new seed each time, so that no case comes from the cache.
    get words(): string[] {
      return [...JUDGEKIT, 'gen', ...args, '--seed', String(seed++), '--out', out];
    },
    prepare: (): void => rmSync(out, { recursive: true, force: true }),
  };
}

/** Builds the generator and the reference, and gives their folder. Null unless TESTLIB names a testlib.h. */
function buildTestlibPrograms(folder: string): string | null {
  const header = process.env.TESTLIB;
  if (!header) return null;

  const cwd = writeFiles(folder, { 'gen.cpp': TESTLIB_GENERATOR, 'sum.cpp': REFERENCE });
  for (const name of ['gen', 'sum'])
    execFileSync('g++', ['-O2', '-std=c++17', `-I${dirname(resolve(header))}`, '-o', name, `${name}.cpp`], {
      cwd,
    });
  return cwd;
}

function testlibGen(programs: string, kind: string, out: string): Contender {
  const oneCase = `"$0/gen" ${kind} {} >"$1/{}.in" && "$0/sum" <"$1/{}.in" >"$1/{}.out"`;
  const script = `mkdir "$1" && seq ${LARGE_CASE_COUNT} | xargs -P2 -I{} sh -c '${oneCase}' "$0" "$1"`;
  return {
    name: 'testlib under xargs -P2',
    words: ['sh', '-c', script, programs, out],
    prepare: (): void => rmSync(out, { recursive: true, force: true }),
  };
}

/** GNU time gives the peak of the largest process, which is the harness once the reference is built. */
function printPeakMemory({ words, prepare }: Contender, cwd: string): void {
  prepare?.();
  const { status, stderr } = spawnSync('time', ['-f', '%M', ...words], { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(`judgekit gen under GNU time failed:\n${stderr}`);
  const peakKibibytes = Number(stderr.trim().split('\n').at(-1));
  console.log(`  The harness's peak memory: ${Math.round(peakKibibytes / 1024)} MB`);
}

export default async function suite(folder: string): Promise<void> {
  const out = join(folder, 'cases');
  const tiny = gen(out, '-p', 'pca-first', '--count', '10000');
  race('10,000 pca-first cases with answers', folder, [tiny, numpyColdStarts(30)], 3);

  const programs = buildTestlibPrograms(folder);
  if (programs === null)
    console.log('\nSet TESTLIB to the path of a testlib.h to compare with its generator.');
  for (const [kind, input] of Object.entries(LARGE_INPUTS)) {
    const cwd = writeFiles(folder, {
      'judgekit.yaml': `reference: sum.cpp\ninput: ${input}\n`,
      'sum.cpp': REFERENCE,
    });
    const large = gen(out, '--count', String(LARGE_CASE_COUNT));
    const peers = programs === null ? [] : [testlibGen(programs, kind, out)];
    race(`${LARGE_CASE_COUNT} ${kind} of 200,000 with answers`, cwd, [large, ...peers]);
    printPeakMemory(large, cwd);
  }
}
