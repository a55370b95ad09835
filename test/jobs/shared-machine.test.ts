import { expect, test } from 'vitest';
import { withProblemOn } from '../../jobs/job.ts';
import { chooseSolutions } from '../../jobs/solution-sources.ts';
import { testProblem } from '../../jobs/test/test-problem.ts';
import { withMachine } from '../../judge/machine.ts';
import { makeFolder } from '../support/folder.ts';

/** The problems differ in their reference, their limits and their name, and in nothing that could keep them apart by chance. */
function problemThatAdds(addend: number) {
  return makeFolder({
    'judgekit.yaml': `name: add-${addend}\ninput: n:1..99\nreference: ref.ts\nlimits: { time: ${addend}s }`,
    'ref.ts': `export default (input: string) => String(Number(input) + ${addend});`,
  });
}

test('problems judged side by side on one machine keep their own answers, limits and events', async () => {
  const solutions = [`${makeFolder({ 'add-2.sh': 'read n; echo $((n + 2))' })}/add-2.sh`];
  const { sources } = await chooseSolutions({ solutions });
  const events = [];
  const control = { signal: new AbortController().signal, emit: (event) => events.push(event) };

  const reports = await withMachine({ jobs: 2 }, control.signal, (machine) =>
    Promise.all(
      [2, 3, 4].map((addend) => {
        const options = { problem: problemThatAdds(addend), solutions };
        return withProblemOn(machine, { options, control }, (judge) =>
          testProblem(judge, options, sources, 0),
        );
      }),
    ),
  );

  expect(
    reports.map(({ problem, limits, solutions }) => [problem, limits.cpuMs, solutions[0].verdict]),
  ).toEqual([
    ['add-2', 2000, 'AC'],
    ['add-3', 3000, 'WA'],
    ['add-4', 4000, 'WA'],
  ]);
  for (const { problem, solutions } of reports) {
    const judged = events.filter((event) => event.problem === problem && event.type === 'case-judged');
    expect(judged.map(({ result }) => result)).toEqual(solutions[0].cases);
    expect(judged).toHaveLength(20);
  }
});
