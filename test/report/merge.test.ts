import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emptyScoring } from '../../model/scoring.ts';
import { mergeShards } from '../../report/merge/job.ts';
import { makeReportSchema, REPORT_SCHEMA_PATH } from '../../scripts/report-schema.ts';
import { RIGHT_SUM, sumCases, wrongOn } from '../cli/sums.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';
import { caseResult, solutionResult, testReport } from './sample-reports.ts';

const MEASURED = ['wallMs', 'cpuMs', 'peakBytes', 'elapsedMs'];

function withoutFigures(report: unknown) {
  return JSON.parse(JSON.stringify(report, (key, value) => (MEASURED.includes(key) ? undefined : value)));
}

async function runShard(
  cwd: string,
  args: string[],
  shard: string,
  name = `shard-${shard.replace('/', '-')}.json`,
) {
  await judgekit([...args, '--shard', shard, '--json-file', name], { cwd });
  return join(cwd, name);
}

async function expectSameAsOneRun(cwd: string, args: string[], count = 3) {
  const shards = Array.from({ length: count }, (_, index) => `${count - index}/${count}`);
  const paths = await Promise.all(shards.map((shard) => runShard(cwd, args, shard)));
  const merged = await judgekitJson(['merge', ...paths], { cwd });
  expect(withoutFigures(merged)).toEqual(withoutFigures(await judgekitJson(args, { cwd })));
  return merged.report;
}

test('merged shards are the report of one run, scores and compile errors included', async () => {
  const cwd = makeFolder({
    'judgekit.yaml': `reference: right.sh
input: a:1..99 b:1..9
groups:
  small: { count: 4, input: { a: 1..9 }, score: 30 }
  large: { count: 60, input: { a: 10..99 }, score: 70 }
`,
    'right.sh': RIGHT_SUM,
    'a.sh': RIGHT_SUM,
    'b.sh': wrongOn('??'),
    'c.ts': 'const = ;\n',
  });
  const { solutions } = await expectSameAsOneRun(cwd, ['test', 'a.sh', 'b.sh', 'c.ts']);
  expect(solutions).toMatchObject([{ score: 100 }, { score: 30 }, { verdict: 'CE' }]);
});

test('also with --fail-fast, a baseline, and more shards than cases', async () => {
  const cwd = makeFolder({ ...sumCases(7), 'a.sh': wrongOn('1|2'), 'b.sh': wrongOn('1|4|5') });
  await judgekit(['test', 'a.sh', '--json-file', 'base.json'], { cwd });
  const gated = ['test', 'b.sh', '--baseline', 'base.json'];
  expect((await expectSameAsOneRun(cwd, [...gated, '--fail-fast'], 2)).solutions[0].cases).toHaveLength(4);
  expect((await expectSameAsOneRun(cwd, [...gated, '--case', 'test/5'], 2)).changes).toHaveLength(5);
});

test('merge replaces the baseline of its shards only with a run that passes', async () => {
  const cwd = makeFolder({ ...sumCases(4), 'a.sh': wrongOn('1') });
  await judgekit(['test', 'a.sh', '--json-file', 'base.json'], { cwd });
  const readBase = () => readFileSync(join(cwd, 'base.json'), 'utf8');
  const before = readBase();
  async function merge(source, pattern = 'shard-*.json') {
    writeFileSync(join(cwd, 'a.sh'), source);
    for (const shard of ['1/2', '2/2'])
      await runShard(cwd, ['test', 'a.sh', '--baseline', 'base.json'], shard);
    return (await judgekit(['merge', pattern, '--json-file', 'base.json'], { cwd })).exitCode;
  }

  expect([await merge(wrongOn('1|2')), readBase()]).toEqual([1, before]);
  expect([await merge(RIGHT_SUM, 'shard-1-2.json'), readBase()]).toEqual([2, before]);
  expect([await merge(RIGHT_SUM, 'lost-*.json'), readBase()]).toEqual([2, before]);
  expect(await merge(RIGHT_SUM)).toBe(0);
  expect(JSON.parse(readBase()).solutions[0].verdict).toBe('AC');
});

test('merged shards of stress give the counterexample of one run', async () => {
  const cwd = makeFolder({ 'a.sh': wrongOn('*37'), 'right.sh': RIGHT_SUM, 'b.sh': RIGHT_SUM, blocked: '' });
  // Nothing can be saved below a file, so no shard's saved case is in another's way.
  const hunt = [
    '--reference',
    'right.sh',
    '--input',
    'a:1..999 b:1..9',
    '--seed',
    's',
    '--save',
    'blocked/cases',
  ];
  const failing = await expectSameAsOneRun(cwd, ['stress', 'a.sh', ...hunt, '--runs', '3000'], 2);
  expect(failing.counterexample.input).toMatch(/37 1\n/);
  expect(await expectSameAsOneRun(cwd, ['stress', 'b.sh', ...hunt, '--runs', '41'], 2)).toMatchObject({
    ok: true,
    runs: 41,
  });
});

test('a missing, repeated or foreign shard is refused', async () => {
  const cwd = makeFolder({ ...sumCases(2), 'a.sh': RIGHT_SUM });
  const args = ['test', 'a.sh'];
  const [first, second, ofThree, otherLimit] = await Promise.all([
    runShard(cwd, args, '1/2'),
    runShard(cwd, args, '2/2'),
    runShard(cwd, args, '2/3'),
    runShard(cwd, [...args, '-t', '3'], '2/2', 'limit.json'),
  ]);
  writeFileSync(join(cwd, 'test/1.out'), '7\n');
  const otherAnswer = await runShard(cwd, args, '2/2', 'answer.json');
  writeFileSync(join(cwd, 'test/1.out'), '2\n');
  writeFileSync(join(cwd, 'a.sh'), wrongOn('1'));
  const otherSolution = await runShard(cwd, args, '2/2', 'solution.json');

  expect(mergeShards([first, second]).ok).toBe(true);
  expect(() => mergeShards([first])).toThrow('missing: 2/2');
  expect(() => mergeShards([first, second, second])).toThrow('Shard 2/2 is repeated');
  for (const foreign of [ofThree, otherLimit, otherAnswer, otherSolution]) {
    expect(() => mergeShards([first, foreign])).toThrow('from another run');
  }
});

for (const [tool, solution, source, dependency, text] of [
  ['gcc', 'a.c', '#include "lib/n.h"\nint main(){return N-N;}', 'lib/n.h', '#define N 1\n'],
  ['python3', 'a.py', 'import helper\n', 'helper.py', 'N = 1\n'],
  ['node', 'a.ts', "import { N } from './lib/n';\nconsole.log(N);", 'lib/n.ts', 'export const N = 1;\n'],
]) {
  testWith(tool)(`shards of ${solution} are refused if ${dependency} was edited between them`, async () => {
    const cwd = makeFolder({ ...sumCases(2), [solution]: source, [dependency]: text });
    const first = await runShard(cwd, ['test', solution], '1/2');
    const second = await runShard(cwd, ['test', solution], '2/2');
    writeFileSync(join(cwd, dependency), text.replace('1', '2'));
    const edited = await runShard(cwd, ['test', solution], '2/2', 'edited.json');

    expect(mergeShards([first, second])).toMatchObject({ solutions: [{ cases: [{}, {}] }] });
    const { exitCode, stderr } = await judgekit(['merge', first, edited], { cwd });
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/from another run.*\n.*same version of judgekit, solutions/);
  });
}

test.each(['sum', 'min', 'max', 'average', 'all-or-nothing'] as const)(
  'shards scored by %s merge',
  (aggregation) => {
    const scoring = { ...emptyScoring('all', 10, aggregation), groups: ['even', 'odd'] };
    const cases = [caseResult(0), caseResult(1, 'WA')];
    const files = cases.map((result, index) => {
      const shard = { index: index + 1, count: 2, runHash: 'h' };
      return [
        `${index}.json`,
        JSON.stringify(testReport([solutionResult('a', [result])], { caseCount: 2, scoring, shard })),
      ];
    });
    const folder = makeFolder(Object.fromEntries(files));
    const score = { sum: 5, min: 0, max: 10, average: 5, 'all-or-nothing': 0 }[aggregation];
    expect(mergeShards(files.map(([name]) => join(folder, name)))).toMatchObject({
      solutions: [{ score, cases }],
    });
  },
);

test.each([
  [
    { scoring: { ...emptyScoring('all', 1, 'sum'), subtasks: [{ name: 7 }] } },
    'scoring.subtasks[0].name is wrong',
  ],
  [{ shard: { index: 0, count: 1, runHash: 'h' } }, 'shard.index is wrong'],
  [{ job: 'export' }, 'job is wrong'],
  [{ job: 'verify' }, 'problems is wrong'],
])('a shard with %j is refused', (fields, message) => {
  const report = { ...testReport([], { shard: { index: 1, count: 1, runHash: 'h' } }), ...fields };
  expect(() => mergeShards([join(makeFolder({ 'a.json': JSON.stringify(report) }), 'a.json')])).toThrow(
    message,
  );
});

test('the schema of stored reports follows their types: run `npm run schema` after changing one', () => {
  const text = JSON.stringify(makeReportSchema());
  expect(JSON.parse(readFileSync(REPORT_SCHEMA_PATH, 'utf8'))).toEqual(JSON.parse(text));
  // A type that the generator cannot follow becomes {}, which would let anything through. Under "not", it forbids a field.
  expect(text.match(/(?<!"not"):\{\}/g)).toBeNull();
});

test('merge expands a pattern that the shell left alone', async () => {
  const cwd = makeFolder({ ...sumCases(2), 'a.sh': RIGHT_SUM });
  await Promise.all(['1/2', '2/2'].map((shard) => runShard(cwd, ['test', 'a.sh'], shard)));
  const { report } = await judgekitJson(['merge', 'shard-*.json'], { cwd });
  expect(report).toMatchObject({ ok: true, solutions: [{ cases: [{ index: 0 }, { index: 1 }] }] });
});
