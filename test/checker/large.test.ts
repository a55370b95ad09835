import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { compare } from '../../checker/compare.ts';
import { makeFolder } from '../support/folder.ts';
import { EXECUTABLE } from '../support/judgekit.ts';
import { testWith } from '../support/toolchains.ts';

const NEAR = { tolerance: { absolute: '1e-6', relative: '1e-6' } };
const many = (text: string) => text.repeat(400_000);

function compareFiles(expected: string, actual: string, settings: object) {
  const folder = makeFolder({ expected, actual });
  const [answer, output] = ['expected', 'actual'].map((name) => ({ kind: 'file', path: join(folder, name) }));
  return compare(answer, output, { rules: 'judgekit', ...settings });
}

test.each(
  [
    ['a giant word in other case', many('ab'), many('AB'), { ignoreCase: true }, undefined],
    [
      'a giant word, wrong in the middle',
      `${many('a')}b${many('a')}`,
      `${many('a')}c${many('a')}`,
      {},
      'line 1, column 400001',
    ],
    ['a giant integer with leading zeros', many('7'), many('0') + many('7'), NEAR, undefined],
    ['a giant integer, off by one', `${many('7')}1`, `${many('7')}2`, NEAR, 'line 1, column 400001'],
    ['a giant decimal', '0.333333', `0.${many('3')}`, NEAR, undefined],
    ['giant padding', '1\n2\n', `1${many(' ')}\n2${many('\n')}`, {}, undefined],
    ['a giant indent', `${many(' ')}1`, `${many(' ')} 1`, {}, 'line 1, column 400001'],
    ['a late line', `${many('1\n')}2\n`, `${many('1\r\n')}3\n`, {}, 'line 400001, column 1'],
    ['a late value in JSON', `{"a":[${many('0.5,')}1]}`, `{"a":[${many('0.5000001,')}2]}`, NEAR, 'a[400000]'],
    [
      'giant lines in another order',
      `${many('a')}\n${many('b ')}c`,
      `${many('b ')}c\n${many('a')}`,
      { mode: 'unordered' },
      undefined,
    ],
    [
      'one wrong line among many',
      `a\n${many('b\n')}`,
      `${many('b\n')}c\n`,
      { mode: 'unordered' },
      'line 400001',
    ],
  ].map(([title, expected, actual, settings, location]) => ({ title, expected, actual, settings, location })),
)('$title', async ({ expected, actual, settings, location }) => {
  const { kind, difference } = await compareFiles(expected, actual, settings);
  expect([kind, difference?.location]).toEqual([location === undefined ? 'accepted' : 'rejected', location]);
});

test('a long comparison lets the event loop turn again and again', async () => {
  // Each reading of this clock is a millisecond later, so the count of turns depends on steps and not on speed.
  let nowMs = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => ++nowMs);
  let turnCount = 0;
  let pending = setImmediate(function countTurn() {
    turnCount += 1;
    pending = setImmediate(countTurn);
  });
  onTestFinished(() => {
    clock.mockRestore();
    clearImmediate(pending);
  });

  await compareFiles(many('1.5 1.5 '), many('15e-1 15e-1 '), NEAR);

  // At least one turn for every 4,000 of the 800,000 pairs of numbers.
  expect(turnCount).toBeGreaterThan(200);
});

testWith('time')('memory stays below the size of one giant token', async () => {
  const cwd = makeFolder({ expected: '', actual: ' ' });
  const block = Buffer.alloc(10 * 2 ** 20, 'x');
  for (const name of ['expected', 'actual'])
    for (let count = 0; count < 13; count += 1) appendFileSync(join(cwd, name), block);
  const args = ['-f', '%M', process.execPath, EXECUTABLE, 'check', 'expected', 'actual', '-e', '0'];
  const { stderr } = await execa('time', args, { cwd });
  expect(Number(stderr)).toBeLessThan(120 * 1024);
});
