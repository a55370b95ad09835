import { isOperand, isTable, listOptions, type Option, type OptionKind } from '../model/option-table.ts';
import type { Command } from './command.ts';
import { COMMANDS, COMMANDS_BY_ROLE } from './commands.ts';
import { nameFlag } from './parse.ts';

type CommandHelp = Omit<Command, 'run'>;

const PAGE_COLUMNS = 80;
const COMMAND_COLUMNS = 14;
const FLAG_COLUMNS = 30;

const TAGLINE = 'judgekit judges solutions, finds the inputs that break them and audits problems.';

export const WELCOME = `${TAGLINE}

Name a command. These are good ones to start with:

  judgekit test sol.cpp          Judge it on 1.in, 1.out and so on, in this
                                 folder or in test/
  judgekit stress sol.cpp        Look for an input that breaks it
  judgekit listen                Receive a contest's problems from the browser
  judgekit init my-problem       Start a problem of your own
  judgekit verify                Audit every problem below this folder
  judgekit doctor                See which compilers are installed

judgekit --help lists every command, with examples.
`;

/** yargs runs this command, so it is not among the others. */
export const COMPLETION_HELP: CommandHelp = {
  name: 'completion',
  summary: 'Print a completion script for bash or zsh',
  options: {},
  examples: [['completion >> ~/.bashrc', 'Have Tab complete commands and flags in each new shell']],
};

/** A section that is not named here comes first, as it belongs to one command. */
const SECTION_ORDER = [
  'Cases',
  'Limits',
  'Comparison',
  'Debugging',
  'Reports',
  'Optimisation',
  'Running',
  'Options',
];

const VALUE_NAMES: Partial<Record<OptionKind, string>> = {
  count: 'N',
  number: 'X',
  decimal: 'X',
  durationMs: 'TIME',
  sizeBytes: 'SIZE',
  shard: 'I/N',
};

/** A label, and beside it a text that wraps in its own column. A label that is too wide gets its own line. */
function layOutRow(label: string, text: string, labelColumns: number): string {
  const lines = text.match(new RegExp(`\\S.{0,${PAGE_COLUMNS - labelColumns - 1}}(?= |$)`, 'g')) ?? [];
  const newLine = `\n${' '.repeat(labelColumns)}`;
  const start = `  ${label}`;
  return (
    (start.length + 2 > labelColumns ? start + newLine : start.padEnd(labelColumns)) + lines.join(newLine)
  );
}

function joinParagraphs(paragraphs: readonly string[]): string {
  return `${paragraphs.join('\n\n')}\n`;
}

function listCommands(heading: string, commands: readonly CommandHelp[]): string {
  const rows = commands.map(
    ({ name, summary, examples: [[words]] }) =>
      `${layOutRow(name, summary, COMMAND_COLUMNS)}\n${' '.repeat(COMMAND_COLUMNS)}$ judgekit ${words}`,
  );
  return [`${heading}:`, ...rows].join('\n');
}

function renderOverview(): string {
  const { solving, setting, ci, other } = COMMANDS_BY_ROLE;
  return joinParagraphs([
    TAGLINE,
    'Usage: judgekit COMMAND [FLAGS]',
    listCommands('To solve a problem', solving),
    listCommands('To set a problem', setting),
    listCommands('In CI, where test and verify are the gates', ci),
    listCommands('Other commands', [...other, COMPLETION_HELP]),
    "judgekit COMMAND --help shows a command's flags and more examples.\njudgekit --version prints the version.",
  ]);
}

/** `<folder>` becomes `FOLDER`, and `[solutions..]` becomes `[SOLUTIONS...]`. */
function spellOperand({ flags }: Option): string {
  return flags.join().replace(/[<>]/g, '').replace('..', '...').toUpperCase();
}

function nameValue(row: Option): string {
  const { type, valueName } = row;
  // The flag of a nested table takes the value that the options in it take.
  const [kind] = isTable(type) ? Object.values(type).map((inner) => inner.type) : [type];
  return (
    valueName ?? (typeof kind === 'string' ? VALUE_NAMES[kind] : undefined) ?? nameFlag(row).toUpperCase()
  );
}

function spellFlag(row: Option): string {
  const flags = row.flags.toSorted((a, b) => a.length - b.length).join(', ');
  if (row.type === 'switch') return flags;
  return `${flags} ${row.type === 'switchOrText' ? `[${nameValue(row)}]` : nameValue(row)}`;
}

function describeFlag(row: Option): string {
  const { type, help } = row;
  const isRepeated = type === 'texts' || type === 'textOrTexts';
  const choices = Array.isArray(type) && type.length > 1 ? `. Choices: ${type.join(', ')}` : '';
  return layOutRow(spellFlag(row), `${help}${isRepeated ? '; may be repeated' : ''}${choices}`, FLAG_COLUMNS);
}

function listFlags({ options, hidden = [], mainFlags = [] }: CommandHelp): string[] {
  const rows = listOptions(options).filter(
    (row) => !isOperand(row) && !row.flags.some((flag) => hidden.includes(flag)),
  );
  const mainRows = mainFlags.flatMap((flag) => rows.filter(({ flags }) => flags.includes(flag)));
  const otherRows = rows.filter((row) => !mainRows.includes(row));
  const sections = [...new Set(otherRows.map(({ section }) => section))].sort(
    (a, b) => SECTION_ORDER.indexOf(a) - SECTION_ORDER.indexOf(b),
  );

  return [
    { heading: 'Most used', members: mainRows },
    ...sections.map((heading) => ({ heading, members: otherRows.filter((row) => row.section === heading) })),
  ]
    .filter(({ members }) => members.length > 0)
    .map(({ heading, members }) => [`${heading}:`, ...members.map(describeFlag)].join('\n'));
}

function renderCommand(command: CommandHelp): string {
  const { name, summary, options, required = [], examples } = command;
  const operands = listOptions(options).filter(isOperand);
  const requiredFlags = required
    .map((key) => options[key] as Option)
    .filter((row) => !isOperand(row))
    .map((row) => `--${nameFlag(row)} ${nameValue(row)}`);
  const flagSections = listFlags(command);
  const usage = [name, ...operands.map(spellOperand), ...requiredFlags];
  if (flagSections.length > 0) usage.push('[FLAGS]');

  return joinParagraphs([
    `${summary}.`,
    [
      `Usage: judgekit ${usage.join(' ')}`,
      ...operands.map((row) => layOutRow(spellOperand(row), row.help, FLAG_COLUMNS)),
    ].join('\n'),
    ['Examples:', ...examples.map(([words, meaning]) => `  ${meaning}:\n    $ judgekit ${words}`)].join('\n'),
    ...flagSections,
  ]);
}

/** The help of the command of this name, or else the list of commands. */
export function renderHelp(name: string | undefined): string {
  const command = [...COMMANDS, COMPLETION_HELP].find((one) => one.name === name);
  return command === undefined ? renderOverview() : renderCommand(command);
}
