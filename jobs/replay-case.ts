import type { JudgeOptions } from '../model/options.ts';
import type { TestCase } from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';
import { nameSource } from '../testdata/programs.ts';

/** The command that judges a solution on this one case again. */
export async function replayCase(
  options: JudgeOptions,
  source: ProgramSource,
  { name, group, origin }: TestCase,
): Promise<string> {
  const { commandLine, flagWords, optionWords, pathWord } = await import('./replay.ts');
  // Which generated cases exist depends on the count and on the groups that share it.
  const count = origin.kind === 'generated' ? options.count : undefined;
  const groups = (options.groups ?? []).filter((one) => count !== undefined || one === group);
  return commandLine([
    'test',
    ...(source.kind === 'command' ? flagWords('-c', source.command) : [pathWord(nameSource(source))]),
    ...optionWords(options),
    ...flagWords('--count', count),
    ...groups.flatMap((one) => flagWords('--group', one)),
    ...flagWords('--case', name),
  ]);
}
