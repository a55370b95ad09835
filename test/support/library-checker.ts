import { createHash } from 'node:crypto';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

/** A program that prints `expression` for the `n` that it reads. */
export function printing(expression: string, head = '') {
  return `${head}\n#include <cstdio>\nint main() { long long n; if (scanf("%lld", &n) != 1) return 1; printf("%lld\\n", ${expression}); }\n`;
}

const TEXTS = {
  example_00: ['4\n', '8\n'],
  near_max_00: ['1000000000000000001\n', '2000000000000000002\n'],
  near_max_01: ['1000000000000000000\n', '2000000000000000000\n'],
};

export const DOUBLING_HASHES = Object.fromEntries(
  Object.entries(TEXTS).flatMap(([name, [input = '', answer = '']]) => [
    [`${name}.in`, sha256(input)],
    [`${name}.out`, sha256(answer)],
  ]),
);

export const DOUBLING_INFO = `title = 'Doubling'
timelimit = 2.5
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "near_max.cpp"
number = 2
[[solutions]]
name = "plus.cpp"
expect = "WA"
[[solutions]]
name = "function.cpp"
function = true
allow_tle = true
[params]
N_MAX = 1_000_000_000_000_000_001
`;

/** A repository with the problem math/doubling, whose checker takes either sign. `changes` are to that folder. */
export function doublingRepository(changes: Record<string, string> = {}) {
  const files = {
    'info.toml': DOUBLING_INFO,
    'hash.json': JSON.stringify(DOUBLING_HASHES),
    'gen/example_00.in': '4\n',
    'gen/near_max.cpp': `#include <cstdio>\n#include <cstdlib>\n#include "random.h"\n#include "../params.h"
int main(int, char** argv) { printf("%lld\\n", N_MAX - draw(atoi(argv[1]))); }\n`,
    'verifier.cpp': `#include <cstdio>\n#include "params.h"
int main() { long long n; char end; return !(scanf("%lld%c", &n, &end) == 2 && end == '\\n' && 0 < n && n <= N_MAX && getchar() == EOF); }\n`,
    'checker.cpp': `#include <cstdio>\n#include <cstdlib>
int main(int, char** argv) { long long a, b; char more; FILE* out = fopen(argv[2], "r");
return !(fscanf(out, "%lld %c", &a, &more) == 1 && fscanf(fopen(argv[3], "r"), "%lld", &b) == 1 && llabs(a) == llabs(b)); }\n`,
    'sol/correct.cpp': printing('2 * n'),
    'sol/plus.cpp': printing('n + 4'),
    'sol/function.cpp': '#include "solve.hpp"\nlong long solve(long long n) { return n + n; }\n',
    'grader/solve.hpp': 'long long solve(long long n);\n',
    'grader/grader.cpp': printing('solve(n)', '#include "solve.hpp"'),
    ...changes,
  };
  return {
    '.git/HEAD': '',
    'common/random.h': 'inline int draw(int seed) { return seed; }\n',
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`math/doubling/${name}`, text])),
  };
}
