import { join } from 'node:path';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddresses } from '../../diagnosis/profile/native.ts';
import { parseDumps } from '../../diagnosis/profile/python.ts';
import type { Frame } from '../../diagnosis/source-place.ts';
import { damagedBesideNumbers } from '../support/damage.ts';
import { makeFolder } from '../support/folder.ts';
import { oddName } from '../support/odd-names.ts';
import { testWith } from '../support/toolchains.ts';

const SEEDED = { seed: 1, numRuns: 300 };

const oddPath = fc.tuple(oddName, oddName).map(([folder, stem]) => `/${folder}/${stem}.x`);
/** Line 0 is one that the tool does not know. */
const frame = fc.record({ path: oddPath, line: fc.nat(99_999) });
const stack = fc.array(frame, { minLength: 1, maxLength: 4 });

const OWN_PATH = '/my 题/a:"b".x';
const OWN_STACKS = [
  [112, 223, 334],
  [445, 556],
].map((lines) => lines.map((line) => ({ path: OWN_PATH, line })));

function escapeForPython(text: string) {
  return text.replace(/[^ -~]/gu, (character) => {
    const code = character.codePointAt(0) as number;
    const [mark, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return `\\${mark}${code.toString(16).padStart(width, '0')}`;
  });
}

function printDump(frames: Frame[], name = '<module>') {
  const lines = frames.map(
    ({ path, line }) =>
      `  File "${escapeForPython(path)}", line ${line || '???'} in ${escapeForPython(name)}\n`,
  );
  return `Stack (most recent call first):\n${lines.join('')}`;
}

testWith('python3')('faulthandler prints what these tests take it to', () => {
  const paths = fc.sample(oddPath, { ...SEEDED, numRuns: 50 });
  const script = `import faulthandler, json, sys
for path in json.loads(sys.stdin.buffer.read()): exec(compile('faulthandler.dump_traceback(1, False)', path, 'exec'))`;
  const { stdout } = execaSync('python3', ['-c', script], { input: JSON.stringify(paths) });

  const caller = { path: '<string>', line: 2 };
  expect(`${stdout}\n`).toBe(paths.map((path) => printDump([{ path, line: 1 }, caller])).join(''));
});

test("faulthandler's dumps are read back", () => {
  const name = fc.constantFrom('<module>', '求解', '<generic parameters of f>');
  const property = fc.property(fc.array(stack), name, (stacks, name) => {
    expect(parseDumps(stacks.map((frames) => printDump(frames, name)).join(''))).toEqual(stacks);
  });
  fc.assert(property, SEEDED);
});

// faulthandler writes a few bytes at a time, and the sampler's thread shares its file.
test('a sample that lands inside a dump changes no frame', () => {
  const whole = OWN_STACKS.map((frames) => printDump(frames)).join('');
  const property = fc.property(fc.noBias(fc.nat(whole.length)), fc.array(frame), (at, frames) => {
    const sample = `running -1 4096 0 3${frames.map(({ path, line }) => `\t${path}:${line}`).join('')}\n`;
    expect(parseDumps(whole.slice(0, at) + sample + whole.slice(at))).toEqual(OWN_STACKS);
  });
  fc.assert(property, SEEDED);
});

test('a damaged dump may lose its outer frames, but no caller takes the place of an inner one', () => {
  const whole = OWN_STACKS.map((frames) => printDump(frames)).join('');
  const property = fc.property(damagedBesideNumbers(whole), (text) => {
    for (const frames of parseDumps(text)) {
      const starts = OWN_STACKS.map((own) => own.slice(0, frames.length).map(({ line }) => line));
      expect(starts).toContainEqual(frames.map(({ line }) => line));
    }
  });
  fc.assert(property, SEEDED);
});

/** GNU's pads an address and writes an unknown line as `?`, and LLVM's does neither. */
function printAddresses(stacks: Map<number, Frame[]>, isGnu: boolean, discriminator: number) {
  const tail = discriminator === 0 ? '' : ` (discriminator ${discriminator})`;
  return [...stacks]
    .flatMap(([address, frames]) => [
      `0x${address.toString(16).padStart(isGnu ? 16 : 0, '0')}`,
      ...frames.map(({ path, line }) => `${path}:${line === 0 && isGnu ? '?' : line + tail}`),
    ])
    .join('\n');
}

testWith('gcc', 'addr2line')('addr2line prints what these tests take it to', () => {
  const paths = fc.sample(oddPath, { ...SEEDED, numRuns: 50 });
  const code = paths.map(
    (path, at) =>
      `.file ${at + 1} ${JSON.stringify(path)}\n.loc ${at + 1} 7 discriminator 2\nnop\n.balign 16\n`,
  );
  const cwd = makeFolder({ 'a.s': `.text\n${code.join('')}` });
  execaSync('gcc', ['-c', 'a.s'], { cwd });

  const stacks = new Map(paths.map((path, at) => [16 * at, [{ path, line: 7 }]]));
  const words = [...stacks.keys()].map((address) => address.toString(16));
  const { stdout } = execaSync('addr2line', ['-a', '-i', '-e', join(cwd, 'a.o'), ...words]);
  expect(stdout).toBe(printAddresses(stacks, true, 2));
});

test("addr2line's frames are read back for each address", () => {
  const frames = fc.oneof(stack, fc.constant([{ path: '??', line: 0 }]));
  const entries = fc.array(fc.tuple(fc.maxSafeNat(), frames), { minLength: 1 });
  const property = fc.property(entries, fc.boolean(), fc.nat(3), (all, isGnu, discriminator) => {
    const stacks = new Map(all);
    expect(parseAddresses(printAddresses(stacks, isGnu, discriminator))).toEqual(stacks);
  });
  fc.assert(property, SEEDED);
});

test("addr2line's damaged output gives an address its own line, or none", () => {
  const stacks = new Map(OWN_STACKS.map((frames, at) => [0x1040 + at, frames]));
  const property = fc.property(damagedBesideNumbers(printAddresses(stacks, true, 7)), (text) => {
    for (const [address, frames] of parseAddresses(text)) {
      expect([address, ...frames.map(({ line }) => line)].filter((one) => !Number.isInteger(one))).toEqual(
        [],
      );
      if (frames[0]?.path === OWN_PATH && stacks.has(address))
        expect(frames[0]).toEqual(stacks.get(address)?.[0]);
    }
  });
  fc.assert(property, SEEDED);
});
