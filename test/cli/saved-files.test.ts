import { join } from 'node:path';
import { expect } from 'vitest';
import { fillTemplate } from '../../jobs/listen/template.ts';
import { parseLanguageFile } from '../../languages/language-file.ts';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { DOUBLING_HASHES, doublingRepository } from '../support/library-checker.ts';
import { casesOf, openFiles, pairs, polygonXml } from '../support/packages.ts';
import { testWith } from '../support/toolchains.ts';

const test = testWith('python3');

const KATTIS = { 'problem.yaml': 'problem_format_version: 2025-09\n', ...pairs('ans', 'data/sample/1') };
const GRADED_XML = polygonXml({
  tests: '<test method="manual"/>',
  files: `<resources><file path="main.py" for-types="python.*">
    <assets><asset name="solution"/></assets></file></resources>`,
});

function utf16(text: string) {
  return Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
}

test.each(['Generators.yaml', 'GENERATORS.YAML', 'generators.yml'])('%s gives its cases', async (name) => {
  const listing = 'data: { secret: { data: { big: { in: "9", ans: "9" } } } }\n';
  const problem = await openFiles({ ...KATTIS, [`generators/${name}`]: listing });
  expect(casesOf(problem).map((one) => one.name)).toEqual(['sample/1', 'secret/big']);
});

test.each([
  ['problem.yml', 'data/sample/1', 'kattis', 'limits: { time_limit: 3 }\n'],
  ['Problem.YML', 'data/secret/1', 'kattis', 'limits: { time_limit: 3 }\n'],
  ['problem.yml', 'testdata/1', 'hydro', 'title: Sum\n'],
])('%s beside %s is a package for %s, with its limits', async (name, stem, format, text) => {
  const config = format === 'hydro' ? { 'testdata/config.yaml': 'time: 3s\n' } : {};
  const problem = await openFiles({ [name]: text, ...config, ...pairs('ans', stem) });
  expect(problem).toMatchObject({ format, limits: { cpuMs: 3000 } });
});

test.each(['Testdata.yaml', 'test_group.yml', '1.yml'])('data/secret/%s gives its settings', async (name) => {
  const problem = await openFiles({
    'problem.yaml': 'problem_format_version: 2025-09\n',
    [`data/secret/${name}`]: 'output_validator_args: [case_sensitive]\n',
    ...pairs('ans', 'data/secret/1'),
  });
  const judging = casesOf(problem)[0]?.settings?.judging ?? problem.judging;
  expect(judging.comparison).toMatchObject({ args: ['case_sensitive'] });
});

test.each(['Submissions.yaml', 'submissions.yml'])('%s says what is expected', async (name) => {
  const { solutions, notices } = await openFiles({
    ...KATTIS,
    'submissions/other/slow.py': '',
    [`submissions/${name}`]: 'other/slow.py: { required: [TLE] }\n',
  });
  expect(solutions).toMatchObject([{ name: 'other/slow.py', expectations: [{ required: ['TLE'] }] }]);
  expect(notices).toEqual([]);
});

test('Hash.json states the hashes, and is hidden from solutions', async () => {
  const { 'math/doubling/hash.json': hashes = '', ...rest }: Record<string, string> = doublingRepository();
  const folder = join(makeFolder({ ...rest, 'math/doubling/Hash.json': hashes }), 'math/doubling');
  const problem = await openProblem(folder, makeFolder());
  expect(casesOf(problem)[0]?.origin).toMatchObject({ hashes: { input: DOUBLING_HASHES['example_00.in'] } });
  expect(problem.secretPaths).toContain(join(folder, 'Hash.json'));
});

test.each(['Languages.yaml', 'languages.yml'])('%s adds its language', async (name) => {
  const row = 'mine: { extensions: [.mine], run: "sh {source}" }\n';
  const cwd = makeFolder({ [`judgekit/${name}`]: row, 'a.mine': 'echo 1\n', ...pairs('out', 'test/1') });
  const { report } = await judgekitJson(['test', 'a.mine'], { cwd, env: { XDG_CONFIG_HOME: cwd } });
  expect(report.solutions).toMatchObject([{ verdict: 'AC' }]);
});

test.each([
  ['cpp:\n\tflags: -O2\n', 'Indent with spaces.'],
  ['cpp:\n  program: g++\n  flags:\u00a0-O2\n', 'no-break or full-width space'],
])('languages.yaml that holds %j gets the advice "%s"', (text, advice) => {
  expect(() => parseLanguageFile(text, 'languages.yaml')).toThrow(advice);
});

test("a grader in UTF-16 is the problem's fault, and no CE", async () => {
  const cwd = makeFolder({
    'p/problem.xml': GRADED_XML,
    'p/main.py': utf16('import solution\n'),
    'p/tests/01': '1\n',
    'p/tests/01.a': '1\n',
    'a.py': 'print(1)\n',
  });
  expect(await judgekitJson(['test', 'a.py', '-p', 'p'], { cwd })).toMatchObject({
    exitCode: 2,
    report: { error: expect.stringContaining('p/main.py is saved as UTF-16') },
  });
});

test('a source in UTF-16 that names its problem is CE, with the cause', async () => {
  const cwd = makeFolder({
    ...pairs('out', 'problems/one/test/1', 'problems/two/test/1'),
    'a.py': utf16('# competitive-verifier: PROBLEM two\nprint(1)\n'),
  });
  const { report } = await judgekitJson(['test', 'a.py', '-p', 'problems'], { cwd });
  expect(report.solutions).toMatchObject([
    { verdict: 'CE', message: expect.stringContaining('a.py is saved as UTF-16') },
  ]);
});

test('a submission in UTF-16 is held to its @EXPECTED_RESULTS@', async () => {
  const source = utf16('# @EXPECTED_RESULTS@: CORRECT\nprint(1)\n');
  const { solutions } = await openFiles({ ...KATTIS, 'submissions/other/a.py': source });
  expect(solutions.map(({ name }) => name)).toEqual(['other/a.py']);
});

test('a template in UTF-16 is not copied', () => {
  const path = join(makeFolder({ 'template.py': utf16('print()\n') }), 'template.py');
  expect(() => fillTemplate(path, 'Main')).toThrow('template.py is saved as UTF-16');
});

test.each<[string, Record<string, string>]>([
  [
    'generators/hand.in',
    { ...KATTIS, 'generators/generators.yaml': 'data: { secret: { data: { a: { copy: hand } } } }\n' },
  ],
  ['main.py', { 'problem.xml': GRADED_XML, 'tests/01': '1\n', 'tests/01.a': '1\n' }],
  ['tests/01', { 'problem.xml': GRADED_XML, 'main.py': 'import solution\n', 'tests/01.a': '1\n' }],
])('a folder in place of %s is named', async (name, files) => {
  const problem = makeFolder({ ...files, [`${name}/notes.txt`]: '' });
  const cwd = makeFolder({ 'a.py': 'print(1)\n' });
  const { report } = await judgekitJson(['test', 'a.py', '-p', problem], { cwd });
  expect(report.error).toContain(`${name}: this is a folder`);
});

test.each([
  ['lines that end in CR', '\r', ''],
  ["Unicode's line separator in a comment", '\n', '  # a\u2028b'],
])('a cause quotes its line from a source with %s', async (_name, end, comment) => {
  const sourceLine = `\tprint([][n])${comment}`;
  const source = ['n = int(input())', 'if n:', sourceLine, ''].join(end);
  const cwd = makeFolder({ 'a.py': source, ...pairs('out', 'test/1') });
  const { report } = await judgekitJson(['test', 'a.py', '--diagnose'], { cwd });
  expect(report.solutions[0].cases[0].diagnosis).toMatchObject({ title: 'IndexError', line: 3, sourceLine });
});
