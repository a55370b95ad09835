import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Turns } from '../../execution/turns.ts';

test('a run that asks to be alone overlaps with no other', async () => {
  const turns = new Turns();
  const log = [];
  const endings = {};
  const run = (name) => async () => {
    log.push(`+${name}`);
    await new Promise((resolve) => Object.assign(endings, { [name]: resolve }));
    log.push(`-${name}`);
    return {};
  };

  const results = Promise.all([
    turns.together(run('a')),
    turns.together(run('b')),
    turns.alone(run('c')),
    turns.alone(run('d')),
    turns.together(run('e')),
  ]);
  for (const name of 'abcde') {
    await nextTurn();
    endings[name]();
  }

  const [first, , , , last] = await results;
  expect(log.join(' ')).toBe('+a +b -a -b +c -c +d -d +e -e');
  expect([turns.wasCrowded(first), turns.wasCrowded(last)]).toEqual([true, false]);
});

test('a run that fails gives up its turn', async () => {
  const turns = new Turns();
  const fail = () => Promise.reject(new Error('broken'));
  const results = await Promise.allSettled([
    turns.together(fail),
    turns.alone(fail),
    turns.together(async () => ({})),
  ]);
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled']);
});
