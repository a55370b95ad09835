import { expect, test } from 'vitest';
import { checkUsage, splitWords } from '../../cli/parse.ts';
import { readFlags } from '../../cli/read-flags.ts';
import { stressCommand } from '../../cli/stress.ts';
import { testCommand } from '../../cli/test.ts';
import { verifyCommand } from '../../cli/verify.ts';
import { optionWords, stressWords } from '../../jobs/replay.ts';
import { readOptions } from '../../library/read-options.ts';
import { listOptions } from '../../model/option-table.ts';
import { INPUT_SOURCE_OPTIONS, STRESS_OPTIONS, VERDICT_OPTIONS } from '../../model/options.ts';
import { judgekit } from '../support/judgekit.ts';

function parse(args: string[]) {
  const command = [testCommand, stressCommand, verifyCommand].find(({ name }) => name === args[0]);
  return readFlags(command.options, checkUsage(command, splitWords(args, listOptions(command.options))));
}

test.each([
  ['test a.py 007 -d x', { solutions: ['a.py', '007'], problem: 'x' }],
  ['test -t2 -j4', { limits: { cpuMs: 2000 }, jobs: 4 }],
  ['test -t=500ms --memory-limit=1', { limits: { cpuMs: 500, memoryBytes: 2 ** 20 } }],
  ['test --compile-flags -O2 --seed=--json', { compileFlags: '-O2', seed: '--json' }],
  ['test --compile-flags --coverage', { compileFlags: '--coverage' }],
  ['stress --generator-args --seed={seed}', { generatorArgs: '--seed={seed}' }],
  ['test --seed 1 --seed 02', { seed: '02' }],
  ['test --group a b.py --group c', { groups: ['a', 'c'], solutions: ['b.py'] }],
  ['test --no-cache --cold a.py', { cache: false, cold: true, solutions: ['a.py'] }],
  ['test --cache=false --confine false', { cache: false, confine: false }],
  ['test --absolute-tolerance 1 -e 2', { compare: { tolerance: { absolute: '1', relative: '2' } } }],
  ['test --shard 2/3 -- -a.py', { shard: { index: 2, count: 3 }, solutions: ['-a.py'] }],
  ['verify --save --json', { save: true, json: true }],
  ['verify --save kept', { save: 'kept' }],
])('%s', (line, options) => {
  expect(parse(line.split(' '))).toEqual(options);
});

test.each([
  ['', 'Name a command.'],
  ['tset', 'Did you mean "test"?'],
  ['validate', '"validate" is not a command.\nChoose from: test, '],
  ['test --timelimit 1', 'Unknown argument: timelimit\nDid you mean --time-limit?'],
  ['test --no-seed', 'Unknown argument: no-seed'],
  ['test --cold=maybe', '--cold cannot be "maybe".\nChoose from: true, false.'],
  ['test --mode x', '--mode cannot be "x".\nChoose from: exact, lines'],
  ['test -t', '-t needs a value.'],
  ['export', 'export needs --format and --out.\nFor example: judgekit export -p'],
  ['init', 'init needs FOLDER.\nFor example: judgekit init my-problem'],
  ['gen --otu cases', 'Did you mean --out?'],
  ['verify my-problem', 'Unknown argument: my-problem\nTo name a problem, put -p before it.'],
  ['verify -p a b', 'Unknown argument: b\nAdd --help'],
  ['check a', 'check needs ACTUAL.'],
  ['verify --junit --strict', '--junit needs a value.'],
  ['verify --seed --no-cache', '--seed needs a value.'],
  ['test --csv --baseline=b.json', '--csv needs a value.'],
  ['verify -p generater', 'Did you mean "generator"?'],
  ['verify -p cases/*', '-p takes no pattern.'],
  ['check a b c', 'Unknown argument: c'],
  ['stress a.py b.py', 'write --reference b.py.'],
  ['stress a.py --brute b.py', 'Did you mean --reference?'],
  ['test --tle 2', 'Did you mean --time-limit?'],
  ['run a.py 1.in', 'write < 1.in.'],
  ['-j x solve', '--jobs: "x" is not a whole number.'],
])('"%s" is wrong usage', async (line, message) => {
  const { stderr, exitCode } = await judgekit(line.split(' ').filter(Boolean));
  expect([stderr, exitCode]).toEqual([expect.stringContaining(message), 2]);
});

test.each([
  ['merge --help', /^Usage: judgekit merge REPORTS\.\.\. \[FLAGS\]$/m],
  ['gen --help', /--group NAME .*may be repeated/],
  ['stress a.py -h', /Most used:\n\s+--reference FILE[\s\S]*-p, -d, --problem/],
  ['export --help', /export --format FORMAT --out PATH[\s\S]*Choices: kattis/],
  ['--version', /^\d+\.\d+\.\d+/],
])('"%s" prints what it asks for', async (line, text) => {
  const { stdout, exitCode } = await judgekit(line.split(' '));
  expect([stdout, exitCode]).toEqual([expect.stringMatching(text), 0]);
});

test.each([
  { absolute: '1e-6', relative: '1e-6' },
  { absolute: '1e-6', relative: '1e-9' },
  { relative: '1e-9' },
])('replayed flags give back the options, with the tolerance %j', (tolerance) => {
  const options = {
    problem: '-p',
    seed: '',
    limits: { cpuMs: 1500, memoryBytes: 2 ** 28, outputBytes: 1000 },
    compare: { mode: 'tokens', tolerance, ignoreCase: false },
    checker: 'a b.cpp',
    interactor: 'i.py',
    protocol: 'oj',
    files: '-,a.out',
    language: 'pypy',
    compileFlags: '-DA=1 -O2',
    testlib: 'testlib.h',
    allowRead: ['a', 'b'],
    cold: true,
    confine: false,
    reference: 'slow.py',
    input: 'n:1..9',
    guess: true,
    generator: 'gen.py',
    generatorArgs: '--n {seed}',
    validator: 'val.py',
    groups: ['x', 'y'],
  };
  expect(Object.keys(options)).toEqual(Object.keys({ ...VERDICT_OPTIONS, ...INPUT_SOURCE_OPTIONS }));
  const checked = readOptions(STRESS_OPTIONS, { ...options, jobs: 2, runs: 5 });
  expect(parse(['stress', ...optionWords(checked), ...stressWords(checked)])).toEqual(options);
});
