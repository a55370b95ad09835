import { type Command, defineCommand } from './command.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { JSON_OPTION, runPlain } from './plain-output.ts';

export const doctorCommand: Command = defineCommand({
  name: 'doctor',
  summary: 'Show the compilers, and what this machine can measure and confine',
  options: { json: JSON_OPTION },
  examples: [['doctor', 'See what is installed and what is missing']],
  async run(read): Promise<number> {
    const { json } = read();

    const exitCode = await runPlain(json, async ({ signal }) => {
      const report = await (await import('../jobs/doctor.ts')).examineHost(signal);
      const { renderHost } = await import('../report/terminal/doctor.ts');
      // As bytes, so that its colours are not escaped.
      return { fields: report, text: Buffer.from(renderHost(report)) };
    });

    // Probes that began after the Ctrl-C would keep the process alive.
    if (exitCode === EXIT_CODES.interrupted) process.exit(exitCode);
    return exitCode;
  },
});
