import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { createDescriptionGenerator } from '../../generator/description/generate.ts';
import { narrowDescription } from '../../generator/description/narrow.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { drawInput } from '../../generator/run.ts';
import { PINNED } from './pinned.ts';

test.each(PINNED)('the bytes of $text are those of version 0.1.0', ({ text, narrowing, seedCount, hash }) => {
  const generate = createDescriptionGenerator(narrowDescription(parseDescription(text), narrowing ?? {}));
  const running = createHash('sha256');
  for (let seed = 0; seed < seedCount; seed++)
    running
      .update(drawInput(generate, { kind: 'seed', seed: String(seed) })?.text ?? 'rejected')
      .update('\0');

  expect(running.digest('hex').slice(0, 16)).toBe(hash);
});
