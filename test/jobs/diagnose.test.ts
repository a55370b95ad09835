import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { openTerminal } from '../support/terminal.ts';
import { testWith } from '../support/toolchains.ts';

const withC = testWith('gcc');
const withPython = testWith('python3');

/** The body starts on line 3. */
const inC = (body: string) => `#include <stdio.h>\nint main(void) {\n${body}\nreturn 0;\n}\n`;
const READ = 'int a, b; scanf("%d %d", &a, &b);';
const OVERFLOWS = inC(`${READ}\nprintf("%d\\n", a + b);`);
const RIGHT_BY_LUCK = inC(`${READ}\nvolatile int unused = a + b;\nprintf("%lld\\n", (long long)a + b);`);
const RAISES = 'a, b = map(int, input().split())\nprint([a + b][a // 1000])\n';
const SUMS = {
  'tests/1.in': '1 2\n',
  'tests/1.out': '3\n',
  'tests/2.in': '2000000000 2000000000\n',
  'tests/2.out': '4000000000\n',
  'tests/3.in': '2000000000 2000000001\n',
  'tests/3.out': '4000000001\n',
};
const OVERFLOW = { kind: 'overflow', file: 'a.c', line: 4 };
const NEAR_OVERFLOW = 'a:1073741820..1073741830 b:1073741820..1073741830';
const STRESS = ['stress', 'a.c', '--reference', 'sum.py', '--input', NEAR_OVERFLOW, '--seed', '1'];
const SUM_PY = 'print(sum(map(int, input().split())))\n';

/** A compiler that does `deed` in place of any checked build. */
function wrapCompiler(deed: string) {
  const folder = makeFolder({
    gcc: `#!/bin/sh\ncase "$*" in *-fsanitize*) ${deed};; esac\nPATH="\${PATH#*:}" exec gcc "$@"\n`,
  });
  return { PATH: `${folder}:${process.env.PATH}` };
}

async function judge(files: Record<string, string>, args: string[], options = {}) {
  const cwd = makeFolder({ ...SUMS, ...files });
  const { report, exitCode } = await judgekitJson(args, { cwd, ...options });
  return { report, exitCode, cwd, cases: report.solutions?.[0].cases };
}

describe('test', () => {
  withC('diagnoses only the deciding case, and report files hold it', async () => {
    const args = ['test', 'a.c', '--diagnose', '--json-file', 'r.json'];
    const { cases, cwd, report, exitCode } = await judge({ 'a.c': OVERFLOWS }, args);
    expect(cases).toMatchObject([
      { verdict: 'AC' },
      { verdict: 'WA', diagnosis: OVERFLOW },
      { verdict: 'WA' },
    ]);
    expect(cases[2].diagnosis).toBeUndefined();
    expect(JSON.parse(readFileSync(join(cwd, 'r.json'), 'utf8'))).toEqual(report);
    expect(exitCode).toBe(1);
  });

  withC('builds nothing more off a terminal, unless asked', async () => {
    const { cases } = await judge({ 'a.c': OVERFLOWS }, ['test', 'a.c']);
    expect(cases[1].verdict).toBe('WA');
    expect(cases[1].diagnosis).toBeUndefined();
  });

  withC('invents no cause for a wrong but well-defined program', async () => {
    const { cases } = await judge({ 'a.c': inC('puts("0");') }, ['test', 'a.c', '--diagnose']);
    expect(cases[0].verdict).toBe('WA');
    expect(cases[0].diagnosis ?? cases[0].undiagnosed).toBeUndefined();
  });

  withPython('reads an exception unless told not to', async () => {
    const read = await judge({ 'a.py': RAISES }, ['test', 'a.py']);
    expect(read.cases[1].diagnosis).toMatchObject({ kind: 'out-of-bounds', file: 'a.py', line: 2 });
    const unread = await judge({ 'a.py': RAISES }, ['test', 'a.py', '--no-diagnose']);
    expect(unread.cases[1].diagnosis).toBeUndefined();
  });

  withPython('profiles a TLE', async () => {
    const files = { 'a.py': 'input()\nwhile True: sum(range(99))\n' };
    const { cases } = await judge(files, ['test', 'a.py', '--diagnose', '-t', '300ms', '--case', '1']);
    expect(cases[0]).toMatchObject({ verdict: 'TLE', diagnosis: { line: 2 } });
  });

  withC("runs the case again with the problem's files", async () => {
    const source = inC(
      `freopen("in.txt", "r", stdin); freopen("out.txt", "w", stdout); ${READ}\nprintf("%d\\n", a + b);`,
    );
    const { cases } = await judge({ 'a.c': source }, [
      'test',
      'a.c',
      '--diagnose',
      '--files',
      'in.txt,out.txt',
    ]);
    expect(cases[1].diagnosis).toMatchObject(OVERFLOW);
  });

  testWith('gcc', 'python3')('runs the case again with its interactor', async () => {
    const interactor =
      'import sys\ntext = open(sys.argv[1]).read()\nprint(text, flush=True)\nsys.exit(int(input()) != sum(map(int, text.split())))\n';
    const args = ['test', 'a.c', '--diagnose', '--interactor', 'talk.py'];
    const { cases } = await judge({ 'a.c': OVERFLOWS, 'talk.py': interactor }, args);
    expect(cases[1]).toMatchObject({ verdict: 'WA', diagnosis: OVERFLOW });
  });

  withC("names the solution's line under a grader", async () => {
    const files = {
      'p/problem.yaml': 'name: Sum\n',
      'p/data/secret/1.in': SUMS['tests/2.in'],
      'p/data/secret/1.ans': SUMS['tests/2.out'],
      'p/include/c/grader.c': `int add(int, int);\n${inC(`${READ}\nprintf("%d\\n", add(a, b));`)}`,
      'a.c': 'int add(int a, int b) {\nreturn a + b;\n}\n',
    };
    const { cases } = await judge(files, ['test', 'a.c', '-p', 'p', '--diagnose']);
    expect(cases[0].diagnosis).toMatchObject({ ...OVERFLOW, line: 2 });
  });

  withC('finds the cause with the portable launcher', async () => {
    const env = { JUDGEKIT_LAUNCHER: 'portable' };
    const { cases } = await judge({ 'a.c': OVERFLOWS }, ['test', 'a.c', '--diagnose'], { env });
    expect(cases[1].diagnosis).toMatchObject(OVERFLOW);
  });

  withC('names no line of a source that was saved after its verdict', async () => {
    // The portable launcher lets the compiler write to the source.
    const env = { ...wrapCompiler('echo >> a.c'), JUDGEKIT_LAUNCHER: 'portable' };
    const { cases } = await judge({ 'a.c': OVERFLOWS }, ['test', 'a.c', '--diagnose'], { env });
    expect(cases[1]).toMatchObject({
      verdict: 'WA',
      undiagnosed: expect.stringContaining('a.c has changed'),
    });
    expect(cases[1].diagnosis).toBeUndefined();
  });

  for (const [where, call] of [
    ['the main thread', 'f(1);'],
    [
      'a thread of its own',
      'std::thread::Builder::new().stack_size(128 << 20).spawn(|| f(1)).unwrap().join().unwrap();',
    ],
  ]) {
    testWith('rustc', 'addr2line')(`names Rust's endless recursion in ${where}`, async () => {
      const source = `fn f(n: u64) -> u64 {\nif n == 0 { return 0; }\nstd::hint::black_box(f(n + 1))\n}\nfn main() { ${call} }\n`;
      const args = ['test', '解 a.rs', '--diagnose', '--case', '1', '--memory-limit', '256MB'];
      const { cases } = await judge({ '解 a.rs': source }, args);
      expect(cases[0].diagnosis).toMatchObject({ kind: 'recursion', file: '解 a.rs', line: 3 });
    });
  }

  withC('says so where the toolchain has no sanitizers, and --debug stops', async () => {
    const env = wrapCompiler('echo "cannot find -lasan" >&2; exit 1');
    const { cases, exitCode } = await judge({ 'a.c': OVERFLOWS }, ['test', 'a.c', '--diagnose'], { env });
    expect(cases[1]).toMatchObject({ verdict: 'WA', undiagnosed: expect.stringContaining('asan') });
    expect(exitCode).toBe(1);

    const debugged = await judge({ 'a.c': OVERFLOWS }, ['test', 'a.c', '--debug'], { env });
    expect(debugged.report.error).toContain('--debug cannot check a.c');
    expect(debugged.exitCode).toBe(2);
  });
});

describe.each([
  ['test', ['test', 'a.c'], 'passed 0 of 1 case'],
  ['test of two', ['test', 'a.c', 'sum.py'], 'a.c on tests/2'],
  ['stress', STRESS, 'Counterexample'],
  ['run', ['run', 'a.c', '--case', '2'], 'RE  a.c'],
])('Ctrl-C while %s looks for the cause', (job, args, verdictText) => {
  testWith('gcc', 'python3')('leaves the verdict, the report and the exit code', async () => {
    const source = job === 'run' ? inC('return 3;') : OVERFLOWS;
    const cwd = makeFolder({ ...SUMS, 'a.c': source, 'sum.py': SUM_PY });
    const files = job === 'run' ? [] : ['--json-file', 'r.json'];
    const only = job === 'test' ? ['--case', '2'] : [];
    const child = judgekit([...args, ...only, ...files, '--diagnose'], {
      cwd,
      env: wrapCompiler('sleep 30'),
      all: true,
    });
    let printed = '';
    child.all?.on('data', (chunk) => {
      printed += chunk;
    });
    await expect.poll(() => printed, { timeout: 25_000 }).toContain(verdictText);
    child.kill('SIGINT');

    expect((await child).exitCode).toBe(1);
    expect(printed).not.toMatch(/cause/i);
    if (job !== 'run') expect(readFileSync(join(cwd, 'r.json'), 'utf8')).not.toContain('interrupted');
  });
});

testWith('gcc', 'tmux')('the next save ends the search for a cause', async () => {
  const cwd = makeFolder({ ...SUMS, 'a.c': OVERFLOWS });
  const terminal = await openTerminal(cwd);
  await terminal.type(
    `PATH=${wrapCompiler('sleep 30').PATH.split(':')[0]}:$PATH judgekit test a.c --watch`,
    'Enter',
  );
  await terminal.until('Looking for the cause');

  writeFileSync(join(cwd, 'a.c'), RIGHT_BY_LUCK);
  await terminal.until(/^AC .*\s+Watching for changes/m);
});

describe('run', () => {
  const CRASHES = inC(`${READ}\nprintf("%d\\n", a / b);`);

  withC('gives piped input again', async () => {
    const { report } = await judge({ 'a.c': CRASHES }, ['run', 'a.c', '--diagnose'], { input: '7 0\r\n' });
    expect(report).toMatchObject({ verdict: 'RE', diagnosis: { kind: 'division-by-zero', line: 4 } });
  });

  testWith('gcc', 'tmux')('gives typed input again, unasked, after the verdict', async () => {
    const terminal = await openTerminal(makeFolder({ 'a.c': CRASHES }));
    await terminal.type('judgekit run a.c', 'Enter');
    await terminal.until('Type the input');
    await terminal.type('7 0', 'Enter');
    await terminal.until(/RE {2}a\.c[^$]*Cause: .*a\.c:4/);
  });
});

testWith('gcc', 'python3')('stress diagnoses the shrunk counterexample, and prints it once', async () => {
  const cwd = makeFolder({ 'a.c': OVERFLOWS, 'sum.py': SUM_PY });
  const { stdout } = await judgekit([...STRESS, '--diagnose', '--json-file', 'r.json'], { cwd });
  expect(String(stdout).match(/WA {2}Counterexample|Cause:/g)).toEqual(['WA  Counterexample', 'Cause:']);

  const { input, diagnosis } = JSON.parse(readFileSync(join(cwd, 'r.json'), 'utf8')).counterexample;
  expect(diagnosis).toMatchObject(OVERFLOW);
  expect(diagnosis.message).toContain(input.trim().replace(' ', ' + '));
});

describe('--debug', () => {
  withC('makes undefined behaviour RE where the output is right', async () => {
    const { cases } = await judge({ 'a.c': RIGHT_BY_LUCK }, ['test', 'a.c', '--debug']);
    const failed = { verdict: 'RE', diagnosis: OVERFLOW };
    expect(cases).toMatchObject([{ verdict: 'AC' }, failed, failed]);
    expect(cases[1].detail.replay).toContain('--debug');
  });

  withC('does so in run', async () => {
    const { report } = await judge({ 'a.c': RIGHT_BY_LUCK }, ['run', 'a.c', '--debug'], {
      input: SUMS['tests/2.in'],
    });
    expect(report).toMatchObject({ verdict: 'RE', stdout: '4000000000\n', diagnosis: OVERFLOW });
  });

  testWith('gcc', 'python3')('does so in stress, and while shrinking', async () => {
    const { report } = await judge({ 'a.c': RIGHT_BY_LUCK, 'sum.py': SUM_PY }, [...STRESS, '--debug']);
    expect(report.counterexample).toMatchObject({ verdict: 'RE', diagnosis: OVERFLOW });
    expect(report.counterexample.replay).toContain('--debug');
  });

  const onlyWhenChecked = (deed: string) =>
    inC(`${READ}\n#ifdef __SANITIZE_ADDRESS__\n${deed}\n#endif\nprintf("%d\\n", a + b);`);

  withC('takes the time from the plain build', async () => {
    const source = `#include <time.h>\n${onlyWhenChecked('while (clock() < CLOCKS_PER_SEC / 2);')}`;
    const { cases } = await judge({ 'a.c': source }, [
      'test',
      'a.c',
      '--debug',
      '--case',
      '1',
      '-t',
      '300ms',
    ]);
    expect(cases[0].verdict).toBe('AC');
    expect(cases[0].undiagnosed).toBeUndefined();
  });

  withC('says so where a checked run does not finish', async () => {
    const { cases, report } = await judge({ 'a.c': onlyWhenChecked('return 7;') }, [
      'test',
      'a.c',
      '--debug',
      '--case',
      '1',
    ]);
    expect(cases[0]).toMatchObject({
      verdict: 'AC',
      undiagnosed: '--debug could not check this case. The checked build exited with code 7.',
    });
    expect(report.notices.join()).toContain('--debug could not check a.c');
  });

  withC("judges the checked build's output too", async () => {
    const { cases } = await judge({ 'a.c': onlyWhenChecked('a++;') }, [
      'test',
      'a.c',
      '--debug',
      '--case',
      '1',
    ]);
    expect(cases[0]).toMatchObject({ verdict: 'WA', detail: { actual: { text: '4\n' } } });
  });

  withC('is part of the stamp of a shard', async () => {
    const stamp = async (...flags: string[]) =>
      (await judge({ 'a.c': OVERFLOWS }, ['test', 'a.c', '--shard', '1/3', ...flags])).report.shard.runHash;
    const plain = await stamp();
    expect(await stamp('--diagnose')).toBe(plain);
    expect(await stamp('--debug')).not.toBe(plain);
  });

  testWith('rustc')('gives Rust overflow checks', async () => {
    const source =
      'fn main() {\nlet mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\nlet v: Vec<i32> = s.split_whitespace().map(|w| w.parse().unwrap()).collect();\nprintln!("{}", v[0] + v[1]);\n}\n';
    const { cases } = await judge({ 'a.rs': source }, ['test', 'a.rs', '--debug']);
    expect(cases[0].verdict).toBe('AC');
    expect(cases[1]).toMatchObject({ verdict: 'RE', diagnosis: { kind: 'overflow', file: 'a.rs', line: 4 } });
  });

  testWith('rustc')('tells an unsigned wrap-around in Rust from a fault', async () => {
    const meant = ['u * u', 'u + u', '[u, u].iter().sum::<u64>()', 'u.pow(3)'];
    const faults = ['i * i', 'i + i', '[i, i].iter().sum::<i64>()', 'i.pow(3)', '1 - u', 'twice!(i)'];
    const arms = [...meant, ...faults].map((code, index) => `${index} => { black_box(${code}); }`);
    const source = `use std::hint::black_box;
macro_rules! twice { ($x:expr) => { $x + $x } }
fn main() {
let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();
let (u, i) = black_box((u64::MAX, i64::MAX));
match s.trim().parse::<u8>().unwrap() {\n${arms.join('\n')}\n_ => {} }
println!("ok");
}\n`;
    const tests = arms.flatMap((_, index) => [
      [`${index}.in`, `${index}\n`],
      [`${index}.out`, 'ok\n'],
    ]);
    const cwd = makeFolder({ 'a.rs': source, ...Object.fromEntries(tests) });
    const { report } = await judgekitJson(['test', 'a.rs', '--debug'], { cwd });
    expect(report.solutions[0].cases).toMatchObject([
      ...meant.map((_, index) => ({
        verdict: 'AC',
        undiagnosed: expect.stringContaining(`unsigned wrap-around at a.rs:${index + 7}`),
      })),
      ...faults.map((_, index) => ({ verdict: 'RE', diagnosis: { line: index + meant.length + 7 } })),
    ]);
  });

  testWith('rustc')(
    'does not take a Rust wrap-around for the signed one at its place in another file',
    async () => {
      const square = (type: string) => `pub fn square(n: ${type}) -> ${type} {\nn * n\n}\n`;
      const cwd = makeFolder({
        '题 "a".rs': `${square('u64')}mod signed;
fn main() { let n = std::env::args().count(); std::hint::black_box((signed::square(n as i64), square(!(n as u64)))); }`,
        'signed.rs': square('i64'),
        '1.in': '',
        '1.out': '',
      });
      const { report } = await judgekitJson(['test', '题 "a".rs', '--debug'], { cwd });
      expect(report.solutions[0].cases).toMatchObject([
        { verdict: 'AC', undiagnosed: expect.stringContaining('unsigned wrap-around') },
      ]);
    },
  );

  testWith('rustc').each([
    ['AC', 'let i = n as i32; (i + 1) as u32 + u32::MAX'],
    ['AC', 'cube(!(n as u64))'],
    ['RE', 'let v = vec![i64::MAX; n + 2]; v[n + 1] + v[n]'],
  ])('gives %s to the Rust overflow in "%s"', async (verdict, code) => {
    const cwd = makeFolder({ 'lib/h.rs': 'fn cube(a: u64) -> u64 { a * a * a }', '1.in': '', '1.out': '' });
    mkdirSync(join(cwd, 'src'));
    writeFileSync(
      join(cwd, 'src/a.rs'),
      `include!("${realpathSync(cwd)}/lib/h.rs");
fn main() { let n = std::env::args().count(); std::hint::black_box({ ${code} }); }`,
    );
    const { report } = await judgekitJson(['test', 'src/a.rs', '--debug'], { cwd });
    expect(report.solutions[0].cases).toMatchObject([{ verdict }]);
  });

  test('refuses a command, which has no checked build', async () => {
    const { report, exitCode } = await judge({}, ['test', '-c', 'cat', '--debug']);
    expect(report.error).toContain('--debug cannot check cat');
    expect(exitCode).toBe(2);
  });
});
