import { describe, expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

// Only the binary with the fork server is started under another name than its own.
const OPENING = `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <unistd.h>
int starts_fast(char **words) { char path[999] = ""; readlink("/proc/self/exe", path, 998); return strcmp(path, words[0]) != 0; }\n`;
const program = (body: string) =>
  `${OPENING}int main(int count, char **words) { int n = 0, is_fast = starts_fast(words); ${body} }`;
const solution = (body: string) => program(`scanf("%d", &n); ${body}`);
const ECHO = solution('printf("%d", n);');

function writeCases(count: number) {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  return Object.fromEntries(
    numbers.flatMap((n) => ['in', 'out'].map((ending) => [`${n}.${ending}`, `${n}\n`])),
  );
}

async function judge(count: number, files: Record<string, string>, flags: string[] = []) {
  const cwd = makeFolder({ ...writeCases(count), ...files });
  const { report } = await judgekitJson(['test', 'sol.c', '-j', '1', ...flags], { cwd });
  return report.solutions[0].cases.map(({ verdict, warm }) => (warm ? `warm ${verdict}` : verdict));
}

async function stress(files: Record<string, string>, flags: string[] = []) {
  const generator = program('printf("%d\\n", (int)(strtoul(words[1], 0, 10) % 1000));');
  const cwd = makeFolder({ 'sol.c': ECHO, 'ref.c': ECHO, 'gen.c': generator, ...files });
  const args = ['stress', 'sol.c', '--reference', 'ref.c', '--generator', 'gen.c', '--runs', '60', '-j', '1'];
  return (await judgekitJson([...args, ...flags], { cwd })).report;
}

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('a fork server', () => {
  const test = testWith('gcc');

  test('serves a run of 20 cases, and no shorter one', async () => {
    expect(await judge(20, { 'sol.c': ECHO })).toEqual(['AC', ...Array(19).fill('warm AC')]);
    expect(await judge(19, { 'sol.c': ECHO })).toEqual(Array(19).fill('AC'));
    expect(await judge(20, { 'sol.c': ECHO }, ['--cold'])).toEqual(Array(20).fill('AC'));
  });

  test('loses all its passes to one different verdict', async () => {
    const source = solution('printf("%d", n == (is_fast ? 9 : 3) ? 0 : n);');
    expect(await judge(20, { 'sol.c': source })).toEqual(Array(20).fill('AC').with(2, 'WA'));
  });

  test('leaves a long case, and the next 20, to plain starts', async () => {
    const source = solution('while (n == 3 && clock() < CLOCKS_PER_SEC / 2); printf("%d", n);');
    expect(await judge(25, { 'sol.c': source })).toEqual([
      'AC',
      'warm AC',
      ...Array(21).fill('AC'),
      'warm AC',
      'warm AC',
    ]);
  });

  test('does not have the last word on a checker that rejects', async () => {
    const checker = program('fscanf(fopen(words[1], "r"), "%d", &n); return is_fast && n > 25;');
    const verdicts = await judge(30, { 'sol.c': ECHO, 'check.c': checker }, ['--checker', 'check.c']);
    expect(verdicts).toEqual(['AC', ...Array(29).fill('warm AC')]);
  });

  test('is given up for a reference that then answers otherwise', async () => {
    const report = await stress({ 'ref.c': solution('printf("%d", n + is_fast);') });
    expect(report).toMatchObject({ runs: 60, counterexample: null });
  });

  test("starts the setter's programs too, unless --cold is given", async () => {
    // Once the trials are over, this generator shows how it was started.
    const marks = makeFolder();
    const generator = program(
      `FILE *log = fopen("${marks}/log", "a"); fputc('0' + is_fast, log); printf("%d\\n", ftell(log) > 40 ? is_fast : 0);`,
    );
    const files = { 'gen.c': generator, 'sol.c': solution('puts("0");') };
    expect((await stress(files, ['--no-confine'])).counterexample).toMatchObject({ verdict: 'WA' });
    expect((await stress(files, ['--no-confine', '--cold'])).counterexample).toBeNull();
  });
});
