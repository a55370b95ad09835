import type { Comparand } from '../checker/compare.ts';
import { UserError } from '../model/error.ts';
import { option } from '../model/option-table.ts';
import { COMPARE_OPTIONS } from '../model/options.ts';
import { REPORT_SCHEMA } from '../model/report.ts';
import { renderJson } from '../report/json.ts';
import { type Command, defineCommand } from './command.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { JSON_OPTION } from './plain-output.ts';
import { writeStdout } from './streams.ts';

export const checkCommand: Command = defineCommand({
  name: 'check',
  summary: 'Compare an output with an answer',
  options: {
    expected: option('text', '<expected>', 'Operands', 'The answer, or - for stdin'),
    actual: option('text', '<actual>', 'Operands', 'The output, or - for stdin'),
    ...COMPARE_OPTIONS,
    json: JSON_OPTION,
  },
  required: ['expected', 'actual'],
  examples: [
    ['check answer.txt output.txt -e 1e-6', 'Allow an error in real numbers'],
    ['check answer.txt - < output.txt', 'Read the output from stdin'],
  ],
  async run(read): Promise<number> {
    const { expected, actual, json, ...settings } = read();
    if (expected === '-' && actual === '-')
      throw new UserError('Only one of the two files can be stdin.', 'Name the other by its path.');

    const { compare } = await import('../checker/compare.ts');
    const result = await compare(toComparand(expected), toComparand(actual), {
      rules: 'judgekit',
      ...settings,
    });

    if (result.kind === 'checker-failed') throw new UserError(`${expected}: ${result.message}`);

    const ok = result.kind === 'accepted';
    const verdict = ok ? 'AC' : 'WA';
    const { message = '' } = result;
    const difference = result.kind === 'rejected' ? result.difference : null;
    const line = `${verdict}  ${message.replaceAll('\n', '\n    ')}`.trimEnd();
    await writeStdout(
      json ? renderJson({ schema: REPORT_SCHEMA, ok, verdict, message, difference }) : `${line}\n`,
    );

    return ok ? EXIT_CODES.passed : EXIT_CODES.failed;
  },
});

function toComparand(path: string): Comparand {
  return path === '-' ? { kind: 'stream', stream: process.stdin, name: 'stdin' } : { kind: 'file', path };
}
