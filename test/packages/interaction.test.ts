import { describe, expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const program = (body: string) =>
  `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(int argc, char **argv) { int n; ${body} }\n`;

// It wants double its number. Given 0 it only talks, given -1 it listens slowly, and given 1 it thinks
// before it decides.
const interactor = (accept: number, reject: number) =>
  program(`int reply;
    if (fscanf(fopen(argv[1], "r"), "%d", &n) != 1) return 3;
    if (n == 0) for (int i = 0; i < 1000000; i++) puts("0");
    if (n < 0) for (int i = 0; i < 600 && getchar() != EOF; i++) usleep(3000);
    printf("%d\\n", n); fflush(stdout);
    int hasReply = scanf("%d", &reply) == 1;
    if (n == 1) usleep(300000);
    return hasReply && reply == 2 * n ? ${accept} : ${reject};`);

const SOLUTIONS = {
  'right.c': program('scanf("%d", &n); printf("%d\\n", 2 * n);'),
  'then-dies.c': program('puts("7"); fflush(stdout); while (getchar() != EOF); abort();'),
  'then-spins.c': program('puts("7"); fflush(stdout); alarm(30); for (;;) getchar();'),
  'then-exits.c': program('scanf("%d", &n); puts("7"); return 3;'),
  'then-closes.c': program('puts("7"); fclose(stdout); usleep(100000); abort();'),
  'then-grows.c': program(
    'puts("7"); fflush(stdout); for (n = 0; n < 1 << 26; n += 4096) ((volatile char *)sbrk(4096))[0] = 1; sleep(30);',
  ),
  'right-then-exits.c': program('scanf("%d", &n); printf("%d\\n", 2 * n); return 3;'),
  'crashes.c': program('abort();'),
  'leaves.c': program(''),
  'no-flush.c': program('scanf("%d", &n); printf("%d\\n", 2 * n); getchar(); getchar();'),
  'floods.c': program('for (int i = 0; i < 5000000; i++) puts("1");'),
  'closes-and-waits.c': program('fclose(stdout); while (getchar() != EOF); abort();'),
  'closes-and-dies.c': program('fclose(stdout); usleep(700000); abort();'),
};

describe.each([
  ['testlib', interactor(0, 1)],
  ['kattis', interactor(42, 43)],
])('under the %s protocol', (protocol, source) => {
  async function judge(solutions: string[], inputs: number[], ...flags: string[]) {
    const cases = Object.fromEntries(inputs.map((input, index) => [`test/${index}.in`, `${input}\n`]));
    const cwd = makeFolder({ ...SOLUTIONS, ...cases, 'interactor.c': source });
    const args = ['test', ...solutions, '--interactor', 'interactor.c', '--protocol', protocol, ...flags];
    return (await judgekitJson(args, { cwd })).report.solutions;
  }

  testWith('gcc')('a wrong reply is WA and a crash with no wrong reply is RE, every time', async () => {
    const solutions = await judge(
      ['right.c', 'then-dies.c', 'then-spins.c', 'crashes.c', 'then-exits.c', 'right-then-exits.c'],
      Array(100).fill(5),
    );
    const verdicts = solutions.map(({ cases }) => [
      cases.length,
      ...new Set(cases.map(({ verdict }) => verdict)),
    ]);
    expect(verdicts).toEqual([
      [100, 'AC'],
      [100, 'WA'],
      [100, 'WA'],
      [100, 'RE'],
      [100, 'WA'],
      [100, 'RE'],
    ]);
    expect(solutions[1].cases[0].detail.transcript).toMatch(/^(> 5\n< 7|< 7\n> 5)\n?$/);
  });

  testWith('gcc')(
    'a wrong reply is WA although the solution fails before the interactor decides',
    async () => {
      const solutions = await judge(
        ['then-exits.c', 'then-closes.c', 'then-grows.c'],
        [1],
        '--memory-limit',
        '16',
      );
      expect(solutions.map(({ verdict }) => verdict)).toEqual(['WA', 'WA', 'WA']);
    },
  );

  testWith('gcc')('a solution that leaves while the interactor writes is WA', async () => {
    expect(await judge(['leaves.c'], [0])).toMatchObject([{ verdict: 'WA' }]);
  });

  testWith('gcc').concurrent(
    'a solution that never flushes is TLE, with a hint and the transcript',
    async () => {
      const [{ cases }] = await judge(['no-flush.c'], [5], '-t', '100ms');
      expect(cases).toMatchObject([
        {
          verdict: 'TLE',
          message: expect.stringContaining('flush'),
          detail: { transcript: expect.stringMatching(/^> 5\n?$/) },
        },
      ]);
    },
  );

  testWith('gcc').concurrent(
    'a slow interactor gets to reject a flood, and the transcript stays short',
    async () => {
      const [{ cases }] = await judge(['floods.c'], [-1], '-t', '100ms');
      expect(cases[0].verdict).toBe('WA');
      expect(cases[0].detail.transcript.length).toBeLessThan(100_000);
    },
  );

  testWith('gcc').concurrent(
    'a crash after a closed output is RE, whether or not it is noticed first',
    async () => {
      // Under Kattis the interactor is not told of a closed output, so the two would wait for each other.
      const solutions = ['closes-and-dies.c', ...(protocol === 'kattis' ? [] : ['closes-and-waits.c'])];
      expect((await judge(solutions, [5])).map(({ verdict }) => verdict)).toEqual(solutions.map(() => 'RE'));
    },
  );
});
