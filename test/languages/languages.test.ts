import { basename } from 'node:path';
import { describe, expect } from 'vitest';
import { displayPath } from '../../model/locations.ts';
import { testWith } from '../support/toolchains.ts';
import { build, builtOf, errorOf, fileWith, outputOf } from './harness.ts';

const PYTHON = `import sys
sys.setrecursionlimit(10**6)
def depth(n):
    return 0 if n == 0 else depth(n - 1) + 1
print(depth(int(input())), '题')
`;
const JAVASCRIPT = `const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);
console.log(depth(Number(require('fs').readFileSync(0, 'utf8'))), '题');
`;

// Each reads a depth, recurses that far, and prints it.
const ROWS = [
  {
    tool: 'gcc',
    extension: 'c',
    text: `#include <math.h>
#include <stdio.h>
int depth(int n) { volatile int one = 1; return n == 0 ? 0 : depth(n - 1) * one + one; }
int main(void) { int n; scanf("%d", &n); printf("%d 题\\n", (int)cbrt(pow(depth(n), 3) + 1e9)); }
`,
  },
  {
    tool: 'g++',
    extension: 'CPP',
    text: `#include <cstdio>
#ifdef ONLINE_JUDGE
int depth(auto n) { volatile int one = 1; if (n == 0) return 0; return depth(n - 1) * one + one; }
#endif
int main() { int n; scanf("%d", &n); printf("%d 题\\n", depth(n)); }
`,
  },
  { tool: 'python3', extension: 'py', text: PYTHON, depth: 10_000 },
  { tool: 'pypy3', extension: 'py', text: PYTHON, depth: 50_000, language: 'pypy' },
  {
    tool: 'javac',
    extension: 'java',
    text: `package contest.a;
// public class Decoy {
class Helper { public static class Inner {} }
public final class Solution {
  static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
  public static void main(String[] args) { System.out.println(depth(new java.util.Scanner(System.in).nextInt()) + " 题"); }
}
`,
  },
  {
    tool: 'kotlinc',
    extension: 'kt',
    text: `fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1
fun main() { println("\${depth(readLine()!!.trim().toInt())} 题") }
`,
  },
  {
    tool: 'rustc',
    extension: 'rs',
    text: `fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap(); println!("{} 题", depth(line.trim().parse().unwrap())); }
`,
  },
  {
    tool: 'go',
    extension: 'go',
    text: `package main
import "fmt"
func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }
func main() { var n int; fmt.Scan(&n); fmt.Println(depth(n), "题") }
`,
  },
  { tool: 'node', extension: 'js', text: JAVASCRIPT },
  { tool: 'node', extension: 'ts', text: JAVASCRIPT.replace('(n)', '(n: number): number') },
  {
    tool: 'bash',
    extension: 'sh',
    text: 'depth() {\n  (($1 == 0)) || { ((total++)); depth $(($1 - 1)); }\n}\nread -r n\ndepth "$n"\necho "$total 题"\n',
    depth: 1000,
  },
];

for (const { tool, extension, text, depth = 1_000_000, language } of ROWS) {
  describe(`.${extension} with ${tool}`, () => {
    testWith(tool)(
      'recurses deeply under 256 MB, saved on Windows under an awkward name, and is cached',
      async () => {
        const saved = `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`;
        const path = fileWith({ [`it's a (test) 题/-a $1 题.${extension}`]: saved });
        const first = builtOf(await build(path, { language }));
        expect(await outputOf(first, `${depth}\n`)).toBe(`${depth} 题`);
        expect(first.program.sourcePaths).toEqual([path]);
        expect(await build(path, { language })).toMatchObject({
          wasCached: true,
          program: { words: first.program.words },
        });
      },
    );

    if (extension === 'sh') return;
    testWith(tool)("gives a compile error with the user's file and line", async () => {
      const path = fileWith({
        [`my sol.${extension}`]: `${extension === 'go' ? 'package main' : ''}\n) oops\n`,
      });
      const message = errorOf(await build(path, { language }));
      expect(message).toContain(`${displayPath(path)}:2`);
      expect(message.replaceAll(displayPath(path), '')).not.toContain(basename(path));
    });
  });
}
