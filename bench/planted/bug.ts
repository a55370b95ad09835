/** A C program that is right when `BUG` is 0 and has one mistake when it is 1. */
export interface PlantedBug {
  readonly name: string;
  readonly description: string;
  /** A smallest failing input, found by reasoning about the bug. */
  readonly smallest: string;
  /** Declarations, if any, that `main` needs. */
  readonly globals?: string;
  readonly main: string;
}

const PRELUDE = `#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define MAX(x, y) ((x) > (y) ? (x) : (y))
#define MIN(x, y) ((x) < (y) ? (x) : (y))
typedef long long ll;
static ll get(void) { ll x = 0; if (scanf("%lld", &x) != 1) return 0; return x; }
static void put(ll x) { printf("%lld\\n", x); }
`;

export function buildSource({ globals = '', main }: PlantedBug, hasBug: boolean): string {
  return `#define BUG ${Number(hasBug)}\n${PRELUDE}${globals}\nint main(void) {\n${main}\nreturn 0;\n}\n`;
}

/** Counts the input's numbers, plus its other characters that are not whitespace. */
export function measureInput(input: string): number {
  return input.match(/-?\d+|\S/g)?.length ?? 0;
}
