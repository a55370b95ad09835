import { execaSync } from 'execa';
import { describe, expect } from 'vitest';
import type { RunRequest } from '../../execution/launcher.ts';
import { readContentText } from '../../model/content.ts';
import { DEFAULT_LIMITS, MEBIBYTE } from '../../model/limits.ts';
import { launch } from '../execution/launch.ts';
import { makeFolder } from '../support/folder.ts';
import { testWith } from '../support/toolchains.ts';
import { build, builtOf, compilerCalls, fileWith } from './harness.ts';

const HEADERS = 'stdio stdlib string time unistd sys/auxv sys/resource'.split(' ');

async function buildC(source: string, settings: Parameters<typeof build>[1] = {}) {
  const text = HEADERS.map((name) => `#include <${name}.h>\n`).join('') + source;
  return builtOf(await build(fileWith({ 'a.c': text }), settings)).program;
}

async function startBothWays(source: string, settings: Parameters<typeof build>[1] = {}) {
  const program = await buildC(source, settings);
  const resident = (await program.fastStart?.prepare()) ?? undefined;
  const { slot } = await launch('linux');
  async function run(isFast: boolean, rest: Partial<RunRequest> = {}) {
    const execution = await slot.run({
      program,
      limits: DEFAULT_LIMITS,
      ...(isFast && { resident }),
      ...rest,
    });
    expect(execution.warm).toBe(isFast);
    return { ...execution, text: readContentText(execution.output) };
  }
  return run;
}

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('the fork server of C and C++', () => {
  const test = testWith('gcc');

  test.each([false, true])(
    'gives each case its arguments, environment and stack; static: %s',
    async (linksStatically) => {
      const run = await startBothWays(
        `int main(int count, char **words, char **variables) {
        for (int i = 0; i < count; i++) printf("[%s]", words[i]);
        while (*variables) puts(*variables++);
        struct rlimit stack; getrlimit(RLIMIT_STACK, &stack); printf("%p %lu", words[count], stack.rlim_cur); }`,
        { linksStatically },
      );
      for (const args of [[], ['a b', '', '题'], [''], ['x'.repeat(5000), 'y'], Array(3000).fill('1'), []])
        expect((await run(true, { args })).text).toBe((await run(false, { args })).text);
    },
  );

  test('gives each case its own random bytes, and changes its addresses now and then', async () => {
    const run = await startBothWays(
      'int main(void) { printf("%lx %p", *(long *)getauxval(AT_RANDOM), malloc(1)); }',
    );
    const lines: string[][] = [];
    for (let index = 0; index < 150; index++) lines.push((await run(true)).text.split(' '));
    expect(new Set(lines.map(([bytes]) => bytes)).size).toBe(150);

    const plainLines = [await run(false), await run(false)].map(({ text }) => text.split(' '));
    const isRandomized = plainLines[0][1] !== plainLines[1][1];
    expect(new Set(lines.map(([, address]) => address)).size).toBe(isRandomized ? 2 : 1);
  });

  test('leaves nothing on the part of the stack that a plain start finds empty', async () => {
    const run = await startBothWays(
      'int main(void) { volatile char far[1 << 20]; int used = 0; for (int i = 0; i < (1 << 20) - 65536; i++) used |= far[i]; printf("%d", used); }',
    );
    expect([(await run(true)).text, (await run(false)).text]).toEqual(['0', '0']);
  });

  test('measures time and memory as a plain start does, and holds its limits', async () => {
    const run = await startBothWays(
      `char *block; int main(int count, char **words) { size_t bytes = atol(words[1]) << 20; block = malloc(bytes);
        memset(block, 1, bytes); while (clock() < atol(words[2]) * 1000); printf("%ld", clock() / 1000); }`,
    );
    const [fast, plain] = [await run(true, { args: ['8', '20'] }), await run(false, { args: ['8', '20'] })];
    expect(plain.peakBytes).toBeGreaterThan(8 * MEBIBYTE);
    expect(Math.abs(Number(fast.peakBytes) - Number(plain.peakBytes))).toBeLessThan(MEBIBYTE);
    expect(fast.cpuMs).toBeGreaterThanOrEqual(Number(fast.text));

    const limits = { ...DEFAULT_LIMITS, memoryBytes: 16 * MEBIBYTE };
    expect((await run(true, { args: ['20', '5000'], limits })).ending).toEqual({
      kind: 'stopped',
      limit: 'memory',
    });
    expect((await run(true, { args: ['1', '5000'] })).ending).toEqual({ kind: 'stopped', limit: 'cpu' });
  });

  test('confines its cases', async () => {
    const secret = `${makeFolder({ answer: '3' })}/answer`;
    const run = await startBothWays(
      'int main(int count, char **words) { printf("%d", fopen(words[1], "r") != 0); }',
    );
    expect((await run(true, { args: [secret] })).text).toBe('0');
  });

  test('is linked only when asked for, from the object file, and uses no name of the program', async () => {
    compilerCalls.length = 0;
    const program = await buildC('int main(void) { return 41 - 41; }');
    expect(compilerCalls).toHaveLength(1);

    const resident = await program.fastStart?.prepare();
    expect(compilerCalls.slice(1).flat()).not.toContain('a.c');
    const callCount = compilerCalls.length;
    expect(await program.fastStart?.prepare()).toEqual(resident);
    expect(compilerCalls).toHaveLength(callCount);

    const glue = compilerCalls[callCount - 1][2];
    const names = execaSync('nm', ['-g', '-j', glue], { lines: true }).stdout;
    expect(names.filter((name) => !name.startsWith('_'))).toEqual([]);
  });

  test.each(['-fsanitize=undefined', '-fopenmp', '-flto', '-ldl', '-Wl,-z,now'])(
    'is not offered with %s',
    async (compileFlags) => {
      expect((await buildC('int main(void) {}', { compileFlags })).fastStart).toBeNull();
    },
  );
});
