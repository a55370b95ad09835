import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

/** Behaves as AtCoder's vis does. The score is the output itself. */
const VIS = `#!/bin/sh
echo '<html>' > vis.html
read score < "$2"
case $score in
  bad) echo 'Out of range'; echo 'Score = 0';;
  *) echo "Score = $score";;
esac
`;
const column = (number) => `#!/bin/sh\ncut -d' ' -f${number}\n`;
const SCORED = ['--scorer', 'vis.sh'];

/** Each row is an input. a.sh prints its first word, and b.sh its second. */
function makeContest(rows, files = {}) {
  const inputs = Object.fromEntries(rows.map((row, seed) => [`in/000${seed}.txt`, `${row}\n`]));
  const cwd = makeFolder({ ...inputs, 'vis.sh': VIS, 'a.sh': column(1), 'b.sh': column(2), ...files });
  return {
    cwd,
    run: (...args) => judgekitJson(['test', ...args], { cwd }),
    read: (path) => readFileSync(join(cwd, path), 'utf8'),
  };
}

const summarize = ({ optimization }) =>
  optimization.comparisons.map((one) => [
    one.solution,
    one.rank,
    one.relativeScore,
    one.better,
    one.equal,
    one.worse,
  ]);

test('what a scorer prints and how it ends decide the verdict', async () => {
  const replies = [
    ['echo "Score = 12"', 'AC 12'],
    ['echo -1.5', 'AC -1.5'],
    ['printf "Turns = 3\\r\\nScore = 7\\r\\n" >&2', 'AC 7'],
    ['echo "Score = 0"', 'AC 0'],
    ['echo "Too far"; echo "Score = 0"', 'WA'],
    ['echo "Too far" >&2; echo "Score = 0"', 'WA'],
    ['echo "Cannot read:"; echo "Score = 99"; echo "Score = 0"', 'WA'],
    ['echo "Too far" >&2; exit 1', 'WA'],
    ['true', 'JE'],
    ['echo "Score = NaN"', 'JE'],
    ['echo "Score = 5"; exit 101', 'JE'],
    ['echo "Score = 5"; kill -SEGV $$', 'JE'],
    ['echo "Traceback (most recent call last):" >&2; exit 1', 'JE'],
  ];
  const cwd = makeFolder({
    ...Object.fromEntries(replies.map(([script], seed) => [`seeds/${seed}`, script])),
    'vis.sh': '#!/bin/sh\neval "$(cat "$1")"\n',
  });
  const { report, exitCode } = await judgekitJson(['test', '-c', 'true', '-p', 'seeds', ...SCORED], { cwd });

  const [{ cases, score }] = report.solutions;
  expect(cases.map(({ verdict, points }) => `${verdict} ${points ?? ''}`.trim())).toEqual(
    replies.map(([, outcome]) => outcome),
  );
  expect(cases[8].message).toMatch(/^The scorer gave no score/);
  expect([score, exitCode]).toEqual([null, 2]);
});

test('large scores add up and print exactly in every report', async () => {
  const { cwd, read } = makeContest(['1000000000001', '9007199254740993', '-3', '0.1', '0.2']);
  const files = ['--json-file', 'r.json', '--csv', 'r.csv', '--junit', 'r.xml', '--html', 'r.html'];
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(cwd, 'summary') };
  const { stdout, exitCode } = await judgekit(['test', 'a.sh', ...SCORED, ...files], { cwd, env });

  expect(exitCode).toBe(0);
  for (const text of [stdout, ...['r.json', 'r.csv', 'r.xml', 'r.html', 'summary'].map(read)])
    for (const figure of ['1000000000001', '9007199254740993', '9008199254740991.3'])
      expect(text).toContain(figure);
  expect(read('r.csv')).toContain(',-3,0.1,0.2');
  expect(existsSync(join(cwd, 'vis.html'))).toBe(false);
});

test('solutions are ranked by relative score, and a failure never helps', async () => {
  const { run } = makeContest(['10 20', '5 5', 'bad 1000', '40 10']);

  const highest = await run('a.sh', 'b.sh', ...SCORED);
  expect(highest.report.solutions.map(({ score }) => score)).toEqual([55, 1035]);
  expect(summarize(highest.report)).toEqual([
    ['b.sh', 1, 0.8125, 2, 1, 1],
    ['a.sh', 2, 0.625, 1, 1, 2],
  ]);

  const { report, exitCode } = await run('a.sh', 'b.sh', ...SCORED, '--minimize');
  expect(report.solutions.map(({ score }) => score)).toEqual([null, 1035]);
  expect(summarize(report)).toEqual([
    ['b.sh', 1, 0.875, 2, 1, 1],
    ['a.sh', 2, 0.5625, 1, 1, 2],
  ]);
  expect(report.solutions[0].cases[2].detail).toMatchObject({
    expected: null,
    replay: 'judgekit test a.sh --scorer vis.sh --minimize --case 0002',
  });
  expect(exitCode).toBe(1);
});

test('against a baseline, only a lower relative score fails, and shards merge into the same report', async () => {
  const { cwd, run } = makeContest(['10 20', '10 8', '7 7']);
  await run('a.sh', ...SCORED, '--json-file', 'a.json');
  const gain = await run('b.sh', ...SCORED, '--baseline', 'a.json', '--json-file', 'b.json');
  expect([gain.exitCode, gain.report.changes]).toEqual([0, []]);
  expect(summarize(gain.report)).toEqual([['b.sh', 1, expect.closeTo(2.8 / 3), 1, 1, 1]]);

  const args = ['a.sh', ...SCORED, '--baseline', 'b.json'];
  const loss = await run(...args);
  expect([loss.exitCode, loss.report.changes.map(({ kind }) => kind)]).toEqual([1, ['worse-score']]);

  for (const shard of [1, 2]) await run(...args, '--shard', `${shard}/2`, '--json-file', `${shard}.json`);
  const merged = await judgekitJson(['merge', '1.json', '2.json'], { cwd });
  const pick = ({ exitCode, report }) => [
    exitCode,
    report.changes,
    report.optimization,
    report.solutions[0].exactScore,
  ];
  expect(pick(merged)).toEqual(pick(loss));

  expect((await run(...args, '--minimize')).report.error).toMatch(/b\.json was made without --minimize/);
  await run('a.sh', ...SCORED, '--shard', '1/2', '--json-file', '1.json');
  await run('a.sh', ...SCORED, '--minimize', '--shard', '2/2', '--json-file', '2.json');
  expect((await judgekitJson(['merge', '1.json', '2.json'], { cwd })).report.error).toMatch(/another run/);
});

test('programs, reports and saved outputs are not taken for inputs', async () => {
  const cwd = makeFolder({
    'first.dat': '1\n',
    second: '2\n',
    'vis.sh': VIS,
    'a.sh': column(1),
    'b.sh': column(2),
  });
  const args = ['test', 'a.sh', '-p', '.', ...SCORED, '--json-file', 'report.txt'];
  await judgekit([...args, '--save-outputs', 'out'], { cwd });

  const { report } = await judgekitJson([...args, '--save-outputs', 'out'], { cwd });
  expect(report.solutions[0].cases.map(({ name }) => name)).toEqual(['first', 'second']);
  expect(report.notices.join()).toMatch(/Not taken for inputs.*a\.sh, b\.sh.* and 1 more/);
  expect((await judgekitJson(args, { cwd })).report.error).toMatch(/first\.out is an output/);

  const tools = makeContest(['1'], { 'seeds.txt': '0\n' });
  expect((await tools.run('a.sh', '-p', '.', ...SCORED)).report.error).toMatch(/seeds\.txt[\s\S]*-p in/);
});

test('outputs are saved, failed ones too, and replace only their like', async () => {
  const { cwd, run, read } = makeContest(['1 2', 'bad 4']);
  await run('a.sh', ...SCORED, '--save-outputs', 'out');
  expect([read('out/0000.txt'), read('out/0001.txt')]).toEqual(['1\n', 'bad\n']);
  await run('b.sh', ...SCORED, '--save-outputs', 'out', '--no-cache');
  expect(read('out/0001.txt')).toBe('4\n');

  writeFileSync(join(cwd, 'out/0001.txt'), 'by hand');
  expect((await run('a.sh', ...SCORED, '--save-outputs', 'out')).report.error).toMatch(
    /0001\.txt is in the way/,
  );
  expect([read('out/0000.txt'), read('out/0001.txt')]).toEqual(['2\n', 'by hand']);
  expect((await run('a.sh', ...SCORED, '--save-outputs', 'in')).exitCode).toBe(2);
  expect(read('in/0000.txt')).toBe('1 2\n');

  await run('a.sh', 'b.sh', ...SCORED, '--save-outputs', 'both');
  expect([readdirSync(join(cwd, 'both')), read('both/b/0000.txt')]).toEqual([['a', 'b'], '2\n']);
});

testWith('python3')('a random solution starts plainly, and its saved output is the scored one', async () => {
  const { run, read } = makeContest(Array(30).fill('1'), {
    'dice.py': 'import random\nprint(random.randrange(10**12))\n',
  });
  const { report } = await run('dice.py', ...SCORED, '--save-outputs', 'out');

  const [{ cases }] = report.solutions;
  expect(cases.filter(({ warm }) => warm)).toEqual([]);
  expect(cases.map(({ name }) => Number(read(`out/${name}.txt`)))).toEqual(cases.map(({ points }) => points));
});

test('generated cases need no reference', async () => {
  const { run } = makeContest([], { 'judgekit.yaml': 'input: "n:7..7"\ngroups:\n  all: { count: 3 }\n' });
  expect((await run('a.sh', ...SCORED)).report).toMatchObject({ ok: true, solutions: [{ score: 21 }] });
});

testWith('python3')(
  'a solution that runs by its own clock runs once, within the limit or past it',
  async () => {
    const { cwd, run, read } = makeContest(['0.6', '1.1']);
    const source = `import time
seconds = input()
print(seconds, file=open(${JSON.stringify(join(cwd, 'runs'))}, 'a'), flush=True)
while time.process_time() < float(seconds): pass
print(1)
`;
    writeFileSync(join(cwd, 'timed.py'), source);
    const { report } = await run('timed.py', ...SCORED, '-t', '1', '-j', '1', '--no-confine');

    expect(report.solutions[0].cases.map(({ verdict }) => verdict)).toEqual(['AC', 'TLE']);
    expect(read('runs')).toBe('0.6\n1.1\n');
  },
);
