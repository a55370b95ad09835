import { spawnSync } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { prepareComparison } from '../../checker/compare.ts';
import { textContent } from '../../model/content.ts';
import { MEBIBYTE } from '../../model/limits.ts';
import { JUDGEKIT, race } from '../measure.ts';

const DECIMAL_COUNT = 3_000_000;
const SMALL_CASE_COUNT = 100_000;

export default async function checkSuite(folder: string): Promise<void> {
  raceDecimals(folder);
  await timeSmallCase(folder);
  measureGigabyte(folder, 'one line of numbers', '0.123456 ', '0.123457 ', ['-e', '1e-6']);
  measureGigabyte(folder, 'one token', 'x', 'x', []);
  measureGigabyte(folder, 'unordered lines', '12345 67890\nabcdef ghijk\n', 'abcdef ghijk\n12345 67890\n', [
    '--mode',
    'unordered',
  ]);
}

function raceDecimals(folder: string): void {
  const values = Array.from({ length: DECIMAL_COUNT }, (_, index) => 1000 * Math.sin(index));
  const write = (name: string, format: (value: number) => string): void =>
    writeFileSync(join(folder, name), `${values.map(format).join('\n')}\n`);
  write('answer', (value) => value.toFixed(6));
  write('last-digit', (value) => (value + 4e-7).toFixed(6));
  write('nine-places', (value) => value.toFixed(9));
  writeFileSync(join(folder, 'input'), '');
  for (const output of ['last-digit', 'nine-places', 'answer']) {
    const contenders = [
      { name: 'judgekit check -e 1e-6', words: [...JUDGEKIT, 'check', 'answer', output, '-e', '1e-6'] },
      { name: "testlib's rcmp6", words: ['rcmp6', 'input', output, 'answer'] },
    ];
    race(`3 million decimals: answer against ${output}`, folder, contenders, 3);
  }
}

async function timeSmallCase(folder: string): Promise<void> {
  const answer = { kind: 'file', path: join(folder, 'small') } as const;
  const output = textContent('42\n');
  const compare = prepareComparison({ rules: 'judgekit' });
  writeFileSync(answer.path, '42\n');
  const startMs = performance.now();
  for (let index = 0; index < SMALL_CASE_COUNT; index += 1) await compare(answer, output);
  const microseconds = ((performance.now() - startMs) * 1000) / SMALL_CASE_COUNT;
  console.log(`\nA small right output, with the read of its answer file: ${microseconds.toFixed(1)} µs`);
}

/** Only the answer ends in a newline, so the files are never identical. */
function measureGigabyte(
  folder: string,
  title: string,
  wanted: string,
  got: string,
  flags: readonly string[],
): void {
  if (which.sync('time', { nothrow: true }) === null) {
    console.log(`A 1 GB pair, ${title}: GNU time is not on PATH`);
    return;
  }
  for (const [name, unit] of Object.entries({ answer: wanted, output: got })) {
    const block = Buffer.from(unit.repeat(Math.ceil(MEBIBYTE / unit.length)));
    writeFileSync(join(folder, name), '');
    for (let count = 0; count < 1024; count += 1) appendFileSync(join(folder, name), block);
  }
  appendFileSync(join(folder, 'answer'), '\n');
  const args = ['-f', '%e %M', ...JUDGEKIT, 'check', 'answer', 'output', ...flags];
  const { status, stdout, stderr } = spawnSync('time', args, { cwd: folder, encoding: 'utf8' });
  if (status !== 0) throw new Error(`check exited with ${status}:\n${stdout}${stderr}`);
  const [seconds, peakKibibytes] = stderr.trim().split(' ');
  console.log(`A 1 GB pair, ${title}: ${seconds} s, ${Math.round(Number(peakKibibytes) / 1024)} MB`);
}
