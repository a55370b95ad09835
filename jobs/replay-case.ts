import type { JudgeOptions } from '../model/options.ts';
import type { TestCase } from '../model/problem.ts';
import type { ProgramSource } from '../model/program.ts';
import type { CaseResult, SolutionResult } from '../model/result.ts';
import { nameSource } from '../testdata/programs.ts';

async function spellTest(options: JudgeOptions, source: ProgramSource, caseName?: string): Promise<string> {
  const { commandLine, flagWords, optionWords, pathWord } = await import('./replay.ts');
  return commandLine([
    'test',
    ...(source.kind === 'command' ? flagWords('-c', source.command) : [pathWord(nameSource(source))]),
    ...optionWords(options),
    ...flagWords('--count', options.count),
    ...(options.groups ?? []).flatMap((one) => flagWords('--group', one)),
    ...flagWords('--case', caseName),
  ]);
}

/** The command that judges a solution on this one case again. */
export function replayCase(
  options: JudgeOptions,
  source: ProgramSource,
  { name, group, origin }: TestCase,
): Promise<string> {
  // Which generated cases exist depends on the count and on the groups that share it.
  const count = origin.kind === 'generated' ? options.count : undefined;
  const groups = (options.groups ?? []).filter((one) => count !== undefined || one === group);
  return spellTest({ ...options, count, groups }, source, name);
}

/** A solution's `replay`, from which a display makes the command for a case that has no detail. */
export async function replaySolution(
  options: JudgeOptions,
  source: ProgramSource,
  results: readonly CaseResult[],
): Promise<Pick<SolutionResult, 'replay'>> {
  return results.every(({ verdict }) => verdict === 'AC') ? {} : { replay: await spellTest(options, source) };
}
