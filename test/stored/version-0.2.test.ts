// 0.2/ holds what version 0.2.0 wrote and the files that it was given. It is never edited, so each test takes a copy.
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const STORED = join(import.meta.dirname, '0.2');
const UNSIGNED = 'problems/sum/solutions/partial/unsigned.py';
const SCORER = '-p scores/in --scorer scores/score.py --minimize';

const readText = (...path: string[]) => readFileSync(join(...path), 'utf8');
const readReport = (name: string) => JSON.parse(readText(STORED, 'reports', `${name}.json`));
const readFolder = (...path: string[]) =>
  Object.fromEntries(readdirSync(join(...path)).map((name) => [name, readText(...path, name)]));
const listVerdicts = ({ solutions: [{ cases }] }) => cases.map(({ name, verdict }) => `${name} ${verdict}`);

function copyStored() {
  const folder = makeFolder();
  cpSync(STORED, folder, { recursive: true });
  return folder;
}

const run = (line: string, cwd = copyStored()) => judgekitJson(line.split(' '), { cwd });

/** Every field, at any depth, such as `.solutions[].cases[].verdict`. Whether a start is `warm` depends on the host. */
function listFields(value: unknown, path = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => listFields(item, `${path}[]`));
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value)
    .filter(([key]) => key !== 'warm')
    .flatMap(([key, inner]) => [`${path}.${key}`, ...listFields(inner, `${path}.${key}`)]);
}

const SUM_VERIFIED = { ok: true, findings: [], solutions: [{ score: 30, asExpected: true }] };
const REPORTS = [
  {
    name: 'test',
    line: `test ${UNSIGNED} -p problems/sum`,
    values: {
      ok: false,
      solutions: [
        {
          score: 30,
          cases: [
            ...Array(3).fill({ group: 'positive', verdict: 'AC' }),
            { verdict: 'RE', diagnosis: { title: 'AssertionError', line: 2 } },
            { verdict: 'RE' },
          ],
        },
      ],
    },
  },
  {
    name: 'stress',
    line: 'stress zero.py -p pca-first --seed 1 --runs 20',
    values: { ok: false, counterexample: { verdict: 'WA', actual: '0\n' } },
  },
  { name: 'verify', line: 'verify -p problems/sum --runs 0 --no-cache', values: SUM_VERIFIED },
  {
    name: 'repository',
    line: 'verify -p problems --runs 0 --no-cache',
    values: {
      ok: true,
      problems: [
        { folder: 'problems/sum', ...SUM_VERIFIED },
        { folder: 'problems/twice', solutions: [{ verdict: 'AC' }] },
      ],
    },
  },
  {
    name: 'mutate',
    line: 'mutate -p lift --runs 100 --group random',
    values: {
      ok: false,
      mutants: [
        { status: 'killed' },
        { to: 'weight < limit', holes: [{ expected: 'YES\n', actual: 'NO\n' }] },
      ],
    },
  },
  {
    name: 'library',
    line: 'test library/sum.py -p problems --no-cache',
    values: { ok: true, library: { sourceCount: 1 }, solutions: [{ verdict: 'AC', score: 100 }] },
  },
  {
    name: 'scores',
    line: `test scores/sweep.py scores/plain.py ${SCORER}`,
    values: {
      solutions: [{ exactScore: '24' }, { exactScore: '34' }],
      optimization: {
        goal: 'minimize',
        comparisons: [
          { rank: 1, better: 2 },
          { rank: 2, worse: 2 },
        ],
      },
    },
  },
];

describe('the reports of version 0.2', () => {
  test.each(REPORTS.filter(({ name }) => name !== 'verify'))(
    '$name merges whole from its shards',
    async ({ name, values }) => {
      const { report } = await run(`merge reports/${name}-shard-1.json reports/${name}-shard-2.json`, STORED);
      expect(report).toMatchObject(readReport(name));
      expect(report).toMatchObject(values);
    },
  );

  testWith('python3', 'gcc').each(REPORTS)(
    '$name is replaced by a run with the same values and every field',
    async ({ name, line, values }) => {
      const { report } = await run(`${line} --json-file reports/${name}.json`);
      const fields = listFields(report);
      expect([readReport(name), report]).toMatchObject([values, values]);
      expect(listFields(readReport(name)).filter((field) => !fields.includes(field))).toEqual([]);
    },
  );

  testWith('python3')('serve as a baseline, and are known as reports in every format', async () => {
    const files = '--junit reports/test.xml --csv reports/test.csv --html reports/test.html';
    const { report, exitCode } = await run(
      `test ${UNSIGNED} -p problems/sum --baseline reports/test.json ${files}`,
    );
    expect([report.changes, report.solutions[0].verdict, exitCode]).toEqual([[], 'RE', 0]);
  });

  testWith('python3')('hold a solution to its stored scores', async () => {
    const cwd = copyStored();
    cpSync(join(cwd, 'scores/plain.py'), join(cwd, 'scores/sweep.py'));
    const { report, exitCode } = await run(
      `test scores/sweep.py scores/plain.py ${SCORER} --baseline reports/scores.json`,
      cwd,
    );
    expect([report.changes, exitCode]).toMatchObject([
      [{ kind: 'worse-score', solution: 'scores/sweep.py' }],
      1,
    ]);
  });
});

describe('the files of version 0.2', () => {
  test.each(JSON.parse(readText(STORED, 'descriptions.json')))(
    '$description gives the same bytes',
    async ({ description, sha256 }) => {
      const cwd = makeFolder();
      await judgekit(['gen', '--input', description, '--seed', '1', '--count', '5', '--out', 'inputs'], {
        cwd,
      });
      const inputs = [1, 2, 3, 4, 5].map((index) => readText(cwd, 'inputs', `${index}.in`));
      expect(createHash('sha256').update(inputs.join('')).digest('hex')).toBe(sha256);
    },
  );

  testWith('python3')('varied shapes and lines of arguments give the same cases', async () => {
    const cwd = copyStored();
    await run('gen -p problems/sum --out again', cwd);
    expect(readFolder(cwd, 'again')).toEqual(readFolder(STORED, 'generated'));
  });

  testWith('python3')('outputs are saved under the same names', async () => {
    const cwd = copyStored();
    await run(`test scores/sweep.py ${SCORER} --save-outputs again`, cwd);
    expect(readFolder(cwd, 'again')).toEqual(readFolder(STORED, 'scores/out'));
  });

  testWith('python3').each([
    [`test ${UNSIGNED} -p saved`, ['stress-1 RE'], 1],
    ['test problems/sum/sum.py -p saved', ['stress-1 AC'], 0],
    ['test contest/a', ['sample/1 AC', 'regressions/run-1 RAN', 'regressions/stress-1 RE'], 1],
    [
      'test problems/sum/sum.py -p contest/a',
      ['sample/1 AC', 'regressions/run-1 RAN', 'regressions/stress-1 RAN'],
      0,
    ],
  ])('"%s" finds the saved cases', async (line, verdicts, expectedExitCode) => {
    const { report, exitCode } = await run(line);
    expect([listVerdicts(report), exitCode]).toEqual([verdicts, expectedExitCode]);
  });

  testWith('python3')('the case that mutate saved still closes the hole', async () => {
    const { report, exitCode } = await run('mutate -p lift --runs 0');
    expect([report.mutants[1].killedBy, exitCode]).toEqual([
      { case: 'regressions/mutant-1', verdict: 'WA' },
      0,
    ]);
  });

  testWith('python3')('a folder from listen keeps its title, limits and named files', async () => {
    const { report } = await run('test contest/b');
    expect(report).toMatchObject({ problem: 'B. Paint', limits: { cpuMs: 2500, memoryBytes: 2 ** 28 } });
    expect(listVerdicts(report)).toEqual(['sample/1 AC']);
  });

  test('an interactive one still asks for its interactor', async () => {
    const { report, exitCode } = await run('test contest/c');
    expect([report.error, exitCode]).toEqual([expect.stringContaining('interactive'), 2]);
  });

  testWith('gcc').each([
    ['run languages/twice.script', '42\n'],
    ['run languages/times.c --language c-tripled', '63\n'],
  ])('languages.yaml serves "%s"', async (line, stdout) => {
    const cwd = copyStored();
    const env = { XDG_CONFIG_HOME: join(cwd, 'config') };
    expect((await judgekit(line.split(' '), { cwd, env, input: '21\n' })).stdout).toBe(stdout);
  });
});
