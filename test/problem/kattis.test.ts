import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { minimatch } from 'minimatch';
import { expect, test } from 'vitest';
import { scoreCases } from '../../judge/score.ts';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from '../support/folder.ts';
import { casesOf, openFiles, pairs, resultsFailing } from '../support/packages.ts';

const NEW = 'problem_format_version: 2025-09\n';
const SCORED = `${NEW}type: scoring\n`;
const ONE_CASE = pairs('ans', 'data/secret/1');

test('a legacy package gives its cases in lexicographic order, its limits and inherited flags', async () => {
  const problem = await openFiles({
    'problem.yaml': 'name: Halves\nvalidator_flags: float_tolerance 1e-6\nlimits: {memory: 64, output: 2}\n',
    'data/secret/strict/testdata.yaml': 'output_validator_flags: case_sensitive\n',
    ...pairs('ans', 'data/sample/1', 'data/secret/10', 'data/secret/9', 'data/secret/strict/deep/a'),
    'submissions/accepted/a.py': '',
    'submissions/accepted/b.scala': '',
    'submissions/accepted/c.py': '#!/usr/bin/python2\n',
    'submissions/wrong_answer/w.c': '',
    'input_validators/v.viva': '',
  });
  expect(casesOf(problem).map(({ name }) => name)).toEqual([
    'sample/1',
    'secret/10',
    'secret/9',
    'secret/strict/deep/a',
  ]);
  expect(problem).toMatchObject({
    name: 'Halves',
    limits: { memoryBytes: 64 << 20, outputBytes: 2 << 20 },
    judging: { comparison: { rules: 'kattis', args: ['float_tolerance', '1e-6'] } },
    timeLimitRule: { multiplier: 5, resolutionMs: 1000, solutions: [{ name: 'accepted/a.py' }] },
    saveFolder: null,
  });
  expect(casesOf(problem)[3]?.settings?.judging?.comparison).toEqual({
    rules: 'kattis',
    args: ['float_tolerance', '1e-6', 'case_sensitive'],
  });
  expect(problem.notices.join()).toMatch(/v\.viva.*accepted\/b\.scala, accepted\/c\.py/);
});

test.each([
  ['problem.yaml', `${NEW}limits: {time_limit: 1.1}\n`, 1100],
  ['.timelimit', '\uFEFF2.5\r\n', 2500],
  ['domjudge-problem.ini', "name='A'\r\ntimelimit='3'\r\n", 3000],
  ['domjudge-problem.ini', 'TimeLimit = 4\n', 4000],
])('the time limit may stand in %s', async (name, text, cpuMs) => {
  const problem = await openFiles({ 'problem.yaml': '', ...ONE_CASE, [name]: text });
  expect(problem).toMatchObject({ limits: { cpuMs }, timeLimitRule: null });
});

test('a 2025-09 package has constants, settings for one case, and an .out that is no answer', async () => {
  const problem = await openFiles({
    'problem.yaml': `${NEW}constants: {eps: 1.0e-3, n: {value: 010, tex: ten}}\n`,
    'data/secret/test_group.yaml':
      'output_validator_args: [float_tolerance, "{{eps}}"]\ninput_validator_args: {v: [big]}\n',
    ...pairs('ans', 'data/secret/1', 'data/secret/more/2', 'data/secret/2 copy', 'data/invalid_output/1'),
    'data/secret/1.out': 'other\n',
    'data/secret/1.yaml': 'args: [--fast]\n',
    'data/secret/1.files/sub/table.txt': '',
    'input_validators/v.py': '',
  });
  const [first, second, ...rest] = casesOf(problem);
  expect(rest).toEqual([]);
  expect(problem.judging.comparison).toEqual({ rules: 'kattis', args: ['float_tolerance', '1.0e-3'] });
  expect(problem.solutionConstants).toMatchObject({ n: '010', 'n.value': '010', 'n.tex': 'ten' });
  expect(first).toMatchObject({
    origin: { answer: { path: expect.stringMatching(/1\.ans$/) } },
    settings: {
      solutionArgs: ['--fast'],
      files: { 'sub/table.txt': {} },
      validators: [{ args: ['big', '--fast'] }],
    },
  });
  expect([second?.group, second?.settings]).toEqual(['secret', undefined]);
  expect(problem.notices.join()).toMatch(/2 copy\.in.*data\/invalid_output/);
});

test('submissions.yaml replaces the rule of a folder, and adds to it by globs', async () => {
  const { solutions, timeLimitRule } = await openFiles({
    'problem.yaml': NEW,
    ...ONE_CASE,
    'submissions/submissions.yaml': `
time_limit_exceeded: {permitted: [AC, WA, TLE]}
"*/{slow,other}.py": {"secret/{ a }*": {permitted: [AC]}}
accepted/dir: {language: python3, entrypoint: go.py, use_for_time_limit: false}`,
    'submissions/time_limit_exceeded/slow.py': '',
    'submissions/accepted/dir/go.py': '',
  });
  const [folder, slow] = solutions;
  expect(folder?.source).toMatchObject({ language: 'python', entryPoint: 'go.py' });
  expect(slow?.expectations[0]).toEqual({
    cases: null,
    permitted: ['AC', 'WA', 'OLE', 'TLE'],
    required: ['TLE'],
    outputLimitHidesTimeout: true,
  });
  const glob = slow?.expectations[1]?.cases ?? '';
  expect(['secret/a1', 'secret/a/1', 'secret/b'].map((name) => minimatch(name, glob))).toEqual([
    true,
    true,
    false,
  ]);
  expect(timeLimitRule?.solutions[1]?.expectations.map(({ cases }) => cases)).toEqual([glob]);
});

test('2025-09 scores leave out the samples and follow require_pass', async () => {
  const problem = await openFiles({
    'problem.yaml': `${NEW}type: scoring\n`,
    'data/secret/a/test_group.yaml': 'max_score: 40\nrequire_pass: sample\n',
    'data/secret/b/test_group.yaml': 'max_score: 60\nscore_aggregation: sum\n',
    ...pairs(
      'ans',
      'data/sample/1',
      'data/secret/a/1',
      'data/secret/a/2',
      'data/secret/b/1',
      'data/secret/b/x/2',
    ),
  });
  const score = (...wrong: string[]) => scoreCases(problem.scoring, resultsFailing(problem, ...wrong)).score;
  expect([score(), score('sample/1'), score('secret/a/2'), score('secret/b/x/2')]).toEqual([100, 60, 60, 70]);
});

test('legacy scores follow the default grader', async () => {
  const problem = await openFiles({
    'problem.yaml': 'type: scoring\n',
    'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100\n',
    'data/secret/testdata.yaml': 'grader_flags: sum accept_if_any_accepted\n',
    'data/secret/a/testdata.yaml': 'on_reject: break\naccept_score: 30\ngrader_flags: min\n',
    'data/secret/b/testdata.yaml': 'accept_score: 70\ngrader_flags: avg always_accept\n',
    ...pairs(
      'ans',
      'data/sample/1',
      'data/secret/a/1',
      'data/secret/a/2',
      'data/secret/b/1',
      'data/secret/b/2',
    ),
  });
  const score = (...wrong: string[]) => scoreCases(problem.scoring, resultsFailing(problem, ...wrong)).score;
  expect([score('sample/1'), score('secret/a/2'), score('secret/b/1')]).toEqual([100, 70, 65]);
});

test.each([
  [{ 'data/testdata.yaml': 'grading: custom\n' }, /testdata\.yaml asks for a custom grader/],
  [{ 'data/testdata.yaml': 'grader_flags: always_accept\n' }, /always_accept in a pass-fail/],
  [{ 'problem.yaml': `${NEW}type: submit-answer\n` }, /asks for answers/],
  [{ 'problem.yaml': 'problem_format_version: 2031-01\n' }, /version 2031-01/],
  [{ 'problem.yaml': NEW, 'static_validator/s.py': '' }, /a static validator/],
  [{ 'problem.yaml': 'validation: custom\n' }, /output_validators\/ holds none/],
  [{ 'problem.yaml': 'validation: custom\n', 'output_validators/c.scala': '' }, /language of .*c\.scala/],
  [{ 'output_validators/c.py': '' }, /Add "validation: custom"/],
  [{ 'data/secret/2.in': '' }, /2\.in has no \.ans/],
  [
    { 'generators/generators.yaml': 'data: {secret: {data: [{a: gen 1}, {b: {generate: gen, count: 3}}]}}' },
    /names generators\/gen,/,
  ],
  [
    { 'generators/generators.yaml': 'data: {sample: {}, secret: {include: [sample], data: [{a: gen 1}]}}' },
    /names generators\/gen,/,
  ],
  [
    { 'problem.yaml': 'name: A\nlimits:\n  memory: lots\n' },
    /line 3: limits\.memory cannot be "lots"\.\nExpected: a number/,
  ],
  [{ 'problem.yaml': 'limits:\n\tmemory: 1\n' }, /line 2.*\nIndent with spaces/],
  [{ 'data/testdata.yaml': 'on_reject: stop\n' }, /Expected: break or continue/],
  [{ 'problem.yaml': 'time_limit: 1\n' }, /problem\.yaml has the key time_limit,/],
  [{ 'problem.yaml': 'limits: {memroy: 1}\n' }, /the key limits\.memroy,/],
  [{ 'problem.yaml': 'limits: {time_multipliers: {ac: 3}}\n' }, /the key limits\.time_multipliers\.ac,/],
  [{ 'problem.yaml': 'grading: {accept_score: 3}\n' }, /the key grading\.accept_score,/],
  [{ 'problem.yaml': `${NEW}type: [pass-fail, scoring]\n` }, /both pass-fail and scoring/],
  [
    { 'data/testdata.yaml': 'validator_flags: case_sensitive\n' },
    /testdata\.yaml has the key validator_flags/,
  ],
  [{ 'problem.yaml': SCORED, 'data/secret/1.yaml': 'max_score: 5\n' }, /1\.yaml has the key max_score/],
  [{ 'data/secret/2.ans': '' }, /2\.ans has no \.in/],
  [{ 'problem.yaml': 'type: scoring\n', 'data/testdata.yaml': 'range: 100\n' }, /range cannot be "100"/],
  [
    { 'problem.yaml': 'type: scoring\n', 'data/secret/testdata.yaml': 'max_score: 9\n' },
    /has max_score, but/,
  ],
  [
    { 'problem.yaml': SCORED, 'data/secret/test_group.yaml': 'max_score: 9\naccept_score: 2\n' },
    /has accept_score, but/,
  ],
  [{ 'problem.yaml': SCORED, 'data/secret/test_group.yaml': 'max_score: -1\n' }, /max_score cannot be/],
  [
    {
      'problem.yaml': 'validation: custom\n',
      'output_validators/a.py': '',
      'data/testdata.yaml': 'output_validator_flags: {name: b}\n',
    },
    /names the validator "b"/,
  ],
])('%j is refused', async (files, message) => {
  await expect(openFiles({ 'problem.yaml': '', ...ONE_CASE, ...files })).rejects.toThrow(message);
});

test.each([
  [{ a: 'max_score: 60', b: 'max_score: 60' }, /can score 120, above the max_score of secret, which is 100/],
  [{ a: 'score_aggregation: sum' }, /can score without bound/],
  [
    { '.': 'score_aggregation: pass-fail', a: 'max_score: 9\nscore_aggregation: min' },
    /but secret\/a is not/,
  ],
  [{ 'a/b': 'max_score: 9' }, /secret\/a\/b has settings of its own/],
  [
    { a: 'max_score: 9', b: 'max_score: 9\nrequire_pass: secret/a/deep' },
    /"secret\/a\/deep", which is no group/,
  ],
])('the groups %j are refused', async (groups, message) => {
  const files = Object.entries(groups).map(([name, yaml]) => ({
    [`data/secret/${name}/test_group.yaml`]: yaml,
    ...(name !== '.' && pairs('ans', `data/secret/${name}/deep/1`)),
  }));
  await expect(openFiles(Object.assign({ 'problem.yaml': SCORED }, ...files))).rejects.toThrow(message);
});

test.each([
  ['', { acceptedFactor: 5, tooSlowFactor: 2, severity: 'warning' }],
  [
    'limits: {time_multiplier: 3, time_safety_margin: 4}',
    { acceptedFactor: 3, tooSlowFactor: 4, severity: 'warning' },
  ],
  [`${NEW}limits: {time_limit: 1}`, { acceptedFactor: 2, tooSlowFactor: 1.5, severity: 'error' }],
])('%j sets the time margins', async (yaml, timeMargins) => {
  expect((await openFiles({ 'problem.yaml': yaml, ...ONE_CASE })).timeMargins).toEqual(timeMargins);
});

test('a legacy package prefers testdata.yaml, and a folder with no cases takes no part in a minimum', async () => {
  const problem = await openFiles({
    'problem.yaml': 'type: scoring\n',
    'data/secret/testdata.yaml': 'accept_score: 7\ngrader_flags: min\n',
    'data/secret/test_group.yaml': 'max_score: 100\n',
    'data/secret/empty/below/testdata.yaml': '',
    ...ONE_CASE,
  });
  expect(scoreCases(problem.scoring, resultsFailing(problem)).score).toBe(7);
});

test("BAPCtools' templates beside an output validator are no programs", async () => {
  const { judging } = await openFiles({
    'problem.yaml': 'validation: custom\n',
    'output_validators/check/main.cpp': '',
    'output_validators/validate.ctd.template': '',
    ...ONE_CASE,
  });
  expect(judging.checkers).toHaveLength(1);
});

test('a link may lead within the repository or to what is allowed, and what it leads to is secret', async () => {
  const top = makeFolder({ 'p/problem.yaml': '', 'p/data/secret/1.in': '', 'shared/1.ans': '' });
  const [folder, target] = [join(top, 'p'), join(top, 'shared/1.ans')];
  symlinkSync('../../../shared/1.ans', join(folder, 'data/secret/1.ans'));
  await expect(openProblem(folder, top)).rejects.toThrow(/1\.ans leads to .*\n.*--allow-read/);
  expect(
    (await openProblem(folder, top, { options: { allowRead: [join(top, 'shared')] } })).secretPaths,
  ).toContain(target);
  mkdirSync(join(top, '.git'));
  expect((await openProblem(folder, top)).secretPaths).toContain(target);
  symlinkSync('..', join(folder, 'data/secret/loop'));
  await expect(openProblem(folder, top)).rejects.toThrow(/loop is a link to a folder that holds it/);
});
