import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../model/locations.ts';
import type { Contender } from './measure.ts';

export const SUM_SOURCES = {
  'sum.c':
    '#include <stdio.h>\nint main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }\n',
  'sum.cpp':
    '#include <iostream>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }\n',
  'sum.py': 'a, b = map(int, input().split())\nprint(a + b)\n',
} as const;

export function sumCases(count: number): Record<string, string> {
  const files: Record<string, string> = {};
  for (let index = 1; index <= count; index++) {
    files[`test/${index}.in`] = `${index} ${7 * index}\n`;
    files[`test/${index}.out`] = `${8 * index}\n`;
  }
  return files;
}

/** The interpreter itself, so that a peer does not pay for a shim on every case. */
export function pythonPath(): string {
  return execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
}

export function ojTest(command: string): Contender {
  return { name: 'oj test -j 2', words: ['oj', 'test', '-j', '2', '-c', command] };
}

export function bashLoop(command: string): Contender {
  const loop = `for input in test/*.in; do ${command} <"$input" | cmp -s - "\${input%.in}.out" || status=1; done; exit \${status:-0}`;
  return { name: 'bash loop with cmp', words: ['bash', '-c', loop] };
}

/** The numpy solution of pca-first on one small input, this many times in a row. */
export function numpyColdStarts(count: number): Contender {
  const solution = join(PACKAGE_FOLDER, 'cases/pca-first/solutions/accepted/numpy_svd.py');
  const input = '{"train":[[0,0],[4,1],[0,8]],"test":[[2,4],[0,9]]}';
  const loop = `for _ in {1..${count}}; do OPENBLAS_NUM_THREADS=1 "$0" "$1" <<<"$2" || status=1; done; exit \${status:-0}`;
  return {
    name: `${count} cold starts of numpy`,
    words: ['bash', '-c', loop, pythonPath(), solution, input],
  };
}
