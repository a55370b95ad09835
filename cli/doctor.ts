import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION, runPlain } from './plain-output.ts';

export const doctorCommand: Command = defineCommand({
  name: 'doctor',
  summary: 'Show the toolchains, and what this host can measure and confine',
  options: { json: JSON_OPTION },
  run(read): Promise<number> {
    const { json } = read();

    return runPlain(json, async () => {
      const report = await (await import('../jobs/doctor.ts')).examineHost();
      const { renderHost } = await import('../report/terminal/doctor.ts');
      // As bytes, so that its colours are not escaped.
      return { fields: report, text: Buffer.from(renderHost(report)) };
    });
  },
});
