import { option } from '../model/option-table.ts';
import { CASE_OPTIONS, RUN_OPTIONS } from '../model/options.ts';
import { formatCount } from '../model/units.ts';
import { EXPORT_FORMAT_NAMES } from '../problem/export/source.ts';
import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION, runPlain } from './plain-output.ts';

export const exportCommand: Command = defineCommand({
  name: 'export',
  summary: "Write a problem in another judge's format",
  options: {
    format: option(EXPORT_FORMAT_NAMES, '--format', 'Export', 'The judge to write it for'),
    out: option('text', '--out -o', 'Export', 'A new folder, or a new .zip', 'PATH'),
    ...CASE_OPTIONS,
    ...RUN_OPTIONS,
    json: JSON_OPTION,
  },
  required: ['format', 'out'],
  mainFlags: ['--format', '--out', '--problem'],
  examples: [
    ['export -p my-problem --format kattis --out myproblem', 'Write a Kattis package'],
    ['export --format hydro --out problem.zip', 'Write the problem in this folder as a zip for Hydro'],
  ],
  run(read): Promise<number> {
    const { json, ...options } = read();
    const { format, out } = options;

    return runPlain(json, async (control) => {
      const { runExport } = await import('../jobs/export/job.ts');
      const { caseCount, notices } = await runExport(options, control);
      return {
        fields: { format, path: out, count: caseCount },
        text: `Wrote ${formatCount(caseCount, 'case')} for ${format} to ${out}\n`,
        notices,
      };
    });
  },
});
