import { option } from '../model/option-table.ts';
import { EXIT_CODES } from '../model/report.ts';
import { type Command, defineCommand } from './command.ts';
import { writeStdout } from './streams.ts';

export const doctorCommand: Command = defineCommand({
  name: 'doctor',
  summary: 'Show the toolchains, and what this host can measure and confine',
  options: { json: option('switch', '--json', 'Options', 'Print the findings as JSON') },
  async run(read): Promise<number> {
    const report = await (await import('../jobs/doctor.ts')).examineHost();
    const { renderHost } = await import('../report/terminal/doctor.ts');
    await writeStdout(read().json ? `${JSON.stringify(report)}\n` : renderHost(report));
    return EXIT_CODES.passed;
  },
});
