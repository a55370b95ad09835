import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Turns } from '../../execution/turns.ts';

test('a run that asks to be alone overlaps with no other', async () => {
  const turns = new Turns();
  const log = [];
  const run = (name, ms) => async () => {
    log.push(`+${name}`);
    await sleep(ms);
    log.push(`-${name}`);
    return {};
  };
  const [first, , , , last] = await Promise.all([
    turns.together(run('a', 1)),
    turns.together(run('b', 30)),
    turns.alone(run('c', 1)),
    turns.alone(run('d', 1)),
    turns.together(run('e', 1)),
  ]);
  expect(log.join(' ')).toBe('+a +b -a -b +c -c +d -d +e -e');
  expect([turns.wasCrowded(first), turns.wasCrowded(last)]).toEqual([true, false]);
});
