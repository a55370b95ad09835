import { readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

// Each reads a number. On 1 it crashes, on 2 it fills 400 MB, and on any other it recurses that deep and prints it.
const ROWS = [
  {
    tool: 'mcs',
    ending: 'cs',
    text: `using System;
class Solution {
  static int Depth(int n) { return n == 0 ? 0 : Depth(n - 1) + 1; }
  static void Main() {
    int n = (int)System.Numerics.BigInteger.Parse(Console.ReadLine());
    if (n == 1) throw new Exception();
    if (n == 2) { var a = new byte[400000000]; for (int i = 0; i < a.Length; i += 4096) a[i] = 1; }
    Console.WriteLine(Depth(n) + " 题");
  }
}`,
  },
  {
    tool: 'ruby',
    ending: 'rb',
    text: `require 'set'
require_relative 'deep'
n = gets.to_i
raise 'no' if n == 1
a = 'x' * 400_000_000 if n == 2
puts "#{depth(n)} 题"`,
    beside: { 'deep.rb': 'def depth(n)\n  n == 0 ? 0 : depth(n - 1) + 1\nend\n' },
  },
  {
    tool: 'php',
    ending: 'php',
    text: `<?php
declare(strict_types=1);
require __DIR__ . '/deep.php';
$n = (int)fgets(STDIN);
if ($n == 1) throw new Exception();
if ($n == 2) $a = str_repeat('x', 400000000);
echo depth($n), " 题\\n";`,
    beside: { 'deep.php': '<?php function depth($n) { return $n == 0 ? 0 : depth($n - 1) + 1; }\n' },
  },
  {
    tool: 'fpc',
    ending: 'pas',
    text: `Uses Math, Deep;
var n: longint; p: pointer;
begin
  readln(n);
  if n = 1 then n := 1 div (n - 1);
  if n = 2 then begin getmem(p, 400000000); fillchar(p^, 400000000, 1) end;
  writeln(max(0, depth(n)), ' 题')
end.`,
    beside: {
      'deep.pas':
        'unit deep; interface function depth(n: longint): longint; implementation\nfunction depth(n: longint): longint; begin if n = 0 then depth := 0 else depth := depth(n - 1) + 1 end; end.\n',
    },
  },
  {
    tool: 'ocamlopt',
    ending: 'ml',
    text: `let rec depth n = if n = 0 then 0 else depth (n - 1) + 1
let () =
  let n = int_of_string (List.hd (Str.split (Str.regexp " ") (read_line ()))) in
  if n = 1 then failwith "no";
  if n = 2 then print_char (Bytes.get (Bytes.make 400_000_000 'x') n);
  Printf.printf "%d 题\\n" (depth n)`,
  },
  {
    tool: 'ghc',
    ending: 'hs',
    text: `import Control.Monad
import Foreign
import Lib.Deep
main = do
  n <- readLn
  when (n == 1) (error "no")
  when (n == 2) (mallocBytes 400000000 >>= \\p -> fillBytes p 1 400000000)
  putStrLn (show (depth n) ++ " 题")`,
    beside: {
      'Lib/Deep.hs': 'module Lib.Deep where\ndepth :: Int -> Int\ndepth 0 = 0\ndepth n = depth (n - 1) + 1\n',
    },
  },
];

const CASES = {
  ...{ '1.in': '1\n', '1.out': '1 题\n', '2.in': '2\n', '2.out': '2 题\n' },
  ...{ '3.in': '3\n', '3.out': '4 题\n', '4.in': '500000\n', '4.out': '500000 题\n' },
};

for (const { tool, ending, text, beside = {} } of ROWS) {
  testWith(tool)(`.${ending} gets each verdict, saved on Windows under an awkward name`, async () => {
    const [name, broken] = [`-a $1, 题.${ending}`, `my sol.${ending}`];
    const files = {
      [name]: `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      [broken]: '<?php\n) oops\n',
      ...beside,
    };
    const root = makeFolder(
      Object.fromEntries(Object.entries(files).map(([path, content]) => [`it's 题/${path}`, content])),
    );
    const before = readdirSync(root, { recursive: true });

    const paths = [name, broken].map((file) => join(root, "it's 题", file));
    const { report } = await judgekitJson([
      'test',
      ...paths,
      '-p',
      makeFolder(CASES),
      '-t',
      '10',
      '--memory-limit',
      '256MB',
    ]);
    expect(report.error).toBeUndefined();
    const [judged, refused] = report.solutions;
    expect(
      judged.cases.map(({ verdict }) => verdict),
      JSON.stringify(judged),
    ).toEqual(['RE', 'MLE', 'WA', 'AC']);
    expect(refused).toMatchObject({ verdict: 'CE', message: expect.stringContaining(broken) });
    expect(readdirSync(root, { recursive: true })).toEqual(before);
  });
}

const ECHO = { 'tests/1.in': '1\n', 'tests/1.out': '1\n' };
const ECHO_JS = 'console.log(1);\n';
const KATTIS = {
  'problem.yaml': 'problem_format_version: 2025-09\nlimits: {time_limit: 10}\n',
  'data/secret/1.in': '1\n',
  'data/secret/1.ans': '1\n',
  'submissions/accepted/a.js': ECHO_JS,
  'submissions/accepted/b.rb': 'puts gets\n',
};

/** An environment in which no toolchain but Node is installed. */
function withoutToolchains() {
  const folder = makeFolder();
  symlinkSync(process.execPath, join(folder, 'node'));
  return { PATH: folder };
}

testWith('ruby')(
  "a package's solution is run if its toolchain is there, and is a notice if not",
  async () => {
    const cwd = makeFolder(KATTIS);
    const verify = async (env = {}) => (await judgekitJson(['verify'], { cwd, env })).report;
    expect(await verify()).toMatchObject({ ok: true, solutions: [{ verdict: 'AC' }, { verdict: 'AC' }] });
    expect(await verify(withoutToolchains())).toMatchObject({
      ok: true,
      solutions: [{ name: 'accepted/a.js' }],
      notices: expect.arrayContaining([expect.stringContaining('accepted/b.rb')]),
    });
  },
);

test('stray files with no toolchain are taken for no solution, checker or main file', async () => {
  const cwd = makeFolder({ ...ECHO, 'sol.js': ECHO_JS, 'later.hs': '', 'checker.rb': '' });
  utimesSync(join(cwd, 'sol.js'), 1, 1);
  const folder = makeFolder({ 'main.js': ECHO_JS, 'a.rb': '', 'b.rb': '' });

  for (const names of [[], [folder]]) {
    const { report } = await judgekitJson(['test', ...names], { cwd, env: withoutToolchains() });
    expect(report).toMatchObject({ solutions: [{ verdict: 'AC' }] });
  }
});

test.each(['ruby', 'mine'])("the user's row %s wins over the built-in one", async (name) => {
  const row = `${name}: { extensions: [.rb], run: 'cat {source}' }`;
  const env = { XDG_CONFIG_HOME: makeFolder({ 'judgekit/languages.yaml': row }) };
  const cwd = makeFolder({ 'tests/1.in': '', 'tests/1.out': ') (\n', 'a.rb': ') (\n' });
  expect((await judgekitJson(['test', 'a.rb'], { cwd, env })).report.ok).toBe(true);
});

testWith('ocamlopt')(
  "OCaml modules are linked before those that use them, and may bear a library's name",
  async () => {
    const folder = makeFolder({
      'main.ml': 'let () = print_int Util.one\n',
      'util.ml': 'let one = 1\n',
      'util.mli': 'val one : int\n',
    });
    const namesake = join(makeFolder({ 'str.ml': 'let () = print_int 1\n' }), 'str.ml');
    const { report } = await judgekitJson(['test', folder, namesake, '-p', makeFolder(ECHO)]);
    expect(report.solutions).toMatchObject([{ verdict: 'AC' }, { verdict: 'AC' }]);
  },
);

testWith('ruby', 'php')(
  'a Hydro package may have its checker and its solutions in these languages',
  async () => {
    const cwd = makeFolder({
      'problem.yaml': 'title: Echo\n',
      'testdata/config.yaml': 'time: 5s\nchecker_type: testlib\nchecker: {file: check.txt, lang: rb}\n',
      'testdata/check.txt': 'warn(File.read(ARGV[1]).to_i == 1 ? "ok one" : "wrong answer no")\n',
      'testdata/1.in': '1\n',
      'testdata/1.out': '01\n',
      'std/a.php': '<?php echo 1;',
    });
    const { report } = await judgekitJson(['verify'], { cwd });
    expect(report.solutions, JSON.stringify(report)).toMatchObject([{ name: 'std/a.php', verdict: 'AC' }]);
  },
);

testWith('fpc')("Polygon's Free Pascal solutions are run, and its Delphi ones are a notice", async () => {
  const solution = (tag: string, name: string, type: string) =>
    `<solution tag="${tag}"><source path="solutions/${name}" type="${type}"/></solution>`;
  const cwd = makeFolder({
    'problem.xml': `<problem short-name="echo"><judging><testset name="tests">
      <time-limit>5000</time-limit><memory-limit>268435456</memory-limit><test-count>1</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests><test method="manual"/></tests></testset></judging>
      <assets><checker name="std::wcmp.cpp" type="testlib"/><solutions>
      ${solution('main', 'a.pas', 'pas.fpc')}${solution('accepted', 'b.pas', 'pas.dpr')}
      </solutions></assets></problem>`,
    'tests/01': '1\n',
    'solutions/a.pas': 'begin writeln(1) end.\n',
    'solutions/b.pas': '',
  });
  expect((await judgekitJson(['verify'], { cwd })).report).toMatchObject({
    solutions: [{ name: 'main/a.pas', verdict: 'AC' }],
    notices: expect.arrayContaining([expect.stringContaining('accepted/b.pas')]),
  });
});
