import { MUTATE_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';

export const mutateCommand: Command = defineCommand({
  name: 'mutate',
  summary: "Measure a problem's tests against changed copies of its solutions",
  options: { ...MUTATE_OPTIONS, ...OUTPUT_OPTIONS },
  examples: [
    ['mutate', 'The accepted solutions of the problem in this folder'],
    ['mutate sol.cpp --save', 'Add cases that close the holes'],
  ],
  async run(read): Promise<number> {
    const { runMutate } = await import('../jobs/mutate/job.ts');
    return runWithOutputs(read(OUTPUT_OPTIONS), (control) => runMutate(read(MUTATE_OPTIONS), control));
  },
});
