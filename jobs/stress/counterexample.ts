import { basename, dirname, resolve } from 'node:path';
import { attempt } from '../../judge/attempt.ts';
import type { JudgeContext } from '../../judge/context.ts';
import { describeError } from '../../model/error.ts';
import { displayPath } from '../../model/locations.ts';
import type { StressOptions } from '../../model/options.ts';
import { decodeEscaping } from '../../model/printable.ts';
import type { Counterexample } from '../../model/report.ts';
import { toCaseData } from '../../search/examiner.ts';
import type { Failure, Find } from '../../search/request.ts';
import { saveCase } from '../../search/save.ts';
import { needsReference } from '../../testdata/solve.ts';
import { commandLine, flagWords, optionWords, pathWord } from '../replay.ts';

/** A folder that cannot be written must not cost the counterexample. */
function save(context: JudgeContext, options: StressOptions, { input, answer }: Failure): string | null {
  const folder = options.save === undefined ? context.problem.saveFolder : resolve(options.save);
  if (answer === null)
    context.notices.push('The reference ran out of time on this input, so its answer is not known.');
  // Among cases that no reference answers, an input without its answer would stop every later run of `test`.
  if (folder === null || (answer === null && options.save === undefined)) return null;
  try {
    return saveCase(folder, 'stress', input, needsReference(context, undefined) ? answer : null);
  } catch (error) {
    context.notices.push(`The case could not be saved. ${describeError(error).replace('\n', ' ')}`);
    return null;
  }
}

/** The flags that say what is hunted and how. */
export function stressWords(options: StressOptions): string[] {
  return [
    ...flagWords('--reference', options.reference),
    ...flagWords('--input', options.input),
    ...flagWords('--generator', options.generator),
    ...flagWords('--generator-args', options.generatorArgs),
    ...flagWords('--validator', options.validator),
    ...(options.groups ?? []).flatMap((group) => flagWords('--group', group)),
  ];
}

function replayOf(
  { problem, seed }: JudgeContext,
  options: StressOptions,
  find: Find,
  savedPath: string | null,
): string {
  const solution =
    options.solution === undefined ? flagWords('-c', options.command) : [pathWord(options.solution)];
  const judging = optionWords({ ...options, seed: undefined });
  if (savedPath !== null && find.failure.answer !== null && dirname(savedPath) === problem.saveFolder) {
    return commandLine(['test', ...solution, ...judging, '--case', basename(savedPath, '.in')]);
  }
  const from = savedPath === null ? options.from : displayPath(savedPath);
  const start =
    from === undefined
      ? [...flagWords('--seed', seed), '--runs', String(find.attempt)]
      : flagWords('--from', from);
  return commandLine([
    'stress',
    ...solution,
    ...judging,
    ...stressWords(options),
    ...start,
    ...flagWords('--save', options.save),
  ]);
}

/** Relaying costs time that the verdict must not bear, so the transcript is of another run. */
async function transcriptOf(context: JudgeContext, failure: Failure): Promise<string | null> {
  if (context.problem.judging.interactor === null) return null;
  const options = { transcribe: true, unconfirmed: true };
  try {
    return (
      await context.pool.use((slot) => attempt(context, slot, failure.program, toCaseData(failure), options))
    ).transcript;
  } catch (error) {
    if (context.control.signal.aborted) return null;
    throw error;
  }
}

/** Saves the case, and tells all that a person needs to know of it. */
export async function keepCounterexample(
  context: JudgeContext,
  options: StressOptions,
  find: Find,
): Promise<Counterexample> {
  const { failure, ...history } = find;
  const { verdict, message, difference, stderr } = failure;
  const savedPath = save(context, options, failure);
  const decoder = new TextDecoder();
  return {
    verdict,
    input: decoder.decode(failure.input),
    expected: decoder.decode(failure.answer ?? undefined),
    actual: decodeEscaping(failure.output),
    replay: replayOf(context, options, find, savedPath),
    message,
    difference,
    stderr,
    transcript: await transcriptOf(context, failure),
    ...history,
    savedPath,
  };
}
