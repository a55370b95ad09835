import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { builtInNames } from '../../problem/built-in.ts';
import { type Contender, JUDGEKIT, race, timeOnceMs, writeFiles } from '../measure.ts';
import { numpyColdStarts, SUM_SOURCES } from '../programs.ts';

const CASE_COUNT = 1000;

const VALIDATOR = `#include <stdio.h>
int main(void) {
  long a, b;
  return scanf("%ld %ld", &a, &b) == 2 && a >= 0 && b >= 0 && getchar() == '\\n' && getchar() == EOF ? 42 : 43;
}
`;

function verify(name: string, ...args: string[]): Contender {
  return { name, words: [...JUDGEKIT, 'verify', ...args] };
}

/** One package for both tools, so that each validates every input and judges the same solution. */
function raceStoredCases(folder: string): void {
  const cases = Array.from({ length: CASE_COUNT }, (_, index) => [
    [`data/secret/${String(index).padStart(4, '0')}.in`, `${index} ${7 * index}\n`],
    [`data/secret/${String(index).padStart(4, '0')}.ans`, `${8 * index}\n`],
  ]);
  const files = {
    'problem.yaml': 'name: Sum\n',
    'problem_statement/problem.en.tex': '\\problemname{Sum}\n',
    'input_validators/validate.c': VALIDATOR,
    'submissions/accepted/sum.c': SUM_SOURCES['sum.c'],
    ...Object.fromEntries(cases.flat()),
  };
  // problemtools wants a package's folder to have a plain name.
  const problem = join(folder, 'sum');
  renameSync(writeFiles(folder, files), problem);
  // Its part "validators" tries junk outputs on every case, which is more than verify does.
  const peer = ['verifyproblem', problem, '-j', '2', '-t', '2', '-p', 'data', 'submissions'];
  const ours = verify('judgekit verify --runs 0', '-p', problem, '-t', '2', '--runs', '0');
  race('1,000 stored a+b cases', folder, [ours, { name: 'verifyproblem -j 2', words: peer }], 1);
}

export default async function suite(folder: string): Promise<void> {
  raceStoredCases(folder);
  const contenders = builtInNames().map((name) => verify(`judgekit verify -p ${name}`, '-p', name));
  // One case is enough to fill the cache with every build.
  for (const one of contenders)
    timeOnceMs({ ...one, words: [...one.words, '--case', 'sample/1', '--runs', '0'] }, folder);
  race('A built-in problem, builds cached', folder, [numpyColdStarts(100), ...contenders], 1);
}
