import { split } from 'shlex';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../cli/commands.ts';
import { renderHelp, WELCOME } from '../../cli/help.ts';
import { checkUsage, splitWords } from '../../cli/parse.ts';
import { readFlags } from '../../cli/read-flags.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { isOperand, listOptions } from '../../model/option-table.ts';
import { judgekit } from '../support/judgekit.ts';

const NAMES = [...COMMANDS.map(({ name }) => name), 'completion'];
const PAGES = [
  ['welcome', WELCOME],
  ['overview', renderHelp(undefined)],
  ...NAMES.map((name) => [name, renderHelp(name)]),
];

/** The words of each example as it is printed, less the shell's redirection. */
const findExamples = (page: string) =>
  [...page.matchAll(/^ +(?:\$ )?judgekit (.+?)(?: [<>].*| {2}.*)?$/gm)].map(([, line]) => split(line));

test.each(PAGES)('the help page "%s" fits 80 columns, and its examples parse', (_name, page) => {
  expect(page.split('\n').filter((line) => line.length > 80)).toEqual([]);

  const examples = findExamples(page);
  expect(examples).not.toEqual([]);
  for (const words of examples.filter((words) => words.join() !== 'completion')) {
    const command = COMMANDS.find(({ name }) => name === words[0]);
    const given = checkUsage(command, splitWords(words, listOptions(command.options)));
    const { input } = readFlags(command.options, given);
    if (input !== undefined) parseDescription(input);
  }
});

test('the overview has an example of each command, with the most needed first', () => {
  expect(findExamples(renderHelp(undefined)).map(([name]) => name)).toEqual(NAMES);
  expect(NAMES.slice(0, 3)).toEqual(['test', 'run', 'stress']);
});

test.each(COMMANDS)('the help of $name has each flag once and whole, and the main ones first', (command) => {
  const { name, options, hidden = [], mainFlags = [] } = command;
  const page = renderHelp(name);
  const rows = listOptions(options).filter((row) => !isOperand(row) && !hidden.includes(row.flags[0]));
  const listed = [...page.matchAll(/^ {2}(?:-\w, )*(--[\w-]+)/gm)].map(([, flag]) => flag);

  expect(listed.toSorted()).toEqual(
    rows.flatMap(({ flags }) => flags.filter((flag) => flag.startsWith('--'))).sort(),
  );
  expect(listed.slice(0, mainFlags.length)).toEqual(mainFlags);
  for (const { help } of rows) expect(page.replace(/\s+/g, ' ')).toContain(help);
});

test.each([
  ['--help', undefined],
  ['-h', undefined],
  ['help', undefined],
  ['help gen', 'gen'],
  ['gen help', 'gen'],
  ['stress a.py -h', 'stress'],
  ['completion --help', 'completion'],
])('"%s" prints its page', async (line, name) => {
  const { stdout, exitCode } = await judgekit(line.split(' '));
  expect([stdout, exitCode]).toEqual([renderHelp(name), 0]);
});

test('with no arguments it says where to start, and does not pass', async () => {
  const { stdout, stderr, exitCode } = await judgekit([]);
  expect([stdout, stderr, exitCode]).toEqual(['', WELCOME, 2]);
});
