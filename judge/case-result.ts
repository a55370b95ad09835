import type { Slot } from '../execution/launcher.ts';
import { contentSizeBytes } from '../model/content.ts';
import type { CaseData, TestCase } from '../model/problem.ts';
import type { Program, ProgramSource } from '../model/program.ts';
import type { CaseResult, FailureDetail } from '../model/result.ts';
import { sourceName } from '../testdata/programs.ts';
import { type Attempt, attempt, caseJudging } from './attempt.ts';
import type { JudgeContext } from './context.ts';

/** A built solution. */
export interface Contestant {
  readonly source: ProgramSource;
  readonly program: Program;
}

export interface NumberedCase {
  readonly testCase: TestCase;
  /** Its place among all the chosen cases. */
  readonly index: number;
}

function toMicroseconds(ms: number): number {
  return Math.round(ms * 1000) / 1000;
}

export function attemptResult(
  { testCase, index }: NumberedCase,
  data: CaseData,
  { verdict, message, execution, check }: Attempt,
): CaseResult {
  // A checker's points count only where its word was the last.
  const decided = check?.kind !== 'checker-failed' && (verdict === 'AC' || verdict === 'WA') ? check : null;
  return {
    name: testCase.name,
    group: testCase.group,
    index,
    verdict,
    cpuMs: execution.cpuMs && toMicroseconds(execution.cpuMs),
    wallMs: toMicroseconds(execution.wallMs),
    peakBytes: execution.peakBytes,
    inputBytes: contentSizeBytes(data.input),
    ...(execution.warm && { warm: true }),
    message,
    ...(decided?.kind === 'rejected' &&
      decided.difference !== undefined && { difference: decided.difference }),
    ...(decided?.fraction !== undefined && { fraction: decided.fraction }),
    ...(decided?.points !== undefined && { points: decided.points }),
  };
}

export function judgeFaultResult({ testCase, index }: NumberedCase, message: string): CaseResult {
  return {
    name: testCase.name,
    group: testCase.group,
    index,
    verdict: 'JE',
    cpuMs: null,
    wallMs: null,
    peakBytes: null,
    inputBytes: null,
    message,
  };
}

async function replayOf(
  { options }: JudgeContext,
  source: ProgramSource,
  { name, group, origin }: TestCase,
): Promise<string> {
  const { commandLine, flagWords, optionWords, pathWord } = await import('../jobs/replay.ts');
  // Which generated cases exist depends on the count and on the groups that share it.
  const count = origin.kind === 'generated' ? options.count : undefined;
  const groups =
    count === undefined ? (options.groups?.filter((one) => one === group) ?? []) : (options.groups ?? []);
  return commandLine([
    'test',
    ...(source.kind === 'command' ? flagWords('-c', source.command) : [pathWord(sourceName(source))]),
    ...optionWords(options),
    ...flagWords('--count', count),
    ...groups.flatMap((one) => flagWords('--group', one)),
    ...flagWords('--case', name),
  ]);
}

/** Call it before the slot runs the program again, while the output still stands. */
export async function failureDetail(
  context: JudgeContext,
  slot: Slot,
  { source, program }: Contestant,
  testCase: TestCase,
  data: CaseData,
  { execution, check }: Attempt,
): Promise<FailureDetail> {
  const { makeExcerpt } = await import('../model/excerpt.ts');
  const offsets = check?.kind === 'rejected' ? check.difference?.offsets : undefined;
  const isInteractive = caseJudging(context, data).interactor !== null;
  return {
    input: makeExcerpt(data.input),
    expected: isInteractive ? null : makeExcerpt(data.answer, offsets?.expected),
    actual: isInteractive ? null : makeExcerpt(execution.output, offsets?.actual),
    stderr: execution.stderr,
    // Relaying costs time that the verdict must not bear, so the transcript is of a second run.
    transcript: isInteractive
      ? (await attempt(context, slot, program, data, { transcribe: true, unconfirmed: true })).transcript
      : null,
    replay: await replayOf(context, source, testCase),
  };
}
