import { EXIT_CODES } from '../model/report.ts';
import { type Command, defineCommand } from './command.ts';
import { writeStdout } from './streams.ts';

export const doctorCommand: Command = defineCommand({
  usage: 'doctor',
  summary: 'Show the toolchains, and what this host can measure and confine',
  flags: (parser) => parser.option('json', { type: 'boolean', describe: 'Print the findings as JSON' }),
  run: async ({ json }): Promise<number> => {
    const report = await (await import('../jobs/doctor.ts')).examineHost();
    const { renderHost } = await import('../report/terminal/doctor.ts');
    await writeStdout(json ? `${JSON.stringify(report)}\n` : renderHost(report));
    return EXIT_CODES.passed;
  },
});
