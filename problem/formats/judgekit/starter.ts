import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createFile, textContent } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { PROBLEM_FILE_NAME } from '../../built-in.ts';

const PROBLEM_FILE = `name: Maximum subarray
reference: reference.ts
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

const REFERENCE = `// The reference may instead be a program in any language, such as sol.cpp.
export default function solve(input: string): string {
  const [, ...numbers] = input.trim().split(/\\s+/).map(Number);
  let [best, prefix, lowestPrefix] = [-Infinity, 0, 0];
  for (const number of numbers) {
    prefix += number;
    best = Math.max(best, prefix - lowestPrefix);
    lowestPrefix = Math.min(lowestPrefix, prefix);
  }
  return \`\${best}\\n\`;
}
`;

function runningSum(comment: string, firstBest: string): string {
  return `// ${comment}
import { readFileSync } from 'node:fs';

const [, ...numbers] = readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
let [best, sum] = [${firstBest}, 0];
for (const number of numbers) {
  sum = Math.max(sum + number, number);
  best = Math.max(best, sum);
}
console.log(String(best));
`;
}

const FILES: Readonly<Record<string, string>> = {
  [PROBLEM_FILE_NAME]: PROBLEM_FILE,
  'statement.md': STATEMENT,
  'reference.ts': REFERENCE,
  'solutions/accepted/running-sum.ts': runningSum(
    'Keeps the best sum that ends at each number.',
    '-Infinity',
  ),
  'solutions/wrong_answer/allows-empty.ts': runningSum('Wrong where every number is negative.', '0'),
};

/**
 * Writes a small problem that needs only Node, and returns its paths. If any of them exists, nothing is
 * written.
 */
export function writeStarterProblem(folder: string): string[] {
  const files = Object.entries(FILES).map(([name, text]) => ({ path: join(folder, name), text }));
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
