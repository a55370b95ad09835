import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit, judgekitJson } from '../support/judgekit.ts';
import { DOUBLING_HASHES, DOUBLING_INFO, doublingRepository, printing } from '../support/library-checker.ts';
import { casesOf } from '../support/packages.ts';

const PROBLEM = 'math/doubling';

function open(changes: Record<string, string> = {}) {
  return openProblem(join(makeFolder(doublingRepository(changes)), PROBLEM), makeFolder());
}

async function judge(changes: Record<string, string>, solution = printing('-2 * n')) {
  const cwd = makeFolder({ ...doublingRepository(changes), 'sol.cpp': solution });
  const { report, exitCode } = await judgekitJson(['test', 'sol.cpp', '-p', PROBLEM], { cwd });
  return { exitCode, ...report.solutions[0] };
}

test('info.toml gives numbered cases, the limit and what each solution may get', async () => {
  const problem = await open({ 'info.toml': `\uFEFF${DOUBLING_INFO.replaceAll('\n', '\r\n')}` });
  expect(casesOf(problem)).toMatchObject([
    { name: 'example_00', group: 'sample', origin: { call: null } },
    { name: 'near_max_00', group: 'near_max', origin: { call: { args: ['0'] } } },
    { name: 'near_max_01', origin: { hashes: { answer: DOUBLING_HASHES['near_max_01.out'] } } },
  ]);
  expect(problem).toMatchObject({
    limits: { cpuMs: 2500 },
    solutions: [
      { name: 'sol/correct.cpp', expectations: [{ permitted: ['AC'], required: [] }] },
      { name: 'sol/plus.cpp', expectations: [{ permitted: ['AC', 'WA'], required: ['WA'] }] },
      { name: 'sol/function.cpp', expectations: [{ permitted: ['AC', 'TLE'], required: [] }] },
    ],
  });
});

test('the output limit has room for the longest answer: 2^25 numbers of nine digits', async () => {
  expect((await open()).limits.outputBytes).toBeGreaterThan(2 ** 25 * 10);
});

test.each([
  [{ 'info.toml': 'timelimit = = 2' }, /info\.toml:1: /],
  [{ 'info.toml': DOUBLING_INFO.replace('timelimit = 2.5', '') }, /timelimit is missing/],
  [{ 'info.toml': `interactive = true\n${DOUBLING_INFO}` }, /asks for "interactive"/],
  [{ 'info.toml': DOUBLING_INFO.replace('number = 2', 'number = 3') }, /hash\.json lacks near_max_02\.in/],
  [{ 'info.toml': DOUBLING_INFO.replace('number = 2', 'number = 1') }, /hash\.json lists near_max_01\.in/],
  [{ 'info.toml': DOUBLING_INFO.replace('number = 1', 'number = 2') }, /names gen\/example_01\.in/],
  [{ 'hash.json': '{' }, /hash\.json: this is not JSON/],
  [{ 'params.h': '#define N_MAX (long long)5\n' }, /params\.h does not agree/],
])('a broken problem is refused with its cause: %#', async (changes, message) => {
  await expect(open(changes)).rejects.toThrow(message);
});

test('a params.h that agrees with info.toml may stay', async () => {
  const problem = await open({
    'info.toml': `${DOUBLING_INFO}EPS = 0.000000001\nWORD = "a"\n`,
    'params.h': '#define N_MAX (long long)1000000000000000001\n#define EPS 1e-09\n#define WORD "a"\n',
  });
  expect(problem.name).toBe('doubling');
});

test('verify runs every program, and writes nothing into the repository', async () => {
  const cwd = makeFolder(doublingRepository());
  const before = readdirSync(cwd, { recursive: true });
  const { report } = await judgekitJson(['verify', '-p', PROBLEM], { cwd });
  expect(report.findings.filter(({ severity }: { severity: string }) => severity === 'error')).toEqual([]);
  expect(report.solutions).toMatchObject(
    ['AC', 'WA', 'AC'].map((verdict) => ({ verdict, asExpected: true })),
  );
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
});

test('the checker decides, and an edited parameter makes the cases anew', async () => {
  const cwd = makeFolder({ ...doublingRepository(), 'sol.cpp': printing('-2 * n') });
  const run = async () =>
    (await judgekitJson(['test', 'sol.cpp', '-p', PROBLEM], { cwd })).report.solutions[0];
  expect(await run()).toMatchObject({ verdict: 'AC' });

  writeFileSync(join(cwd, PROBLEM, 'info.toml'), DOUBLING_INFO.replace('000_001', '000_002'));
  const mismatch = { verdict: 'JE', message: expect.stringMatching(/made an input .*hash\.json/s) };
  expect((await run()).cases).toMatchObject([{ verdict: 'AC' }, mismatch, mismatch]);
});

test('an example that was checked out with CRLF keeps its hash, and an edited one does not', async () => {
  expect(await judge({ 'gen/example_00.in': '4\r\n' })).toMatchObject({ verdict: 'AC' });
  expect(await judge({ 'gen/example_00.in': '5\r\n' })).toMatchObject({ verdict: 'JE' });
});

test("an answer that hash.json does not know is the setter's fault", async () => {
  const judged = await judge({ 'sol/correct.cpp': printing('n + 4') });
  expect(judged).toMatchObject({
    exitCode: 2,
    cases: [{ verdict: 'AC' }, { verdict: 'JE' }, { verdict: 'JE' }],
  });
});

test('an export holds params.h, and refuses a solution that is only a function', async () => {
  const exportFrom = async (info: string) => {
    const cwd = makeFolder(doublingRepository({ 'info.toml': info }));
    const { stderr } = await judgekit(['export', '-p', PROBLEM, '--format', 'kattis', '--out', 'out'], {
      cwd,
    });
    return { stderr, names: readdirSync(cwd, { recursive: true }).join('\n') };
  };
  expect((await exportFrom(DOUBLING_INFO)).stderr).toContain('function.cpp is built with a grader');

  const { names } = await exportFrom(DOUBLING_INFO.replace(/\[\[solutions]]\nname = "function[^[]*/, ''));
  expect(names).toMatch(/input_validators.*params\.h/);
});

test.runIf(process.platform === 'linux')('a solution cannot include the reference', async () => {
  expect(await judge({}, `#include "${PROBLEM}/sol/correct.cpp"\n`)).toMatchObject({ verdict: 'CE' });
});
