import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createFile, textContent } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { PROBLEM_FILE_NAME } from '../../built-in.ts';

const formatProblemFile = (referencePath: string): string => `name: Maximum subarray
reference: ${referencePath}
input: |
  n:1..100000
  a[n]:-1e9..1e9
limits: { time: 2s, memory: 256MB }
groups:
  small: { count: 8, input: { n: 3..8, a: -9..9 } }
  any: { count: 12, shapes: varied }
`;

const STATEMENT = `# Maximum subarray

Find the largest sum of one or more consecutive numbers.

The first line holds n, from 1 to 100,000. The second holds n integers, each from -10^9 to 10^9.

\`\`\`input
5
2 -5 4 -1 3
\`\`\`

\`\`\`output
6
\`\`\`
`;

interface Template {
  readonly ending: string;
  /** It works in another way than the solutions, so that each checks the other. */
  readonly reference: string;
  /** A value below every sum. The wrong solution starts from 0 instead. */
  readonly lowest: string;
  readonly formatSolution: (comment: string, firstBest: string) => string;
}

const TEMPLATES = {
  cpp: {
    ending: 'cpp',
    reference: `// Gives the answers, from prefix sums.
#include <algorithm>
#include <climits>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = LLONG_MIN, prefix = 0, lowest = 0;
    for (int i = 0; i < n; i++) {
        long long number;
        std::cin >> number;
        prefix += number;
        best = std::max(best, prefix - lowest);
        lowest = std::min(lowest, prefix);
    }
    std::cout << best << "\\n";
}
`,
    lowest: 'LLONG_MIN',
    formatSolution: (comment, firstBest) => `// ${comment}
#include <algorithm>
#include <climits>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = ${firstBest}, sum = 0;
    for (int i = 0; i < n; i++) {
        long long number;
        std::cin >> number;
        sum = std::max(sum + number, number);
        best = std::max(best, sum);
    }
    std::cout << best << "\\n";
}
`,
  },
  python: {
    ending: 'py',
    reference: `# Gives the answers, from prefix sums.
input()
best, prefix, lowest = float("-inf"), 0, 0
for number in map(int, input().split()):
    prefix += number
    best = max(best, prefix - lowest)
    lowest = min(lowest, prefix)
print(best)
`,
    lowest: 'float("-inf")',
    formatSolution: (comment, firstBest) => `# ${comment}
input()
best, total = ${firstBest}, 0
for number in map(int, input().split()):
    total = max(total + number, number)
    best = max(best, total)
print(best)
`,
  },
  typescript: {
    ending: 'ts',
    reference: `// Gives the answers, from prefix sums. It may instead be a program in any language, such as sol.cpp.
export default function solve(input: string): string {
  const [, ...numbers] = input.trim().split(/\\s+/).map(Number);
  let [best, prefix, lowest] = [-Infinity, 0, 0];
  for (const number of numbers) {
    prefix += number;
    best = Math.max(best, prefix - lowest);
    lowest = Math.min(lowest, prefix);
  }
  return \`\${best}\\n\`;
}
`,
    lowest: '-Infinity',
    formatSolution: (comment, firstBest) => `// ${comment}
import { readFileSync } from 'node:fs';

const [, ...numbers] = readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
let [best, sum] = [${firstBest}, 0];
for (const number of numbers) {
  sum = Math.max(sum + number, number);
  best = Math.max(best, sum);
}
console.log(String(best));
`,
  },
} satisfies Record<string, Template>;

export type StarterLanguage = keyof typeof TEMPLATES;

function listFiles({ ending, reference, lowest, formatSolution }: Template): [name: string, text: string][] {
  const referencePath = `reference.${ending}`;
  return [
    [PROBLEM_FILE_NAME, formatProblemFile(referencePath)],
    ['statement.md', STATEMENT],
    [referencePath, reference],
    [
      `solutions/accepted/running-sum.${ending}`,
      formatSolution('Keeps the best sum that ends at each number.', lowest),
    ],
    [
      `solutions/wrong_answer/allows-empty.${ending}`,
      formatSolution('Wrong where every number is negative.', '0'),
    ],
  ];
}

/** Writes a small problem and returns its paths. If any of them exists, nothing is written. */
export function writeStarterProblem(folder: string, language: StarterLanguage): string[] {
  const files = listFiles(TEMPLATES[language]).map(([name, text]) => ({ path: join(folder, name), text }));
  const taken = files.find(({ path }) => lstatSync(path, { throwIfNoEntry: false }) !== undefined);
  if (taken !== undefined)
    throw new UserError(
      `${taken.path} already exists, so nothing was written.`,
      'Name a new or empty folder.',
    );

  for (const { path } of files) mkdirSync(dirname(path), { recursive: true });
  for (const [index, { path, text }] of files.entries()) {
    try {
      createFile(textContent(text), path);
    } catch (error) {
      // Remove what was written, or the next try would refuse to overwrite it.
      for (const written of files.slice(0, index)) rmSync(written.path);
      throw error;
    }
  }

  return files.map(({ path }) => path);
}
