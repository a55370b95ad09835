import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKED_RUST } from '../../diagnosis/traces/checked-rust.ts';
import { diagnoseTrace } from '../../diagnosis/traces/diagnose-trace.ts';
import { programOf } from '../execution/launch.ts';
import { build, builtOf, fileWith } from '../languages/harness.ts';
import { testWith } from '../support/toolchains.ts';
import { expectCauses, withWindowsMarks } from './traces-support.ts';

const PYTHON = `import sys, threading, traceback, json, copy, helper
fault = input()
def down(n):
    if n == -1: return 0
    return down(n + 1) # @recursion
def ping(n): return pong(n) # @mutual
def pong(n): return ping(n) # @mutual
def chain():
    try: {}[1]
    except KeyError:
        1 // 0 # @chain @thread
class Noisy:
    def __del__(self): raise OSError('late')
if fault == 'index': [1][2] # @index
if fault == 'empty': [].pop() # @empty
if fault == 'recursion': down(0)
if fault == 'mutual': ping(0)
if fault == 'chain': chain()
if fault == 'thread': threading.Thread(target=chain).start()
if fault == 'lines': raise ValueError('one\\ntwo') # @lines
if fault == 'imported': helper.fail()
if fault == 'library': json.loads('{') # @library
if fault == 'deep':
    nest = []
    for _ in range(5000): nest = [nest]
    copy.deepcopy(nest) # @deep
if fault in ('caught', 'noise'):
    try: chain()
    except Exception: traceback.print_exc()
if fault == 'noise':
    sys.stderr.write('x ' * 20000)
    kept = Noisy()
    assert False # @noise
if fault == 'exit': sys.exit('ValueError: no')
`;

for (const [language, tool] of [
  ['python', 'python3'],
  ['pypy', 'pypy3'],
]) {
  testWith(tool)(`names the exception and its line under ${tool}`, async () => {
    const path = fileWith({
      '题 目/解 a.py': withWindowsMarks(PYTHON),
      '题 目/helper.py': 'def fail():\n    None.x # @imported\n',
    });
    await expectCauses(await build(path, { language }), 'python', '解 a.py', {
      index: ['out-of-bounds', /^IndexError: list index out of range$/],
      empty: ['empty-container', /pop from empty list$/],
      recursion: ['recursion', /^RecursionError: maximum/],
      mutual: ['recursion', /^RecursionError: maximum/],
      chain: ['division-by-zero', /^ZeroDivisionError: .* zero$/],
      thread: ['division-by-zero', /^ZeroDivisionError: .* zero$/],
      lines: ['exception', /^ValueError: one two$/],
      imported: ['null-pointer', /^AttributeError/, 'helper.py'],
      library: ['exception', /JSONDecodeError: /],
      deep: ['recursion', /^RecursionError/],
      noise: ['assertion', /^AssertionError: no message was given$/],
      caught: null,
      exit: null,
    });
  });
}

testWith('numpy')("names the user's line for an exception inside numpy", async () => {
  const path = fileWith({ 'a.py': 'import numpy\nnumpy.linalg.inv(numpy.zeros((2, 2))) # @singular\n' });
  await expectCauses(await build(path), 'python', 'a.py', {
    singular: ['exception', /LinAlgError: Singular matrix$/],
  });
});

const JAVA = `import java.util.*;
public class Main {
  static int down(int n) {
    return down(n + 1) + 1; // @recursion @buried
  }
  static class Table { static int[] cells = new int[Integer.parseInt("-1")]; } // @cause
  static void divide(int n) { System.out.println(1 / n); } // @thread @printed
  public static void main(String[] args) throws Exception {
    String fault = new Scanner(System.in).next();
    if (fault.equals("index")) new ArrayList<Integer>().get(2); // @index
    if (fault.equals("empty")) new Stack<Integer>().pop(); // @empty
    if (fault.equals("cause")) System.out.println(Table.cells.length);
    if (fault.equals("thread")) new Thread(null, () -> divide(0), "main", 1 << 20).start();
    if (fault.equals("buried")) System.err.print("x ".repeat(20000));
    if (fault.equals("recursion")) new Thread(null, () -> down(0), "", 1 << 20).start();
    if (fault.equals("buried")) {
      Thread thread = new Thread(null, () -> down(0), "", 1 << 20);
      thread.start();
      thread.join();
      System.exit(1);
    }
    if (fault.equals("memory")) System.out.println(new long[2000000000].length); // @memory
    if (fault.equals("lambda")) Arrays.asList("a", null).stream()
      .map(text -> text.length()) // @lambda
      .forEach(System.out::println);
    if (fault.equals("long")) Integer.parseInt("1 ".repeat(20000)); // @long
    try { if (!fault.equals("thread")) divide(0); } catch (Exception error) {
      if (fault.matches("caught|printed|noise|exit")) error.printStackTrace();
    }
    if (fault.matches("noise|exit")) System.err.print("debug ");
    if (fault.equals("noise")) throw new IllegalStateException("one\\ntwo"); // @noise
    if (fault.matches("printed|exit")) System.exit(1);
  }
}
`;

testWith('javac')(
  'names the exception and its line in a Java file with another name than its class',
  async () => {
    const built = await build(fileWith({ '题 目/Stack.java': withWindowsMarks(JAVA) }));
    await expectCauses(built, 'java', 'Stack.java', {
      index: ['out-of-bounds', /^IndexOutOfBoundsException: Index 2/],
      empty: ['empty-container', /^EmptyStackException/],
      cause: ['exception', /^NegativeArraySizeException: -1$/],
      thread: ['division-by-zero', /^ArithmeticException: \/ by zero$/],
      recursion: ['recursion', /^StackOverflowError/],
      buried: ['exception', /its name was cut/],
      memory: ['exception', /^OutOfMemoryError: Java heap space$/],
      lambda: ['null-pointer', /^NullPointerException/],
      long: ['exception', /^NumberFormatException: For input string: "[1 ]{150,200}…$/],
      noise: ['exception', /^IllegalStateException: one two$/],
      printed: ['division-by-zero', /by zero$/],
      caught: null,
      exit: null,
    });
  },
);

const KOTLIN = `inline fun pick(cells: IntArray, index: Int): Int {
    val next = index + 1
    return cells[next] // @inline
}
fun main() {
    val fault = readLine()!!
    if (fault == "inline") println(pick(IntArray(1), 4))
    if (fault == "library") println(listOf(1).first { it > 1 }) // @library
    if (fault == "lambda") listOf(0).forEach {
        println(1 / it) // @lambda
    }
    if (fault == "null") println(readLine()!!) // @null
    if (fault == "empty") println(listOf<Int>().last()) // @empty
}
`;

testWith('kotlinc')(
  "names the line of Kotlin's inlined code",
  async () => {
    const built = await build(fileWith({ '解 a.kt': withWindowsMarks(KOTLIN) }));
    await expectCauses(built, 'kotlin', '解 a.kt', {
      inline: ['out-of-bounds', /^ArrayIndexOutOfBoundsException/],
      library: ['exception', /^NoSuchElementException: Collection contains no/],
      lambda: ['division-by-zero', /by zero$/],
      null: ['null-pointer', /NullPointerException/],
      empty: ['empty-container', /List is empty/],
      none: null,
    });
  },
  180_000,
);

const RUST = `mod util;
fn down(n: u64) -> u64 { if n == 0 { 0 } else { std::hint::black_box(down(n + 1)) } }
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let (fault, n) = (line.trim(), line.len());
    let cells = vec![2000000000i32; n];
    eprint!("debug ");
    if fault == "index" { println!("{}", cells[n]); } // @index
    if fault == "wrap" { println!("{}", cells[0] + cells[1]); } // @wrap
    if fault == "sum" { println!("{}", cells.iter().sum::<i32>()); } // @sum
    if fault == "lines" { assert_eq!(n, 0); } // @lines
    if fault == "module" { util::divide(n - 7); }
    if fault == "caught" { let _ = std::panic::catch_unwind(|| panic!("no")); }
    if fault == "recursion" { std::thread::spawn(|| down(1)).join().unwrap(); }
    if fault == "thread" {
        let thread = std::thread::spawn(move || cells[n]); // @thread
        thread.join().unwrap();
    }
}
`;
const RUST_FILES = {
  '题 目/解 a.rs': withWindowsMarks(RUST),
  '题 目/util/mod.rs': 'pub fn divide(n: usize) {\n    println!("{}", 1 / n); // @module\n}\n',
};

testWith('rustc')('names the panic of a plain Rust build', async () => {
  await expectCauses(await build(fileWith(RUST_FILES)), 'rust', '解 a.rs', {
    index: ['out-of-bounds', /^panic: index out of bounds: the len is 6 but the index is 6$/],
    lines: ['assertion', /left: `?6.* right: `?0/],
    module: ['division-by-zero', /attempt to divide by zero$/, 'mod.rs'],
    thread: ['out-of-bounds', /index out of bounds/],
    recursion: ['recursion', /has overflowed its stack$/, null],
    wrap: null,
    caught: null,
  });
});

testWith('rustc')(
  "names Rust's wrap-around on the checked build, also one made in another folder",
  async () => {
    await build(fileWith(RUST_FILES), { moreFlags: CHECKED_RUST.flags });
    const built = builtOf(await build(fileWith(RUST_FILES), { moreFlags: CHECKED_RUST.flags }));
    const program = { ...built.program, environment: CHECKED_RUST.environment };
    await expectCauses({ ...built, program }, 'rust', '解 a.rs', {
      wrap: ['overflow', /^panic: attempt to add with overflow$/],
      sum: ['overflow', /^panic: attempt to add with overflow$/],
      module: ['division-by-zero', /by zero$/, 'mod.rs'],
      none: null,
    });
  },
);

test('reads the panic of Rust before 1.73', () => {
  const program = { ...programOf(['a']), sourcePaths: [fileWith({ 'a.rs': 'fn main() {\n  oops\n}\n' })] };
  const stderr = "thread 'main' panicked at 'it's\nwrong', ./a.rs:2:3\nnote: run with `RUST_BACKTRACE=1`\n";
  expect(
    diagnoseTrace(program, { family: 'rust' }, { ending: { kind: 'exited', code: 101 }, stderr }),
  ).toMatchObject({ message: "it's wrong", line: 2, column: 3, sourceLine: '  oops' });
});

const GO = `package main
import ("fmt"; "os"; "runtime/debug"; "strings"; "sync")
func down(n int) int {
	return down(n+1) + 1 // @recursion
}
func main() {
	var fault string
	fmt.Scan(&fault)
	debug.SetMaxStack(1 << 20)
	fmt.Fprint(os.Stderr, "panic: only debug output\\nmore ")
	var cells []int
	var group sync.WaitGroup
	group.Add(1)
	switch fault {
	case "index": cells[2] = 1 // @index
	case "null": var p *int; *p = 1 // @null
	case "library": strings.Repeat("a", -1) // @library
	case "recursion": down(0)
	case "deadlock": group.Wait() // @deadlock
	case "goroutine":
		go func() { panic("one\\ntwo") }() // @goroutine
		group.Wait()
	case "again":
		defer func() { panic(recover()) }()
		fmt.Println(1 / len(cells)) // @again
	case "exit": os.Exit(2)
	}
}
`;

testWith('go')(
  'names the panic and its line in Go',
  async () => {
    await expectCauses(await build(fileWith({ '题 目/解 a.go': withWindowsMarks(GO) })), 'go', '解 a.go', {
      index: ['out-of-bounds', /^panic: runtime error: index out of range \[2\] with length 0$/],
      null: ['null-pointer', /nil pointer dereference$/],
      library: ['exception', /negative Repeat count$/],
      recursion: ['recursion', /^fatal error: stack overflow$/],
      deadlock: ['exception', /deadlock!$/],
      goroutine: ['exception', /^panic: one two$/],
      again: ['division-by-zero', /divide by zero$/],
      exit: null,
    });
  },
  120_000,
);

const SCRIPT = `const fault = fs.readFileSync(0, 'utf8').trim();
function down(n) {
  return down(n + 1) + 1; // @recursion
}
process.stderr.write('debug ');
if (fault === 'null') [][0].x; // @null
if (fault === 'library') fs.readFileSync('missing'); // @library
if (fault === 'json') JSON.parse('{'); // @json
if (fault === 'lines') throw new Error('one\\ntwo'); // @lines
if (fault === 'value') setTimeout(() => { throw 'oops'; }); // @value
if (fault === 'promise') (async () => 1n / 0n)(); // @promise
if (fault === 'recursion') down(0);
if (fault === 'spread') Math.max(...Array(5e6).fill(0)); // @spread
if (fault === 'exit') { console.error(new Error('caught')); process.exit(1); }
`;

test.each([
  ['解 (1).js', "const fs = require('fs');\n"],
  ['解 (1).mjs', "import fs from 'fs';\n"],
  ['解 (1).ts', "import * as fs from 'fs';\ninterface Unused {\n  a: number;\n}\n"],
  ['解 (1).mts', "import * as fs from 'fs';\ntype Unused = number;\n"],
])('names the exception and its line in %s', async (name, opening) => {
  const path = fileWith({ [`题 (2)/${name}`]: withWindowsMarks(opening + SCRIPT) });
  // The stack is fitted to this limit, and so runs out well within that of the run.
  await expectCauses(await build(path, { memoryBytes: 32 << 20 }), 'node', name, {
    null: ['null-pointer', /^TypeError: Cannot read properties of undefined \(reading 'x'\)$/],
    library: ['exception', /^Error: ENOENT/],
    json: ['exception', /^SyntaxError/],
    lines: ['exception', /^Error: one two$/],
    value: ['exception', /^thrown value: oops$/],
    promise: ['division-by-zero', /^RangeError: Division by zero$/],
    recursion: ['recursion', /^RangeError: Maximum call stack size exceeded$/],
    spread: ['exception', /^RangeError: Maximum call stack size exceeded$/],
    exit: null,
  });
});

test("names a line of an imported TypeScript file, and of a link's target", async () => {
  const path = fileWith({
    'a.ts': "import { fail } from './lib';\nfail();\n",
    'lib.ts': 'type T = 1;\n\nexport function fail(): T {\n  throw new Error("no"); // @imported\n}\n',
    'real.js': 'null.x; // @linked\n',
  });
  await expectCauses(await build(path), 'node', 'lib.ts', { imported: ['exception', /^Error: no$/] });

  const link = join(dirname(path), 'link.js');
  symlinkSync('real.js', link);
  await expectCauses(await build(link), 'node', 'real.js', { linked: ['null-pointer', /^TypeError/] });
});
