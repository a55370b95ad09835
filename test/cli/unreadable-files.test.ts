import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseJsonWithinLimits } from '../../model/json-data.ts';
import { parseYaml } from '../../problem/yaml/parse.ts';
import { makeFolder } from '../support/folder.ts';
import { judgekitJson } from '../support/judgekit.ts';
import { RIGHT_SUM, sumCases } from './sums.ts';

const COMPANION = '{"tests":[{"input":"1 2\\n","output":"3\\n"}]}';
const TEST = ['test', 'a.sh'];
const PARSED_FILES: [string, string, string[], number][] = [
  ['judgekit.yaml', 'name: Sum\n', TEST, 1],
  ['problem.yaml', 'name: Sum\n', TEST, 4],
  ['problem.xml', '<problem><judging/></problem>', TEST, 4],
  ['config.yaml', 'time: 1s\n', TEST, 4],
  ['config.ini', '1\n1.in|1.out|1|100\n', TEST, 4],
  ['sum.json', COMPANION, TEST, 16],
  ['named.json', COMPANION, [...TEST, '-p', 'named.json'], 16],
  ['judgekit/languages.yaml', 'cpp: { flags: -O1 }\n', [...TEST, '-p', 'test'], 4],
  ['input.txt', 'a:1..9 b:1..9\n', ['stress', 'a.sh', '--reference', 'ref.sh', '--input', '@input.txt'], 4],
  ['shard.json', '{"schema":1}', ['merge', 'shard.json'], 100],
];

function utf16(text: string) {
  return Buffer.from(`\ufeff${text}`, 'utf16le');
}

function makeProblem(name: string, content: string | Uint8Array) {
  const extras: Record<string, string> =
    name === 'problem.yaml' ? { 'data/secret/1.in': '1 2\n', 'data/secret/1.ans': '3\n' } : {};
  const cases = name === 'sum.json' ? {} : sumCases(1);
  const cwd = makeFolder({ ...cases, ...extras, 'a.sh': RIGHT_SUM, 'ref.sh': RIGHT_SUM, [name]: content });
  return { cwd, env: { XDG_CONFIG_HOME: cwd } };
}

test.each(PARSED_FILES)('%s in UTF-16 is refused by name', async (name, text, args) => {
  const { report, exitCode } = await judgekitJson(args, makeProblem(name, utf16(text)));
  expect([exitCode, report.error]).toEqual([2, expect.stringContaining(`${name} is saved as UTF-16`)]);
});

test.each(PARSED_FILES)('%s of 600 MB is refused at its limit', async (name, text, args, limitMebibytes) => {
  const options = makeProblem(name, text);
  truncateSync(join(options.cwd, name), 600 * 2 ** 20);
  const { report } = await judgekitJson(args, options);
  expect(report.error).toContain(`${name} is larger than ${limitMebibytes} MB.`);
});

test.each(['a.sh', 'a.py', 'a.cpp', 'a.js'])(
  'the source %s in UTF-16 is CE, with the cause',
  async (name) => {
    const { report } = await judgekitJson(['test', name], makeProblem(name, utf16('\n')));
    expect(report.solutions[0]).toMatchObject({
      verdict: 'CE',
      message: expect.stringContaining(`${name} is saved as UTF-16`),
    });
  },
);

test('check names UTF-16, and blames no output for the answer', async () => {
  const cwd = makeFolder({ wide: utf16('3\r\n'), plain: '3\n' });
  expect(await judgekitJson(['check', 'wide', 'plain'], { cwd })).toMatchObject({
    exitCode: 2,
    report: { error: expect.stringContaining('wide: The answer is saved as UTF-16') },
  });
  expect(await judgekitJson(['check', 'plain', 'wide'], { cwd })).toMatchObject({
    exitCode: 1,
    report: { message: expect.stringContaining('The output is saved as UTF-16') },
  });
});

test.each([2, 100_000])('an answer of %i lines that end in CR is read as lines', async (count) => {
  const answer = Array.from({ length: count }, (_, index) => `${index + 1}\r`).join('');
  const solutions = { 'a.sh': `seq ${count}\n`, 'b.sh': `seq ${count - 1}; echo 0\n` };
  const cwd = makeFolder({ 'test/1.in': '\n', 'test/1.out': answer, ...solutions });
  const { report } = await judgekitJson(['test', 'a.sh', 'b.sh'], { cwd });
  expect(report.solutions).toMatchObject([
    { verdict: 'AC' },
    { verdict: 'WA', cases: [{ message: `line ${count}, column 1: expected ${count}, got 0` }] },
  ]);
});

test('a report with a million faults is refused in little memory', async () => {
  const options = makeProblem('b.json', `{"schema":1,"solutions":[${'{},'.repeat(1e6)}{}]}`);
  const env = { NODE_OPTIONS: '--max-old-space-size=256' };
  const { report } = await judgekitJson([...TEST, '--baseline', 'b.json'], { ...options, env });
  expect(report.error).toContain('b.json: solutions[0].name is wrong');
});

test('export refuses a statement that is nested too deeply', async () => {
  const statement = `${'> '.repeat(20_000)}x\n`;
  const cwd = makeFolder({
    'judgekit.yaml': 'name: Sum\n',
    'statement.md': statement,
    'tests/1.in': '1\n',
    'tests/1.out': '1\n',
  });
  const { report } = await judgekitJson(['export', '--format', 'kattis', '--out', 'sum'], { cwd });
  expect(report.error).toContain('statement.md has quotes or lists nested too deeply');
});

function repeat(count: number, makeLine: (index: number) => string) {
  return Array.from({ length: count }, (_, index) => `${makeLine(index)}\n`).join('');
}

test.each([
  ['300,000 words', `a: [${'1,'.repeat(200_000)}]`],
  ['300,000 words', `a: "${'\\q'.repeat(400_000)}"`],
  ['64 levels', '['.repeat(100_000)],
  ['64 levels', '- '.repeat(100_000)],
  ['64 levels', `a0: &a0 []\n${repeat(100, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)}`],
  ['10,000 keys', repeat(10_002, (n) => `k${n}: 1`)],
  ['10,000 anchors', repeat(10_001, (n) => `- &a${n} 1`)],
  ['aliases repeat', `a0: &a0 [1]\n${repeat(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)}`],
  ['aliases repeat', `a0: &a0 {k: 1}\n${repeat(40, (n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}]}`)}`],
  ['inside its own anchor', 'a: &a [*a]'],
  ['Merge sources must be maps', '<<: 1'],
])('YAML is refused with "%s"', (message, text) => {
  expect(() => parseYaml('p.yaml', { text, isForeign: true })).toThrow(
    expect.objectContaining({ name: 'UserError', message: expect.stringContaining(message) }),
  );
});

test('one anchor may serve a thousand cases', () => {
  const text = `- &limits { time: 1s }\n${'- *limits\n'.repeat(1000)}`;
  expect(parseYaml('p.yaml', { text }).data).toEqual(Array(1001).fill({ time: '1s' }));
});

test('JSON is bounded in levels and values, and brackets in a text are neither', () => {
  expect(() => parseJsonWithinLimits('['.repeat(65), 'p.json')).toThrow('p.json has more than 64 levels');
  expect(() => parseJsonWithinLimits(`[${'0,'.repeat(8e6)}0]`, 'p.json')).toThrow('8,000,000 values');
  const texts = ['\\', `"${'['.repeat(100)}`];
  expect(parseJsonWithinLimits(JSON.stringify(texts), 'p.json')).toEqual(texts);
});

test.each(['', '#!/bin/sh\r'])('a shell script with CR line ends runs, after %j', async (firstLine) => {
  const options = makeProblem('a.sh', `${firstLine}read a b\recho $((a + b))\r`);
  expect((await judgekitJson(TEST, options)).report.solutions[0].verdict).toBe('AC');
});
