import type { Comparand } from '../checker/compare.ts';
import { UserError } from '../model/error.ts';
import { EXIT_CODES, REPORT_SCHEMA } from '../model/report.ts';
import { defineCommand } from './command.ts';
import { comparisonSettingsOf, withComparisonFlags } from './comparison-flags.ts';
import { writeStdout } from './streams.ts';

export const checkCommand = defineCommand({
  usage: 'check <expected> <actual>',
  summary: 'Compare two files',
  flags: (parser) =>
    withComparisonFlags(parser)
      .positional('expected', { type: 'string', demandOption: true, describe: 'The answer, or - for stdin' })
      .positional('actual', { type: 'string', demandOption: true, describe: 'The output, or - for stdin' })
      // Without this, yargs turns a lone - into an empty string.
      .nargs({ expected: 1, actual: 1 })
      .option('json', { type: 'boolean', describe: 'Print the result as JSON' }),
  run: async (flags): Promise<number> => {
    if (flags.expected === '-' && flags.actual === '-')
      throw new UserError('Only one of the two files can be stdin.', 'Name the other by its path.');
    const { compare } = await import('../checker/compare.ts');
    const comparison = { rules: 'judgekit', ...comparisonSettingsOf(flags) } as const;
    const result = await compare(comparandOf(flags.expected), comparandOf(flags.actual), comparison);
    const ok = result.kind === 'accepted';
    const verdict = ok ? 'AC' : 'WA';
    const { message = '' } = result;
    const difference = result.kind === 'rejected' ? result.difference : null;
    const text = flags.json
      ? JSON.stringify({ schema: REPORT_SCHEMA, ok, verdict, message, difference })
      : `${verdict}  ${message.replaceAll('\n', '\n    ')}`.trimEnd();
    await writeStdout(`${text}\n`);
    return ok ? EXIT_CODES.passed : EXIT_CODES.failed;
  },
});

function comparandOf(path: string): Comparand {
  return path === '-' ? { kind: 'stream', stream: process.stdin, name: 'stdin' } : { kind: 'file', path };
}
