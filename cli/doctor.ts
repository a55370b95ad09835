import { type Command, defineCommand } from './command.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { JSON_OPTION } from './plain-output.ts';
import { writeStdout } from './streams.ts';

export const doctorCommand: Command = defineCommand({
  name: 'doctor',
  summary: 'Show the toolchains, and what this host can measure and confine',
  options: { json: JSON_OPTION },
  async run(read): Promise<number> {
    const report = await (await import('../jobs/doctor.ts')).examineHost();
    const { renderHost } = await import('../report/terminal/doctor.ts');
    await writeStdout(read().json ? `${JSON.stringify(report)}\n` : renderHost(report));
    return EXIT_CODES.passed;
  },
});
