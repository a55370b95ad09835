import { type FaultyProgram, formatArray, formatPath } from '../program.ts';

export default [
  {
    name: 'knapsack table one short',
    file: 'knapsack.py',
    kind: 'exception',
    input: '2 5\n2 3\n3 4',
    answer: '7',
    source: `
import sys
input = sys.stdin.readline
MI = lambda: map(int, input().split())

n, W = MI()
dp = [0] * W
for _ in range(n):
    w, v = MI()
    for j in range(W, w - 1, -1):
        dp[j] = max(dp[j], dp[j - w] + v) @fault
print(max(dp))`,
  },
  {
    name: 'mean of nothing, inside the library',
    file: 'mean.py',
    kind: 'exception',
    input: '3\n-1 -2 -3',
    answer: '0',
    source: `
from statistics import mean

def positive_mean(a):
    good = [x for x in a if x > 0]
    return mean(good) @fault

def main():
    input()
    print(positive_mean(list(map(int, input().split()))))

if __name__ == "__main__":
    main()`,
  },
  {
    name: 'deep tree at the default limit',
    file: 'depth.py',
    kind: 'recursion',
    input: formatPath(5000),
    answer: '5000',
    source: `
n = int(input())
g = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    g[u].append(v)
    g[v].append(u)

def dfs(u, p):
    size = 1
    for v in g[u]:
        if v != p:
            size += dfs(v, u) @fault
    return size

print(dfs(1, 0))`,
  },
  {
    name: 'membership in a list',
    file: 'distinct.py',
    kind: 'slow',
    input: formatArray(200_000, (index) => index),
    answer: '200000',
    source: `
import sys

def main():
    data = sys.stdin.buffer.read().split()
    seen = []
    for x in map(int, data[1:]):
        if x not in seen: @fault
            seen.append(x)
    print(len(seen))

main()`,
  },
  {
    name: 'unboxing a missing count',
    file: 'Main.java',
    kind: 'exception',
    input: '3\n1 2 1',
    answer: '2',
    source: `
import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt(), best = 0;
        Map<Integer, Integer> cnt = new HashMap<>();
        for (int i = 0; i < n; i++) {
            int x = sc.nextInt();
            cnt.put(x, cnt.get(x) + 1); @fault
            best = Math.max(best, cnt.get(x));
        }
        System.out.println(best);
    }
}`,
  },
  {
    name: 'long read as an int',
    file: 'Main.java',
    kind: 'exception',
    input: '3000000000 1',
    answer: '3000000001',
    source: `
import java.io.*;
import java.util.*;

public class Main {
    static class FastReader {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st;
        String next() throws IOException {
            while (st == null || !st.hasMoreTokens()) st = new StringTokenizer(br.readLine());
            return st.nextToken();
        }
        long nextLong() throws IOException {
            return Integer.parseInt(next()); @fault
        }
    }
    public static void main(String[] args) throws IOException {
        FastReader in = new FastReader();
        System.out.println(in.nextLong() + in.nextLong());
    }
}`,
  },
  {
    name: 'get on a linked list',
    file: 'Main.java',
    kind: 'slow',
    input: formatArray(200_000, () => 1),
    answer: '200000',
    source: `
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        StreamTokenizer st = new StreamTokenizer(new BufferedInputStream(System.in));
        st.nextToken();
        int n = (int) st.nval;
        List<Integer> a = new LinkedList<>();
        for (int i = 0; i < n; i++) { st.nextToken(); a.add((int) st.nval); }
        long best = 0, cur = 0;
        for (int i = 0; i < n; i++) {
            cur = Math.max(0, cur + a.get(i)); @fault
            best = Math.max(best, cur);
        }
        System.out.println(best);
    }
}`,
  },
  {
    name: 'first match of none',
    file: 'first.kt',
    kind: 'exception',
    input: '3 9\n1 2 3',
    answer: '-1',
    source: `
private fun ints() = readLine()!!.trim().split(" ").map { it.toInt() }

private fun solve(a: List<Int>, k: Int): Int {
    val sorted = a.sorted()
    return sorted.first { it >= k } @fault
}

fun main() {
    val (_, k) = ints()
    println(solve(ints(), k))
}`,
  },
  {
    name: 'sum of squares in i32',
    file: 'squares.rs',
    kind: 'overflow',
    input: '2\n40000 40000',
    answer: '3200000000',
    source: `
use std::io::{self, Read};

fn main() {
    let mut s = String::new();
    io::stdin().read_to_string(&mut s).unwrap();
    let a: Vec<i32> = s.split_whitespace().skip(1).map(|x| x.parse().unwrap()).collect();
    let mut total = 0;
    for &x in &a {
        total += x * x; @fault
    }
    println!("{}", total);
}`,
  },
  {
    name: 'unwrap of an empty stack',
    file: 'undo.rs',
    kind: 'exception',
    input: 'a##b',
    answer: 'b',
    source: `
macro_rules! read_line {
    () => {{
        let mut s = String::new();
        std::io::stdin().read_line(&mut s).unwrap();
        s.trim().to_string()
    }};
}
fn main() {
    let mut typed = vec![];
    for c in read_line!().chars() {
        if c == '#' {
            typed.pop().unwrap(); @fault
        } else {
            typed.push(c);
        }
    }
    println!("{}", typed.iter().collect::<String>());
}`,
  },
  {
    name: 'sieve one short',
    file: 'sieve.go',
    kind: 'exception',
    input: '10',
    answer: '4',
    source: `
package main

import "fmt"

func countPrimes(n int) (count int) {
	composite := make([]bool, n)
	for i := 2; i <= n; i++ {
		if !composite[i] {
			count++
			for j := i * i; j <= n; j += i {
				composite[j] = true @fault
			}
		}
	}
	return
}

func main() {
	var n int
	fmt.Scan(&n)
	fmt.Println(countPrimes(n))
}`,
  },
  {
    name: 'inner map never made',
    file: 'edges.go',
    kind: 'exception',
    input: '2\n1 2\n1 3',
    answer: '2',
    source: `
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var m, u, v int
	fmt.Fscan(in, &m)
	adj := map[int]map[int]bool{}
	for ; m > 0; m-- {
		fmt.Fscan(in, &u, &v)
		adj[u][v] = true @fault
	}
	fmt.Println(len(adj[1]))
}`,
  },
  {
    name: 'row below the grid',
    file: 'cells.js',
    kind: 'exception',
    input: '2 2\n#.\n#.',
    answer: '1',
    source: String.raw`
const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const [h, w] = lines[0].split(' ').map(Number);
const g = lines.slice(1);
let pairs = 0;
for (let i = 0; i < h; i++) {
  for (let j = 0; j < w; j++) {
    if (g[i][j] !== '#') continue;
    if (g[i][j + 1] === '#') pairs++;
    if (g[i + 1][j] === '#') pairs++; @fault
  }
}
console.log(pairs);`,
  },
  {
    name: 'BigInt mixed with a number',
    file: 'power.js',
    kind: 'exception',
    input: '2 10',
    answer: '1024',
    source: `
'use strict';
const MOD = 1000000007;
function power(b, e) {
  let r = 1n;
  for (; e > 0n; e >>= 1n) {
    if (e & 1n) r *= b;
    b = (b * b) % MOD; @fault
  }
  return r;
}
const [b, e] = require('fs').readFileSync(0, 'utf8').trim().split(' ').map(BigInt);
console.log(String(power(b, e)));`,
  },
] satisfies FaultyProgram[];
