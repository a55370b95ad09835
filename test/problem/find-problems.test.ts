import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProblems } from '../../problem/find-problems.ts';
import { kattisProblem, nativeProblem } from '../support/contest.ts';
import { makeFolder } from '../support/folder.ts';
import { pairs } from '../support/packages.ts';

const find = (folder: string) => findProblems(folder).map(({ relativePath }) => relativePath);

test('problems of every format are found at any depth, and nothing else is', () => {
  const folder = makeFolder({
    ...kattisProblem('b'),
    ...nativeProblem('a/deep/er'),
    ...nativeProblem('b/attachments/inner'),
    ...nativeProblem('node_modules/x'),
    ...nativeProblem('.git/x'),
    ...pairs('out', 'loose/test/1'),
    'polygon/problem.xml': '',
    'hydro/config.yaml': 'time: 1s\n',
    'draft/problem.yaml': 'name: Draft\n',
    'misnamed/judgkit.yaml': '',
    'misnamed/solutions/accepted/a.py': '',
    'scripts/Makefile.in': '',
    'site/config.yaml': 'title: Contest\n',
  });
  expect(find(folder)).toEqual(['a/deep/er', 'b', 'draft', 'hydro', 'loose', 'misnamed', 'polygon']);
  expect(find(join(folder, 'b'))).toEqual(['']);
});

test('links neither loop nor give a problem twice', () => {
  const folder = makeFolder(kattisProblem('real/p'));
  const outside = makeFolder(kattisProblem('q'));
  const links = {
    alias: 'real/p',
    'real/up': '..',
    above: '..',
    self: 'self',
    broken: 'nowhere',
    other: outside,
    twin: outside,
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
  symlinkSync(folder, join(outside, 'back'));

  expect(find(folder)).toEqual(['other/q', 'real/p']);
});
