import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { RIGHT_SUM, sumCases, wrongOn } from './sums.ts';

function watch(files: Record<string, string>, args: string[], job = 'test', input?: string) {
  const cwd = makeFolder(files);
  const run = judgekit([job, ...args, '--watch'], { cwd, all: true, input });
  let unread = '';
  run.all?.on('data', (chunk) => {
    unread += chunk;
  });
  onTestFinished(async () => {
    run.kill('SIGINT');
    expect((await run).exitCode).toBe(130);
  });
  return {
    cwd,
    unread: () => unread,
    save: (path: string, text: string) => writeFileSync(join(cwd, path), text),
    /** Waits for the text, and gives all that came before it. */
    async until(text: string) {
      await vi.waitFor(() => expect(unread).toContain(text), { timeout: 15_000, interval: 10 });
      const passed = unread.slice(0, unread.indexOf(text) + text.length);
      unread = unread.slice(passed.length);
      return passed;
    },
  };
}

test('judges again at each save, also by renaming, with the last failures first', async () => {
  const { cwd, save, until } = watch({ ...sumCases(3), 'a.sh': wrongOn('3') }, ['a.sh']);
  await until('passed 2 of 3');
  save('a.sh.tmp', RIGHT_SUM);
  renameSync(join(cwd, 'a.sh.tmp'), join(cwd, 'a.sh'));
  expect((await until('passed 3 cases')).match(/test\/\d/g)?.slice(-3)).toEqual([
    'test/3',
    'test/1',
    'test/2',
  ]);
  renameSync(join(cwd, 'a.sh'), join(cwd, 'a.sh~'));
  await until('a.sh: no such file');
  save('a.sh', wrongOn('1|2'));
  await until('passed 1 of 3');
});

test('follows cases that are edited, added and replaced with their folder', async () => {
  const { cwd, save, until } = watch({ ...sumCases(1), 'a.sh': RIGHT_SUM }, ['a.sh']);
  await until('passed 1 case');
  save('test/1.out', '3\n');
  await until('passed 0 of 1');
  save('test/2.in', '2 2\n');
  await until('1 not checked');
  save('test/2.out', '4\n');
  await until('passed 1 of 2');
  renameSync(join(cwd, 'test'), join(cwd, '.old'));
  mkdirSync(join(cwd, 'test'));
  for (const [path, text] of Object.entries(sumCases(2))) save(path, text);
  await until('passed 2 cases');
  rmSync(join(cwd, 'test/2.in'));
  rmSync(join(cwd, 'test/2.out'));
  await until('passed 1 case');
});

testWith('gcc')('notices a missing header being created, and its folder too', async () => {
  const source = '#include <stdio.h>\n#include "lib/answer.h"\nint main() { printf("%d\\n", ANSWER); }\n';
  const { cwd, save, until } = watch({ ...sumCases(1), 'a.c': source }, ['a.c']);
  await until('did not compile');
  mkdirSync(join(cwd, 'lib'));
  await until('did not compile');
  save('lib/answer.h', '#define ANSWER 2\n');
  await until('passed 1 case');
});

test('notices a missing module being created', async () => {
  const { save, until } = watch({ ...sumCases(1), 'a.ts': 'import x from "./x.js";\nconsole.log(x);\n' }, [
    'a.ts',
  ]);
  await until('did not compile');
  save('x.js', 'export default 2;\n');
  await until('passed 1 case');
});

testWith('gcc')('follows an included header, through a compile error', async () => {
  const source = '#include <stdio.h>\n#include "lib/answer.h"\nint main() { printf("%d\\n", ANSWER); }\n';
  const { save, until } = watch({ ...sumCases(1), 'a.c': source, 'lib/answer.h': '#define ANSWER 1\n' }, [
    'a.c',
  ]);
  await until('passed 0 of 1');
  save('lib/answer.h', '#define ANSWER (\n');
  await until('did not compile');
  save('lib/answer.h', '#define ANSWER 2\n');
  await until('passed 1 case');
});

test('drops a run that is out of date', async () => {
  const { save, until } = watch({ ...sumCases(1), 'a.sh': 'sleep 20\n' }, ['a.sh']);
  await until('1 case, limits');
  save('a.sh', RIGHT_SUM);
  expect(await until('passed 1 case')).not.toMatch(/TLE|WA|JE|Interrupted/);
});

test('its own reports and other files start no run', async () => {
  const { save, until, unread } = watch({ ...sumCases(1), 'a.sh': RIGHT_SUM }, [
    'a.sh',
    '--html',
    'r.html',
    '--json-file',
    'r.json',
  ]);
  await until('Ctrl-C ends it.\n');
  save('notes.md', 'An idea\n');
  await sleep(500);
  expect(unread()).toBe('');
});

test('run gives a piped input again, and the case that it saves starts no run', async () => {
  const { save, until, unread } = watch({ 'a.sh': RIGHT_SUM }, ['a.sh', '--save'], 'run', '20 3\n');
  expect(await until('Ctrl-C ends it.\n')).toMatch(/^23$/m);
  await sleep(500);
  expect(unread()).toBe('');
  save('a.sh', 'read a b; echo $((a * b))\n');
  expect(await until('Ctrl-C ends it.\n')).toMatch(/^60$/m);
});

test('stress follows its programs and its description, but not the case that it saves', async () => {
  const files = { 'a.sh': wrongOn('3'), 'ref.sh': RIGHT_SUM, shape: 'a:1..5 b:1..5' };
  const args = ['a.sh', '--reference', 'ref.sh', '--input', '@shape', '--runs', '60', '--seed', '1'];
  const { save, until, unread } = watch(files, args, 'stress');
  expect(await until('Ctrl-C ends it.\n')).toContain('stress-1');
  await sleep(500);
  expect(unread()).toBe('');
  save('shape', 'a:4..5 b:1..5');
  await until('a.sh passed');
  save('ref.sh', 'echo 0\n');
  await until('a.sh fails');
});

test('verify is not woken by the case that it saves, until that is edited', async () => {
  const files = {
    'judgekit.yaml':
      'reference: ref.sh\ninput: "a:1..5 b:1..5"\ngroups:\n  few: { count: 1, input: { a: 1..2 } }\n  all: { count: 1 }\n',
    'ref.sh': RIGHT_SUM,
    'solutions/wrong_answer/w.sh': wrongOn('3'),
  };
  const { save, until, unread } = watch(files, ['--save'], 'verify');
  expect(await until('Ctrl-C ends it.\n')).toContain('saved as regressions/w-1.in');
  await sleep(500);
  expect(unread()).toBe('');
  save('regressions/w-1.in', '3 2\n');
  await until('Changed at');
});

test("with nothing named, a save in another problem's folder moves on to that problem", async () => {
  const problem = (name: string) => ({
    [`${name}/test/1.in`]: '1 1\n',
    [`${name}/test/1.out`]: '2\n',
    [`${name}/main.sh`]: 'exit\n',
  });
  const { save, until } = watch({ 'template.sh': 'exit\n', ...problem('a'), ...problem('b') }, []);
  await until('still the template');
  save('a/main.sh', RIGHT_SUM);
  await until('a/main.sh passed 1 case');
  save('b/main.sh', 'echo 0\n');
  await until('b/main.sh passed 0 of 1');
});
