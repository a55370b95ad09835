import { rmSync } from 'node:fs';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { formatCount } from '../../model/units.ts';
import { JUDGEKIT, timeOnceMs, writeFiles } from '../measure.ts';
import { SUM_SOURCES, sumCases } from '../programs.ts';
import { command, hasGnuTime, library, measure } from '../single-run.ts';

type Files = Record<string, string>;

/** One job at one size. */
interface Work {
  readonly files: Files;
  readonly words: readonly string[];
  /** Absent where the library lacks the job. */
  readonly call?: string;
  readonly exitCode?: number;
}

interface Job {
  readonly name: string;
  readonly unit: string;
  readonly usualSize: number;
  prepare(size: number): Work;
}

const TOTAL_SOURCE = `#include <algorithm>
#include <cstdio>
#include <vector>
int main() {
  int count;
  if (scanf("%d", &count) != 1) return 1;
  std::vector<int> values(count);
  for (int &value : values) if (scanf("%d", &value) != 1) return 1;
  std::sort(values.begin(), values.end());
  long long total = 0;
  for (int index = 0; index < count; index++) total += values[index];
  printf("%lld\\n", total);
}`;

function makeLists(caseCount: number, valueCount: number): Files {
  const files: Files = {};
  for (let index = 1; index <= caseCount; index++) {
    const random = xoroshiro128plus(index);
    const values = Array.from({ length: Math.ceil(valueCount / index) }, () => uniformInt(random, 1, 1e9));
    files[`test/${index}.in`] = `${values.length}\n${values.join(' ')}\n`;
    files[`test/${index}.out`] = `${values.reduce((sum, value) => sum + value)}\n`;
  }
  return files;
}

function repeatFiles(count: number, make: (index: number) => Files): Files {
  return Object.assign({}, ...Array.from({ length: count }, (_, index) => make(index)));
}

function moveFiles(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
}

function describeList(size: number): string {
  return `n:1..${size}; a[n]:1..1e9`;
}

/** A solution of `count` steps, each with its own comparison and sum for `mutate` to change. */
function writeSteps(count: number): string {
  const steps = Array.from(
    { length: count },
    (_, step) => `  if (a > ${step}) total += b;\n  if (a > ${step}) total -= b;`,
  );
  return `#include <cstdio>
int main() {
  long long a, b;
  if (scanf("%lld %lld", &a, &b) != 2) return 1;
  long long total = a + b;
${steps.join('\n')}
  printf("%lld\\n", total);
}`;
}

const JOBS: readonly Job[] = [
  {
    name: 'run --case',
    unit: 'number',
    usualSize: 200_000,
    prepare: (size): Work => ({
      files: { 'sol.cpp': TOTAL_SOURCE, ...makeLists(1, size) },
      words: command('run sol.cpp --case 1'),
    }),
  },
  {
    name: 'test --diagnose',
    unit: 'number',
    usualSize: 200_000,
    prepare: (size): Work => ({
      files: {
        'sol.cpp': TOTAL_SOURCE.replace('long long total', 'int total').replace('%lld', '%d'),
        ...makeLists(3, size),
      },
      words: command('test sol.cpp --diagnose'),
      call: 'test({ solutions: ["sol.cpp"], diagnose: true })',
      exitCode: 1,
    }),
  },
  {
    name: 'test --debug',
    unit: 'case',
    usualSize: 30,
    prepare: (size): Work => ({
      files: { 'sol.cpp': SUM_SOURCES['sum.cpp'], ...sumCases(size) },
      words: command('test sol.cpp --debug'),
      call: 'test({ solutions: ["sol.cpp"], debug: true })',
    }),
  },
  {
    name: 'test --scorer',
    unit: 'case',
    usualSize: 100,
    prepare: (size): Work => ({
      files: {
        'sol.cpp': SUM_SOURCES['sum.cpp'],
        'score.py': 'import sys\nprint("Score =", open(sys.argv[2]).read())\n',
        ...repeatFiles(size, (index) => ({ [`in/${index}.txt`]: `${index} 1\n` })),
      },
      words: command('test sol.cpp --scorer score.py'),
      call: 'test({ solutions: ["sol.cpp"], scorer: "score.py" })',
    }),
  },
  {
    name: 'test of a library, reused',
    unit: 'source',
    usualSize: 20,
    prepare: (size): Work => ({
      files: repeatFiles(size, (index) => ({
        [`verify/${index}.py`]: `# verification-helper: PROBLEM https://example.com/p${index}\n${SUM_SOURCES['sum.py']}`,
        ...moveFiles(`problems/p${index}`, sumCases(5)),
      })),
      words: command('test verify/*.py -p problems'),
      call: 'test({ solutions: ["verify/*.py"], problem: "problems" })',
    }),
  },
  {
    name: 'describe',
    unit: 'number',
    usualSize: 200_000,
    prepare: (size): Work => ({
      files: makeLists(20, size),
      words: command('describe'),
      call: 'describe({})',
    }),
  },
  {
    name: 'stress, no reference, 200 runs',
    unit: 'number',
    usualSize: 200_000,
    prepare: (size): Work => ({
      files: { 'sol.cpp': TOTAL_SOURCE },
      words: [...command('stress sol.cpp --seed 1 --runs 200 --input'), describeList(size)],
      call: `stress({ solution: "sol.cpp", seed: "1", runs: 200, input: "${describeList(size)}" })`,
    }),
  },
  {
    name: 'stress --find slow, 40 runs',
    unit: 'number',
    usualSize: 200_000,
    prepare: (size): Work => ({
      files: { 'sol.cpp': TOTAL_SOURCE },
      words: [...command('stress sol.cpp --seed 1 --find slow --runs 40 --input'), describeList(size)],
      call: `stress({ solution: "sol.cpp", seed: "1", find: "slow", runs: 40, input: "${describeList(size)}" })`,
    }),
  },
  {
    name: 'gen --input, 20 inputs',
    unit: 'number',
    usualSize: 200_000,
    prepare: (size): Work => ({
      files: {},
      words: [
        'sh',
        '-c',
        'rm -rf out; exec "$@"',
        'sh',
        ...JUDGEKIT,
        'gen',
        '--count',
        '20',
        '--out',
        'out',
      ].concat('--input', describeList(size)),
      call: `gen({ count: 20, input: "${describeList(size)}" })`,
    }),
  },
  {
    name: 'verify of a repository, reused',
    unit: 'problem',
    usualSize: 12,
    prepare: (size): Work => ({
      files: repeatFiles(size, (index) =>
        moveFiles(`p${index}`, {
          'judgekit.yaml': `reference: sum.py\ninput: a:0..${1000 + index} b:0..1000\ngroups: { all: { count: 20 } }\n`,
          'sum.py': SUM_SOURCES['sum.py'],
          'solutions/accepted/sum.py': SUM_SOURCES['sum.py'],
        }),
      ),
      words: command('verify --runs 0'),
      call: 'verify({ runs: 0 })',
    }),
  },
  {
    name: 'mutate --runs 0, 50 cases',
    unit: 'line',
    usualSize: 20,
    prepare: (size): Work => ({
      files: { 'sol.cpp': writeSteps(size / 2), ...sumCases(50) },
      words: command('mutate sol.cpp --runs 0'),
      call: 'mutate({ solutions: ["sol.cpp"], runs: 0 })',
    }),
  },
];

/** Each job through both interfaces, at its usual size and at ten times that. A first run fills the cache. */
export default async function suite(folder: string): Promise<void> {
  if (!hasGnuTime()) return console.log('GNU time is not on PATH');

  for (const { name, unit, usualSize, prepare } of JOBS) {
    console.log(`\n${name}`);
    for (const size of [usualSize, 10 * usualSize]) {
      const { files, words, call, exitCode } = prepare(size);
      const cwd = writeFiles(folder, files);
      const title = formatCount(size, unit);

      measure(`${title}: the first run`, cwd, words, exitCode);
      measure(`${title}: the command`, cwd, words, exitCode);
      if (call !== undefined) {
        if (size === usualSize) timeOnceMs({ name, words: library(call), exitCode }, cwd);
        measure(`${title}: the library`, cwd, library(call), exitCode);
      }
      rmSync(cwd, { recursive: true });
    }
  }
}
