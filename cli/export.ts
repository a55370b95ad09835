import { option } from '../model/option-table.ts';
import { CASE_OPTIONS, RUN_OPTIONS } from '../model/options.ts';
import { formatCount } from '../model/units.ts';
import { EXPORT_FORMAT_NAMES } from '../problem/export/source.ts';
import { type Command, defineCommand } from './command.ts';
import { JSON_OPTION, runPlain } from './plain-output.ts';

export const exportCommand: Command = defineCommand({
  name: 'export',
  summary: 'Write a problem for another judge',
  options: {
    format: option(EXPORT_FORMAT_NAMES, '--format', 'Export', 'The judge to write it for'),
    out: option('text', '--out -o', 'Export', 'A new folder, or a new .zip'),
    ...CASE_OPTIONS,
    ...RUN_OPTIONS,
    json: JSON_OPTION,
  },
  required: ['format', 'out'],
  examples: [['export -p pca-first --format kattis --out pcafirst']],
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
