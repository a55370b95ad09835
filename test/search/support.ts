import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

export const test = testWith('gcc');

export const LIST = 'n:1..1000; a[n]:-1e9..1e9';

/** A program that reads a list into `a` and its sum into `sum`, does `twist`, and prints `sum`. */
export function summer(twist = '') {
  return `#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
static long long a[200000];
static void spin(void) { for (volatile long i = 0; i < 2e10; i++); }
int main(void) {
  int n; long long sum = 0, most = -2e9;
  if (scanf("%d", &n) != 1) return 3;
  for (int i = 0; i < n; i++) {
    if (scanf("%lld", a + i) != 1) return 3;
    sum += a[i];
    if (a[i] > most) most = a[i];
  }
  ${twist}
  printf("%lld\\n", sum);
}
`;
}

/** Wrong exactly where a value is 50 or more, so the smallest failing input is `1 / 50`. */
export const FILES = { 'ref.c': summer(), 'sol.c': summer('if (most >= 50) sum++;') };

/** `gen SEED [N]` prints N values, or else up to 30, below 100. */
export function generator(twist = '') {
  return `#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
  srand(atoi(words[1]));
  ${twist}
  int n = count > 2 ? atoi(words[2]) : 10 + rand() % 21;
  printf("%d\\n", n);
  for (int i = 0; i < n; i++) printf("%d%c", rand() % 100, i + 1 < n ? ' ' : '\\n');
}
`;
}

export function stress(cwd: string, ...args: string[]) {
  const seed = args.includes('--seed') ? [] : ['--seed', '1'];
  const reference = args.includes('--reference') ? [] : ['--reference', 'ref.c'];
  return judgekitJson(['stress', 'sol.c', ...reference, ...seed, ...args], { cwd });
}
