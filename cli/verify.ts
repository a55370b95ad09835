import { UserError } from '../model/error.ts';
import { REPOSITORY_OPTIONS } from '../model/options.ts';
import { type Command, defineCommand } from './command.ts';
import { OUTPUT_OPTIONS, runWithOutputs } from './outputs.ts';
import { WATCH_OPTION as watch } from './watch/option.ts';

export const verifyCommand: Command = defineCommand({
  name: 'verify',
  summary: "Audit a problem's samples, cases, checker, solutions and limits",
  options: { ...REPOSITORY_OPTIONS, watch, ...OUTPUT_OPTIONS },
  mainFlags: ['--problem', '--strict', '--save', '--runs', '--html', '--watch'],
  examples: [
    ['verify -p my-problem', 'Audit one problem'],
    ['verify --strict --html report.html', 'Audit every problem below this folder, and fail on warnings too'],
    ['verify -p my-problem --save', 'Keep the inputs that catch wrong solutions which pass the tests'],
  ],
  async run(read): Promise<number> {
    const flags = read({ ...OUTPUT_OPTIONS, watch });
    if (!flags.watch) {
      const { runRepository } = await import('../jobs/verify/repository.ts');
      return runWithOutputs(flags, (control) => runRepository(read(REPOSITORY_OPTIONS), control));
    }

    const { runVerify } = await import('../jobs/verify/job.ts');
    const { findTargetsBelow } = await import('../jobs/verify/repository-targets.ts');
    const { watchReports } = await import('./watch/reports.ts');
    const { problem, shard, ...rest } = read(REPOSITORY_OPTIONS);
    if (typeof problem === 'object' || shard || findTargetsBelow({ ...rest, problem }) !== null)
      throw new UserError('--watch follows one problem.', 'Name it with one -p, and leave out --shard.');

    const options = { ...rest, problem };
    return watchReports(flags, { job: 'verify', options, usesCases: true }, (control) =>
      runVerify(options, control),
    );
  },
});
