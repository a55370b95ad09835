import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openProblem } from '../../problem/open.ts';
import { makeFolder } from '../support/folder.ts';
import { openFiles, pairs, polygonXml } from '../support/packages.ts';

const CASE = pairs('out', '1');

test.each([
  ['judgekit', { 'judgekit.yaml': '' }, 'in-thread', 'confined', ['validatesGenerated', 'referenceDecides']],
  ['loose', CASE, 'in-thread', 'confined', []],
  [
    'kattis',
    { 'problem.yaml': '', ...pairs('ans', 'data/secret/1') },
    'never',
    'never',
    ['keepsBytes', 'boundsCheckerScores', 'linksStatically', 'prefersPyPy', 'guessesStart'],
  ],
  ['polygon', { 'problem.xml': polygonXml({}) }, 'never', 'never', []],
  ['hydro', { 'config.yaml': 'time: 1s', ...CASE }, 'never', 'never', ['missingFileIsCrash']],
  ['luogu', { 'config.yml': '1.in:\n  score: 100', ...CASE }, 'never', 'never', []],
])('the %s reader sets its policies', async (format, files, modules, zippedModules, switchedOn) => {
  const problem = await openFiles(files);
  expect(problem.format).toBe(format);
  expect(problem.policies.modules).toBe(modules);
  expect(Object.keys(problem.policies).filter((key) => problem.policies[key] === true)).toEqual(switchedOn);
  expect(problem.howToAddCases !== null).toBe(format === 'judgekit');

  const archive = zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
  );
  const zipped = await openProblem(join(makeFolder({ 'p.zip': archive }), 'p.zip'), makeFolder());
  expect(zipped.policies).toEqual({ ...problem.policies, modules: zippedModules });
});
