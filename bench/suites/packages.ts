import { execFileSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { type Contender, JUDGEKIT, race, type Suite, writeFiles } from '../measure.ts';

const CASE_COUNT = 1000;
const ROUND_TRIPS = 100_000;
const SOLUTION = 'submissions/accepted/sum.c';

const METADATA = `problem_format_version: 2025-09
name: Sum
uuid: 7f0c2c1e-5b7d-4c58-9a53-0d1f6a3e9b21
limits: { time_limit: 10 }
`;

const SUM =
  '#include <stdio.h>\nint main(void) { long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\\n", a + b); }\n';

const CHECKER = `#include <stdio.h>
int main(int argc, char **argv) {
  long answer, output;
  if (argc < 4 || fscanf(fopen(argv[2], "r"), "%ld", &answer) != 1) return 1;
  return scanf("%ld", &output) == 1 && output == answer ? 42 : 43;
}
`;

const ASKER = `#include <stdio.h>
int main(void) {
  for (int i = 1, reply; i <= ${ROUND_TRIPS}; i++) {
    printf("%d\\n", i);
    fflush(stdout);
    if (scanf("%d", &reply) != 1 || reply != i) return 43;
  }
  puts("0");
  return 42;
}
`;

const ECHO =
  '#include <stdio.h>\nint main(void) { for (int n; scanf("%d", &n) == 1 && n; fflush(stdout)) printf("%d\\n", n); }\n';

/** Other tools want a package's folder to have a plain name. */
function writePackage(parent: string, name: string, files: Readonly<Record<string, string>>): string {
  renameSync(
    writeFiles(parent, { 'statement/problem.en.tex': '\\problemname{}\n', ...files }),
    join(parent, name),
  );
  return join(parent, name);
}

function judgekitOn(name: string, folder: string, solution: string): Contender {
  return { name, words: [...JUDGEKIT, 'test', join(folder, solution), '-p', folder] };
}

function raceBatch(folder: string): void {
  const cases = Array.from({ length: CASE_COUNT }, (_, index) => [
    [`data/secret/${String(index).padStart(4, '0')}.in`, `${index} ${7 * index}\n`],
    [`data/secret/${String(index).padStart(4, '0')}.ans`, `${8 * index}\n`],
  ]);
  const files = { 'problem.yaml': METADATA, [SOLUTION]: SUM, ...Object.fromEntries(cases.flat()) };
  const plain = writePackage(folder, 'plain', files);
  const checked = writePackage(folder, 'checked', { ...files, 'output_validator/check.c': CHECKER });
  const ours = judgekitOn('judgekit', plain, SOLUTION);
  race(
    'A Kattis package of 1,000 cases',
    plain,
    [ours, { name: 'bt run', words: ['bt', 'run', '--no-generate', SOLUTION] }],
    3,
  );
  race('The same, with a checker program', plain, [
    ours,
    judgekitOn('judgekit, with the checker', checked, SOLUTION),
  ]);
}

function raceInteraction(folder: string): void {
  const problem = writePackage(folder, 'talk', {
    'problem.yaml': `${METADATA}type: interactive\n`,
    'data/secret/1.in': '',
    'data/secret/1.ans': '',
    'output_validator/ask.c': ASKER,
    'submissions/accepted/echo.c': ECHO,
  });
  execFileSync('gcc', ['-O2', '-o', '../ask', 'output_validator/ask.c'], { cwd: problem });
  execFileSync('gcc', ['-O2', '-o', '../echo', 'submissions/accepted/echo.c'], { cwd: problem });
  execFileSync('mkfifo', ['replies'], { cwd: folder });
  race('100,000 interactive round trips', folder, [
    { name: 'two bare pipes', words: ['sh', '-c', './echo < replies | ./ask > replies'], exitCode: 42 },
    judgekitOn('judgekit', problem, 'submissions/accepted/echo.c'),
  ]);
}

const suite: Suite = async (folder: string): Promise<void> => {
  raceBatch(folder);
  raceInteraction(folder);
};

export default suite;
