import { MUTATE_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';

export const mutateCommand: Command = defineCommand({
  name: 'mutate',
  summary: "Find the mistakes that a problem's tests would let through",
  options: { ...MUTATE_OPTIONS, ...OUTPUT_OPTIONS },
  mainFlags: ['--problem', '--save', '--duration', '--html'],
  examples: [
    ['mutate -p my-problem', 'Make mistakes in its accepted solutions, and show those that pass'],
    ['mutate sol.cpp --save', 'Add cases that catch the mistakes made in sol.cpp'],
  ],
  async run(read): Promise<number> {
    const { runMutate } = await import('../jobs/mutate/job.ts');
    return runWithOutputs(read(OUTPUT_OPTIONS), (control) => runMutate(read(MUTATE_OPTIONS), control));
  },
});
