import { type FaultyProgram, joinItems } from '../program.ts';

export default [
  {
    name: "missing key in a sort's lambda",
    file: 'standings.py',
    kind: 'exception',
    input: '2\nann 3\nbob 5\nann bob cid',
    answer: 'bob ann cid',
    source: `
import sys
def I(): return sys.stdin.readline().strip()

score = {}
for _ in range(int(I())):
    name, s = I().split()
    score[name] = int(s)
names = I().split()
names.sort(
    key=lambda x: -score[x] @fault
)
print(*names)`,
  },
  {
    name: 'slice summed for each window',
    file: 'window.py',
    kind: 'slow',
    input: `200000 100000\n${joinItems(200_000, () => 1)}`,
    answer: '100000',
    source: `
def solve():
    n, k = map(int, input().split())
    a = list(map(int, input().split()))
    best = 0
    for i in range(n - k + 1):
        cur = sum(a[i:i + k]) @fault
        if cur > best:
            best = cur
    return best

print(solve())`,
  },
  {
    name: 'removal inside a for-each',
    file: 'Main.java',
    kind: 'exception',
    input: '4\n2 1 3 5',
    answer: '3',
    source: `
import java.util.*;

public class Main {
    static int countOdd(List<Integer> a) {
        for (Integer x : a) { @fault
            if (x % 2 == 0) a.remove(x); @fault
        }
        return a.size();
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<Integer> a = new ArrayList<>();
        for (int n = in.nextInt(); n > 0; n--) a.add(in.nextInt());
        System.out.println(countOdd(a));
    }
}`,
  },
  {
    name: 'answer built by concatenation',
    file: 'Main.java',
    kind: 'slow',
    input: '400000',
    answer: joinItems(400_000, (index) => index + 1, '\n'),
    source: String.raw`
import java.io.*;

public class Main {
    public static void main(String[] args) throws Exception {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(br.readLine().trim());
        String out = "";
        for (int i = 1; i <= n; i++) {
            out += i + "\n"; @fault
        }
        System.out.print(out);
    }
}`,
  },
  {
    name: 'usize below zero',
    file: 'budget.rs',
    kind: 'overflow',
    input: '2 5\n4 3',
    answer: '0',
    source: `
use std::io::*;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut it = text.split_ascii_whitespace().map(|t| t.parse::<usize>().unwrap());
    let n = it.next().unwrap();
    let mut money = it.next().unwrap();
    for price in it.take(n) {
        money = (money - price).max(0); @fault
    }
    println!("{}", money);
}`,
  },
  {
    name: 'pop of an empty heap',
    file: 'merge.go',
    kind: 'exception',
    input: '1\n5',
    answer: '0',
    source: `
package main

import (
	"container/heap"
	"fmt"
	"sort"
)

type hp struct{ sort.IntSlice }

func (h *hp) Push(v any) { h.IntSlice = append(h.IntSlice, v.(int)) }
func (h *hp) Pop() any   { a := h.IntSlice; v := a[len(a)-1]; h.IntSlice = a[:len(a)-1]; return v }

func main() {
	var n, x, cost int
	h := &hp{}
	for fmt.Scan(&n); n > 0; n-- {
		fmt.Scan(&x)
		heap.Push(h, x)
	}
	for h.Len() > 0 {
		s := heap.Pop(h).(int) + heap.Pop(h).(int) @fault
		cost += s
		heap.Push(h, s)
	}
	fmt.Println(cost)
}`,
  },
  {
    name: 'reduce of no elements',
    file: 'evens.js',
    kind: 'exception',
    input: '3\n1 3 5',
    answer: '0',
    source: String.raw`
function Main(input) {
  const a = input.trim().split('\n')[1].split(' ').map(Number);
  const total = a
    .filter((x) => x % 2 === 0)
    .reduce((s, x) => s + x); @fault
  console.log(total);
}

const text = require('fs').readFileSync(0, 'utf8');
Main(text);`,
  },
  {
    name: 'no floor in a tree set',
    file: 'floor.kt',
    kind: 'exception',
    input: '5 7 9\n3',
    answer: '-1',
    source: `
import java.util.TreeSet

fun readInts() = readLine()!!.split(" ").map(String::toInt)

fun main() {
    val tickets = TreeSet(readInts())
    for (budget in readInts()) {
        val price = tickets.floor(budget)!! @fault
        tickets.remove(price)
        println(price)
    }
}`,
  },
] satisfies FaultyProgram[];
