import { expect, test } from 'vitest';
import { InputEditor } from '../../search/edits/editor.ts';
import { learnFields } from '../../search/edits/fields.ts';
import { makePalette } from '../../search/edits/grid.ts';

function editMany(tests: string[], count = 1500) {
  const editor = new InputEditor(tests, makePalette(tests));
  return Array.from({ length: count }, (_, seed) => editor.edit(String(seed)));
}

test('the same seed gives the same input', () => {
  const tests = ['3\n5 80 13\n', '1\n7\n'];
  expect(editMany(tests, 50)).toEqual(editMany(tests, 50));
});

test('numbers are nudged, made equal, and set to the bound that the tests come close to', () => {
  expect(editMany(['17 999999937\n'])).toEqual(
    expect.arrayContaining(['18 999999937\n', '17 17\n', '17 1000000000\n', '0 999999937\n']),
  );
});

test('a list, a block of lines and a word shrink and grow with their counts', () => {
  expect(editMany(['3\n5 80 13\n'])).toEqual(expect.arrayContaining(['2\n5 13\n', '4\n5 80 80 13\n']));
  expect(editMany(['9 2\n10 20\n30 40\n'])).toContain('9 1\n10 20\n');
  expect(editMany(['2 3\n#..\n.#.\n'])).toEqual(expect.arrayContaining(['2 2\n#.\n.#\n', '2 3\n#..\n...\n']));
});

test('a number inside a word keeps its width', () => {
  expect(editMany(['08:39\n'])).toEqual(expect.arrayContaining(['08:40\n', '00:39\n']));
});

test('times keep the widths and ranges of the tests', () => {
  const isKnown = learnFields(['2\n00:00\n23:59\n']);
  expect(['08:05', '-7 a-b', '8:5', '08:60', '08::5'].map(isKnown)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(learnFields(['1 2\n'])('8:5')).toBe(true);
});

test('any text can be edited', () => {
  for (const text of ['', '\n\n', '0.5 -0 007\n', '题 😀\n', '9'.repeat(400)])
    expect(editMany([text], 200).filter((edited) => !edited.endsWith('\n'))).toEqual([]);
});
