import { checkCommand } from './check.ts';
import type { Command } from './command.ts';
import { describeCommand } from './describe.ts';
import { doctorCommand } from './doctor.ts';
import { exportCommand } from './export.ts';
import { genCommand } from './gen.ts';
import { initCommand } from './init.ts';
import { listCommand } from './list.ts';
import { listenCommand } from './listen.ts';
import { mergeCommand } from './merge.ts';
import { mutateCommand } from './mutate.ts';
import { runCommand } from './run.ts';
import { showCommand } from './show.ts';
import { solveCommand } from './solve.ts';
import { stressCommand } from './stress.ts';
import { testCommand } from './test.ts';
import { verifyCommand } from './verify.ts';

/** In the order of `--help`, which is that in which people come to need them. */
export const COMMANDS_BY_ROLE = {
  solving: [testCommand, runCommand, stressCommand, listenCommand, describeCommand],
  setting: [initCommand, verifyCommand, mutateCommand, genCommand, solveCommand, exportCommand],
  ci: [mergeCommand],
  other: [checkCommand, listCommand, showCommand, doctorCommand],
} as const;

export const COMMANDS: readonly Command[] = Object.values(COMMANDS_BY_ROLE).flat();
