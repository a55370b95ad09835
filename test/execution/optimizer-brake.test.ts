import { cachedDataVersionTag } from 'node:v8';
import { expect, test } from 'vitest';
import { OptimizerBrake } from '../../execution/optimizer-brake.ts';

test('cached bytecode stays valid in a short job, and is valid again after a long one', () => {
  const usualTag = cachedDataVersionTag();
  const brake = new OptimizerBrake();
  for (let count = 0; count < 20; count++) brake.noteRun();
  expect(cachedDataVersionTag()).toBe(usualTag);

  for (let count = 0; count < 100; count++) brake.noteRun();
  expect(cachedDataVersionTag() !== usualTag).toBe(process.versions.node.startsWith('20.'));

  brake.release();
  expect(cachedDataVersionTag()).toBe(usualTag);
});
