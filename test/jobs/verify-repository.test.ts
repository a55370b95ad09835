import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { describe, expect, test } from 'vitest';
import { runRepository } from '../../jobs/verify/repository.ts';
import { DOUBLER, kattisProblem, MIXED_CONTEST } from '../support/contest.ts';
import { makeFolder } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { pairs } from '../support/packages.ts';

const FOLDERS = ['a', 'b <i>', 'c', 'day 2/题'];
const VERIFY = ['verify', '--runs', '0'];

const outline = ({ problems }) =>
  problems.map(({ folder, ok, error, findings, solutions }) => ({
    folder,
    ok,
    error,
    findings,
    verdicts: solutions?.map(({ name, verdict }) => [name, verdict]),
  }));
const listTree = (folder: string) => readdirSync(folder, { recursive: true }).sort();

describe('a folder of problems', () => {
  test('gives each a row in every form, goes on past a broken one, and is not written to', async () => {
    const [cwd, out] = [makeFolder(MIXED_CONTEST), makeFolder()];
    const before = listTree(cwd);
    const flags = ['json-file', 'junit', 'html', 'csv'].flatMap((flag) => [`--${flag}`, join(out, flag)]);
    const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: cwd, GITHUB_STEP_SUMMARY: join(out, 'summary') };
    const { stdout, exitCode } = await judgekit([...VERIFY, ...flags], { cwd, env });
    const read = (name: string) => readFileSync(join(out, name), 'utf8');

    expect(exitCode).toBe(1);
    expect(listTree(cwd)).toEqual(before);

    const report = JSON.parse(read('json-file'));
    expect(report).toMatchObject({ schema: 1, ok: false, job: 'verify', problemCount: 4 });
    expect(report.problems.map(({ folder }) => folder)).toEqual(FOLDERS);
    expect(report.problems.map(({ ok }) => ok)).toEqual([true, false, false, true]);
    expect(report.problems[2].error).toContain('judgekit.yaml');

    expect(stdout.match(/^\[\d\/4\] /gm)).toEqual(['[1/4] ', '[2/4] ', '[3/4] ', '[4/4] ']);
    expect(stdout).toMatch(/^\[\d\/4\] ERROR c {2}/m);
    expect(stdout).toMatch(/── b <i>[\s\S]*error solution-verdict/);
    expect(stdout).toContain('FAIL 2 of 4 problems passed, 1 failed, 1 could not be verified');
    expect(stdout).toContain('::error file=b <i>/submissions/accepted/wrong.sh,');
    expect(stdout).toContain('::error title=error%3A c::');

    const { testsuite } = new XMLParser({ ignoreAttributes: false }).parse(read('junit')).testsuites;
    expect(testsuite.map((suite) => [suite['@_name'], suite['@_failures'], suite['@_errors']])).toEqual([
      ['a', '0', '0'],
      ['b <i>', '1', '0'],
      ['c', '0', '1'],
      ['day 2/题', '0', '0'],
    ]);

    const csvRows = read('csv').trim().split('\r\n');
    expect(csvRows.map((row) => row.split(',')[2])).toEqual(['result', 'PASS', 'FAIL', 'ERROR', 'PASS']);
    expect(read('summary')).toContain('<td><code>FAIL</code></td><td><code>b &lt;i&gt;</code></td>');
    expect(read('html').match(/<details class="card problem">/g)).toHaveLength(4);
    expect(read('html')).not.toContain('b <i>');

    // Each file is known for a report, so a later run may replace it.
    expect((await judgekit([...VERIFY, '-p', 'a', ...flags], { cwd })).exitCode).toBe(0);
  });

  test('gives a problem the findings and verdicts that it gets alone', async () => {
    const cwd = makeFolder(MIXED_CONTEST);
    const { report } = await judgekitJson([...VERIFY, '--no-cache'], { cwd });
    const problems = [];
    for (const folder of FOLDERS)
      problems.push({ folder, ...(await judgekitJson([...VERIFY, '-p', folder], { cwd })).report });

    expect(outline(report)).toEqual(outline({ problems }));
  });

  test('adds up the results that were reused', async () => {
    const cwd = makeFolder({ ...kattisProblem('a'), ...kattisProblem('b') });
    await judgekit(VERIFY, { cwd });
    writeFileSync(join(cwd, 'b/submissions/accepted/new.sh'), `# ${cwd}\n${DOUBLER}`);

    const { report } = await judgekitJson(VERIFY, { cwd });
    expect([report.reused, ...report.problems.map(({ reused }) => reused)]).toEqual([4, 2, 2]);
  });

  test('that is named like a built-in problem is not taken for it', async () => {
    const { report } = await judgekitJson(VERIFY, { cwd: makeFolder(kattisProblem('pca-first')) });
    expect(outline(report)).toMatchObject([{ folder: './pca-first', ok: true }]);
    expect(report.problems[0].solutions).toHaveLength(1);
  });

  test('keeps each program from the files of the others', async () => {
    const cwd = makeFolder({ ...kattisProblem('a'), ...kattisProblem('b') });
    const peek = `cat '${cwd}/a/data/secret/1.ans' || { ${DOUBLER.trim()}; }\n`;
    writeFileSync(join(cwd, 'b/submissions/accepted/peek.sh'), peek);

    expect((await judgekitJson(VERIFY, { cwd })).exitCode).toBe(0);
    expect((await judgekitJson([...VERIFY, '--no-confine'], { cwd })).exitCode).toBe(1);
  });
});

describe('what -p names', () => {
  test('may be several things, each verified once, and a missing one has its row', async () => {
    const cwd = makeFolder(MIXED_CONTEST);
    const names = ['day 2', 'a', './a/', 'gone'].flatMap((name) => ['-p', name]);
    const { report, exitCode } = await judgekitJson([...VERIFY, ...names], { cwd });

    expect(exitCode).toBe(1);
    expect(outline(report)).toMatchObject([
      { folder: 'day 2/题', ok: true },
      { folder: 'a', ok: true },
      { folder: 'gone', error: expect.stringContaining('"gone"') },
    ]);
  });

  test.each([
    ['a package', kattisProblem('p', kattisProblem('attachments/q'))],
    ['loose cases in groups', pairs('out', 'p/easy/1', 'p/hard/1')],
  ])('is one problem if it is %s', async (_, files) => {
    const { report } = await judgekitJson([...VERIFY, '-p', 'p'], { cwd: makeFolder(files) });
    expect(report).toMatchObject({ job: 'verify', findings: expect.any(Array) });
    expect(report).not.toHaveProperty('problems');
  });

  test('is several if it is a contest of loose cases', async () => {
    const cwd = makeFolder(pairs('out', 'p/a/test/1', 'p/b/test/1'));
    const { report } = await judgekitJson([...VERIFY, '-p', 'p'], { cwd });
    expect(report.problems.map(({ folder }) => folder)).toEqual(['p/a', 'p/b']);
  });

  test.each([
    ['an input', { '1.in': '1\n' }],
    ['a case', pairs('out', '1')],
    ['a folder of cases', pairs('out', 'tests/1')],
  ])('is the packages below it, though %s lies beside them', async (_, stray) => {
    const { report } = await judgekitJson(VERIFY, { cwd: makeFolder({ ...kattisProblem('a'), ...stray }) });
    expect(report.problems).toMatchObject([{ folder: 'a', ok: true }]);
  });

  test('is an error if it holds no problem', async () => {
    const { report, exitCode } = await judgekitJson(VERIFY, { cwd: makeFolder({ 'docs/a.md': '' }) });
    expect([exitCode, report.ok, report.problems]).toEqual([2, false, undefined]);
  });

  test('must be one problem for --watch', async () => {
    const { stderr, exitCode } = await judgekit(['verify', '--watch'], { cwd: makeFolder(MIXED_CONTEST) });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('--watch follows one problem')]);
  });
});

test('shards share out the problems, and merge to the report of one run', async () => {
  const [cwd, out] = [makeFolder(MIXED_CONTEST), makeFolder()];
  const runShard = async (shard: string, name: string, ...flags: string[]) =>
    judgekit([...VERIFY, '--shard', shard, '--json-file', join(out, name), ...flags], { cwd });
  const merge = (...names: string[]) => judgekitJson(['merge', ...names], { cwd: out });

  const exitCodes = [];
  for (const index of [1, 2, 3]) exitCodes.push((await runShard(`${index}/3`, `${index}`)).exitCode);
  expect(exitCodes).toEqual([0, 1, 1]);

  const merged = await merge('3', '1', '2');
  expect(merged.exitCode).toBe(1);
  expect(merged.report).not.toHaveProperty('shard');
  expect(outline(merged.report)).toEqual(outline((await judgekitJson(VERIFY, { cwd })).report));

  await runShard('3/3', 'strict', '--strict');
  expect((await merge('1', '2', 'strict')).report.error).toContain('from another run');
  expect((await merge('1', '2')).report.error).toContain('A shard is missing');

  const first = JSON.parse(readFileSync(join(out, '1'), 'utf8'));
  writeFileSync(join(out, 'cut'), JSON.stringify({ ...first, problems: first.problems.slice(1) }));
  expect((await merge('cut', '2', '3')).report.error).toContain('each of the 4 problems once');

  expect(await runShard('5/5', 'empty')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('EMPTY'),
  });
});

test('shards of different commits do not merge, and one outside Git does', async () => {
  const files = { ...kattisProblem('a'), ...kattisProblem('b') };
  const [checkout, copy, out] = [makeFolder(files), makeFolder(files), makeFolder()];
  const runShard = (cwd: string, shard: string, name: string) =>
    judgekit([...VERIFY, '--shard', shard, '--json-file', join(out, name)], { cwd });
  const merge = (name: string) => judgekitJson(['merge', 'first', name], { cwd: out });

  await commitAll(checkout);
  await runShard(checkout, '1/2', 'first');
  await runShard(checkout, '2/2', 'same');
  await runShard(copy, '2/2', 'copied');
  writeFileSync(join(checkout, 'a/data/secret/1.ans'), '9\n');
  await commitAll(checkout);
  await runShard(checkout, '2/2', 'later');

  expect([(await merge('same')).exitCode, (await merge('copied')).exitCode]).toEqual([0, 0]);
  expect(await merge('later')).toMatchObject({
    exitCode: 2,
    report: { error: expect.stringContaining('later is from another commit than first') },
  });
});

describe('many problems', () => {
  const COUNT = 16;
  const makeMany = () =>
    makeFolder(
      Object.assign({}, ...Array.from({ length: COUNT }, (_, index) => kattisProblem(`p${index + 10}`))),
    );

  test.runIf(process.platform === 'linux')(
    'are open a few at a time, and leave no descriptor behind',
    async () => {
      const descriptorCounts = [];
      let [openCount, mostOpen] = [0, 0];
      const emit = ({ type }) => {
        if (type === 'problems-found' || type === 'problem-verified')
          descriptorCounts.push(readdirSync('/proc/self/fd').length);
        openCount += Number(type === 'started') - Number(type === 'problem-verified');
        mostOpen = Math.max(mostOpen, openCount);
      };
      const options = { problem: makeMany(), runs: 0, jobs: 1 };
      const report = await runRepository(options, { emit, signal: new AbortController().signal });

      expect(report).toMatchObject({ ok: true, problemCount: COUNT });
      expect(mostOpen).toBe(2);
      expect(descriptorCounts.at(-1) - descriptorCounts[0]).toBeLessThan(5);
    },
  );

  test('give what there is after an interrupt', async () => {
    const controller = new AbortController();
    const emit = ({ type }) => type === 'problem-verified' && controller.abort();
    const report = await runRepository(
      { problem: makeMany(), runs: 0, jobs: 1 },
      { emit, signal: controller.signal },
    );

    expect(report).toMatchObject({ ok: false, interrupted: true, problemCount: COUNT });
    expect(report.problems.some(({ ok }) => ok)).toBe(true);
    expect(report.problems.every(({ ok, interrupted }) => ok || interrupted)).toBe(true);
    expect(report.problems.length).toBeLessThanOrEqual(2);
  });
});

test('a problem that has lost its judgekit.yaml fails the run, and is told so', async () => {
  const cwd = makeFolder({ 'a/judgkit.yaml': '', 'a/solutions/accepted/a.sh': '' });
  const { report, exitCode } = await judgekitJson(['verify'], { cwd });
  expect(exitCode).toBe(1);
  expect(report.problems).toMatchObject([
    { folder: 'a', error: expect.stringContaining('no judgekit.yaml') },
  ]);
});
