import { describe, expect } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const program = (body: string) =>
  `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(int argc, char **argv) { int n; ${body} }\n`;

// It wants double its number. Given 0 it only talks, and given -1 it listens slowly.
const interactor = (accept: number, reject: number) =>
  program(`int reply;
    if (fscanf(fopen(argv[1], "r"), "%d", &n) != 1) return 3;
    if (n == 0) for (int i = 0; i < 1000000; i++) puts("0");
    if (n < 0) for (int i = 0; i < 600 && getchar() != EOF; i++) usleep(100000);
    printf("%d\\n", n); fflush(stdout);
    return scanf("%d", &reply) == 1 && reply == 2 * n ? ${accept} : ${reject};`);

const SOLUTIONS = {
  'right.c': program('scanf("%d", &n); printf("%d\\n", 2 * n);'),
  'then-dies.c': program('puts("7"); fflush(stdout); while (getchar() != EOF); abort();'),
  'then-spins.c': program('puts("7"); fflush(stdout); alarm(30); for (;;) getchar();'),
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

  testWith('gcc')(
    'a rejection that comes first is WA and a crash that comes first is RE, every time',
    async () => {
      const solutions = await judge(
        ['right.c', 'then-dies.c', 'then-spins.c', 'crashes.c'],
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
      ]);
      expect(solutions[1].cases[0].detail.transcript).toMatch(/^(> 5\n< 7|< 7\n> 5)\n?$/);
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
    'one deadline ends a flood and its slow interactor, and the transcript stays short',
    async () => {
      const [{ cases }] = await judge(['floods.c'], [-1], '-t', '100ms');
      expect(cases[0].verdict).toBe('TLE');
      expect(cases[0].detail.transcript.length).toBeLessThan(100_000);
    },
  );

  testWith('gcc').concurrent(
    "a closed output reaches the interactor only where that protocol's judges let it",
    async () => {
      // Neither can lose a race: one waits for the rejection, and the other must not be rejected however long it takes.
      const solution = protocol === 'kattis' ? 'closes-and-dies.c' : 'closes-and-waits.c';
      expect(await judge([solution], [5])).toMatchObject([{ verdict: protocol === 'kattis' ? 'RE' : 'WA' }]);
    },
  );
});
