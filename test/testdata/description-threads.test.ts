import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Slot } from '../../execution/launcher.ts';
import { createDescriptionWriter } from '../../generator/description/generate.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { validateContent } from '../../generator/description/validate.ts';
import { drawInput } from '../../generator/run.ts';
import { textContent } from '../../model/content.ts';
import { DescriptionThreads } from '../../testdata/module/description-threads.ts';
import type { DescriptionRequest } from '../../testdata/module/protocol.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekit } from '../support/judgekit.ts';

const LARGE_BYTES = 1e6;
const HERE = 'done by the main thread';
const description = parseDescription("n:1..3000; a[n]:1..1e18; s[1..9]:'a题'; tree(n) w:1..9");
const plan = { kind: 'seed', seed: '1' } as const;
const generation = { kind: 'generate', description, plan } as const;

/** Each call comes from a new slot, unless it names one. */
function openThreads(threadCostMs = 0) {
  const threads = new DescriptionThreads(threadCostMs);
  onTestFinished(() => threads.stop());
  return (request: DescriptionRequest, sizeBytes = LARGE_BYTES, slot = {} as Slot) =>
    threads.perform<unknown>(slot, request, sizeBytes, () => HERE);
}

test('threads generate and validate as the main thread does', async () => {
  const perform = openThreads();
  expect(await perform(generation)).toBe(HERE);

  const bytes = drawInput(createDescriptionWriter(description), plan)?.text ?? Buffer.alloc(0);
  const drawn = await Promise.all(Array.from({ length: 6 }, () => perform(generation)));
  expect(drawn).toEqual(Array(6).fill({ text: new Uint8Array(bytes) }));

  const file = { kind: 'file', path: join(makeFolder({ input: `\uFEFF${bytes}` }), 'input') } as const;
  for (const [input, kind] of [
    [file, 'valid'],
    [textContent(`${bytes}1`), 'invalid'],
  ] as const) {
    const validation = await perform({ kind: 'validate', description, input, whitespace: 'exact' });
    expect(validation).toEqual({ ...validateContent(description, input, 'exact'), kind });
  }
});

test('no thread is used for small inputs, for a short run or for one slot', async () => {
  const [forSmall, forShort, forOne] = [openThreads(), openThreads(Number.POSITIVE_INFINITY), openThreads()];
  const slot = {} as Slot;
  for (let round = 0; round < 3; round++) {
    expect(await forSmall(generation, 100)).toBe(HERE);
    expect(await forShort(generation)).toBe(HERE);
    expect(await forOne(generation, LARGE_BYTES, slot)).toBe(HERE);
  }
});

test('work that throws in a thread is left to the main thread, and later work goes on', async () => {
  const perform = openThreads();
  await perform(generation);

  const input = { kind: 'file', path: join(makeFolder(), 'missing') } as const;
  expect(await perform({ kind: 'validate', description, input, whitespace: 'exact' })).toBe(HERE);
  expect(await perform(generation)).toHaveProperty('text');
});

test('gen writes the same large cases with one job as with four, and knows them again', async () => {
  const cwd = makeFolder({
    'judgekit.yaml': 'reference: sol.sh\ninput: n:50000; tree(n) w:1..1e18\n',
    'sol.sh': 'cksum\n',
  });
  const generate = async (out: string, ...args: string[]) => {
    expect(await judgekit(['gen', '--out', out, '--count', '10', ...args], { cwd })).toMatchObject({
      exitCode: 0,
    });
    return readdirSync(out).map((name) => hash('sha256', readFileSync(join(out, name))));
  };

  const out = makeFolder();
  const hashes = await generate(out, '-j', '4');
  expect(new Set(hashes).size).toBe(20);
  expect(await generate(makeFolder(), '-j', '1', '--no-cache')).toEqual(hashes);
  expect(await generate(out)).toEqual(hashes);
  expect(await generate(out, '--seed', 'other')).not.toEqual(hashes);
});
