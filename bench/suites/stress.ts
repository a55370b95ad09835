import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { drawInput } from '../../generator/run.ts';
import { PACKAGE_FOLDER } from '../../model/locations.ts';
import { type Contender, JUDGEKIT, race, writeFiles } from '../measure.ts';
import { PLANTED_BUGS } from '../planted/all.ts';
import { buildSource, measureInput } from '../planted/bug.ts';
import { numpyColdStarts, SUM_SOURCES } from '../programs.ts';
import { compileC, compileCpp, stressReport } from '../stress.ts';

const ATTEMPTS = 2000;
const NUMPY_ATTEMPTS = 1000;
const COLD_STARTS = 20;

// oj passes no seed and cannot stop after a number of attempts. So without a seed this generator counts its calls
// in a file, and on the last one prints the only input on which the solution is wrong, which stops oj.
const GENERATOR = `#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int count, char **words) {
  long seed;
  if (count > 1) seed = atol(words[1]);
  else {
    int calls = open("calls", O_WRONLY | O_CREAT | O_APPEND, 0644);
    write(calls, "", 1);
    seed = lseek(calls, 0, SEEK_CUR);
    if (seed >= ${ATTEMPTS}) return puts("-1 0"), 0;
  }
  srand(seed);
  printf("%d %d\\n", rand() % 1000000000, rand() % 1000000000);
}`;

/** oj gets executables. judgekit gets those too for C, and the sources for C++, from which it can fork. */
function raceTinyPrograms(parent: string, language: 'C' | 'C++'): void {
  const folder = writeFiles(parent, {});
  const sum = SUM_SOURCES[language === 'C' ? 'sum.c' : 'sum.cpp'];
  const compile = language === 'C' ? compileC : compileCpp;
  const reference = compile(folder, 'reference', sum);
  const solution = compile(folder, 'solution', `#include <stdlib.h>\n${sum.replace('a + b', 'labs(a) + b')}`);
  const generator = compile(folder, 'generator', GENERATOR);
  const ending = language === 'C' ? '' : '.cpp';
  const stress = [
    ...JUDGEKIT,
    'stress',
    solution + ending,
    '--reference',
    reference + ending,
    '--runs',
    String(ATTEMPTS),
  ];
  const oj = (...flags: string[]): Contender => ({
    name: ['oj generate-input --hack-actual', ...flags].join(' '),
    words: [
      'oj',
      'generate-input',
      ...flags,
      '--hack-actual',
      solution,
      '--hack-expected',
      reference,
      generator,
    ],
    prepare: (): void => {
      for (const name of ['calls', 'test']) rmSync(join(folder, name), { recursive: true, force: true });
    },
  });
  const mediansMs = race(
    `${ATTEMPTS} attempts with tiny ${language} programs`,
    folder,
    [
      { name: 'judgekit stress --input', words: [...stress, '--input', 'a:0..1e9 b:0..1e9'] },
      { name: 'judgekit stress --generator', words: [...stress, '--generator', generator + ending] },
      oj(),
      oj('-j', '2'),
    ],
    3,
  );
  for (const [name, ms] of mediansMs)
    console.log(`  ${name.padEnd(40)}${((1000 * ATTEMPTS) / ms).toFixed(0).padStart(7)} a second`);
}

function raceNumpy(folder: string): void {
  const solution = join(PACKAGE_FOLDER, 'cases/pca-first/solutions/accepted/numpy_svd.py');
  const words = [...JUDGEKIT, 'stress', solution, '-p', 'pca-first', '--runs', String(NUMPY_ATTEMPTS)];
  const contenders = [
    { name: `judgekit stress, ${NUMPY_ATTEMPTS} attempts`, words },
    numpyColdStarts(COLD_STARTS),
  ];
  const [stressMs = 0, coldMs = 0] = race('The numpy solution on pca-first', folder, contenders, 1).values();
  console.log(
    `  Attempts a second: ${(coldMs / COLD_STARTS / (stressMs / NUMPY_ATTEMPTS)).toFixed(1)}x the cold loop`,
  );
}

function shrinkLargeInputs(parent: string): void {
  console.log('\n--from with 200,000 numbers');
  const starts = {
    'sum overflows an int': 'n:200000; a[n]:1..30000',
    'best subarray may be empty': 'n:200000; a[n]:-1e9..-1',
    'marks left from the last test': 't:10000; t*(n:20; a[n]:1..200000)',
  };
  for (const [name, start] of Object.entries(starts)) {
    const bug = PLANTED_BUGS.find((planted) => planted.name === name);
    const input = drawInput(createDescriptionGenerator(parseDescription(start)), { kind: 'seed', seed: '1' });
    if (bug === undefined || input === null) throw new Error(`There is no large input for "${name}".`);
    const folder = writeFiles(parent, {});
    writeFileSync(join(folder, 'large.txt'), input.text);
    const [solution, reference] = [
      compileC(folder, 'wrong', buildSource(bug, true)),
      compileC(folder, 'right', buildSource(bug, false)),
    ];
    const startMs = performance.now();
    const { counterexample } = stressReport(folder, [
      solution,
      '--reference',
      reference,
      '--input',
      bug.description,
      '--from',
      'large.txt',
    ]);
    const elapsedMs = performance.now() - startMs;
    if (counterexample === null) throw new Error(`The large input for "${name}" does not fail.`);
    const sizes = `to size ${measureInput(counterexample.input)} (smallest: ${measureInput(bug.smallest)})`;
    console.log(
      `  ${name.padEnd(40)}${elapsedMs.toFixed(0).padStart(7)} ms  ${counterexample.shrinkRuns} runs, ${sizes}`,
    );
  }
}

export default async function suite(folder: string): Promise<void> {
  raceTinyPrograms(folder, 'C');
  raceTinyPrograms(folder, 'C++');
  raceNumpy(folder);
  shrinkLargeInputs(folder);
}
