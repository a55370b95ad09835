import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const DOUBLE = 'print(2 * int(input()))\n';
const WRONG_C = '#include <stdio.h>\nint main() { puts("0"); }\n';

/** A folder `dir` beside one case. Its Python files are right, and all its others are wrong. */
function makeSources(...names) {
  const write = (name) => (name.endsWith('.py') ? DOUBLE : name.endsWith('.sh') ? 'echo 0\n' : WRONG_C);
  const sources = names.map((name) => [`dir/${name}`, write(name)]);
  return { 'tests/1.in': '2\n', 'tests/1.out': '4\n', ...Object.fromEntries(sources) };
}

async function judge(files, ...args) {
  const { report, exitCode } = await judgekitJson(args, { cwd: makeFolder(files) });
  return { ...report, exitCode };
}

test.each([
  ['right.py', 'wrong.sh'],
  ['brute.py', 'sol.cpp'],
  ['gen.py', 'sol.c'],
  ['brute.py', 'sol.sh'],
  ['brute.py', 'gen.cpp'],
  ['brute.py', 'src/sol.cpp'],
  ['a.py', 'main.sh'],
  ['main.c', 'main.py'],
])('a folder with %s and %s is refused, and not passed on the strength of one', async (...names) => {
  expect(await judge(makeSources(...names), 'test', 'dir')).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining(`dir holds programs in several languages: ${names.join(', ')}.`),
  });
});

testWith('python3').each([
  ['main.py', 'a.cpp'],
  ['main.py', 'plot.py'],
  ['a.py', 'gen.cpp'],
  ['sol.py', 'test.sh'],
  ['sol.py', 'venv/bin/activate.sh'],
])('a folder is judged by %s beside %s', async (...names) => {
  expect(await judge(makeSources(...names), 'test', 'dir')).toMatchObject({ exitCode: 0 });
});

testWith('python3')('a folder starts from the only file of its language that could start', async () => {
  const files = {
    ...makeSources(),
    'dir/helper.py': 'FACTOR = 2\n',
    'dir/sol.py': `import helper\nif __name__ == '__main__':\n    print(helper.FACTOR * int(input()))\n`,
  };
  expect(await judge(files, 'test', 'dir')).toMatchObject({ exitCode: 0 });
});

testWith('python3')('among several solutions, such a folder fails alone', async () => {
  const files = { ...makeSources('brute.py', 'sol.cpp'), 'other.py': DOUBLE };
  expect(await judge(files, 'test', 'dir', 'other.py')).toMatchObject({
    exitCode: 1,
    solutions: [{ verdict: 'CE', message: expect.stringContaining('several languages') }, { verdict: 'AC' }],
  });
});

testWith('python3').each([
  ['stress', '--input', 'n:1..9', '--reference'],
  ['stress', '--reference', 'other.py', '--generator'],
  ['test', '--checker'],
])('"%s" refuses such a folder in another role', async (command, ...flags) => {
  const files = { ...makeSources('a.cpp', 'ref.py'), 'sol.py': DOUBLE, 'other.py': DOUBLE };
  expect(await judge(files, command, 'sol.py', ...flags, 'dir')).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining('dir holds programs in several languages: a.cpp, ref.py.'),
  });
});
