import { basename, dirname, resolve } from 'node:path';
import { transcribe } from '../../judge/case-result.ts';
import { chooseEffort } from '../../judge/diagnosis/effort.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Marks } from '../../model/comparison.ts';
import { describeError } from '../../model/error.ts';
import { locateDecoded } from '../../model/excerpt.ts';
import { displayPath } from '../../model/locations.ts';
import type { StressOptions } from '../../model/options.ts';
import { decodeEscaping } from '../../model/printable.ts';
import type { CaseData } from '../../model/problem.ts';
import type { Counterexample, StressReport } from '../../model/report.ts';
import { toCaseData } from '../../search/examiner.ts';
import { unlessInterrupted } from '../../search/interrupt.ts';
import type { Failure, Counterexample as Found } from '../../search/request.ts';
import { saveCase } from '../../search/save.ts';
import { needsReference } from '../../testdata/solve.ts';
import { commandLine, flagWords, optionWords, pathWord, stressWords } from '../replay.ts';

function mayBeInvalid({ problem }: ProblemJudge, { guess }: StressOptions): boolean {
  return Boolean(guess) && problem.validators.length === 0;
}

/** The report holds texts in which an invalid byte is spelt out, which moves the marks after it. */
function locateMarks({ marks, answer, output }: Failure): Marks | undefined {
  if (marks === undefined || answer === null) return undefined;
  return {
    expected: locateDecoded(marks.expected, answer, Buffer.byteLength),
    actual: locateDecoded(marks.actual, output, Buffer.byteLength),
  };
}

/** If the case cannot be saved, the counterexample is still reported. */
export function save(
  judge: ProblemJudge,
  options: StressOptions,
  { input, answer }: Pick<Failure, 'input' | 'answer'>,
): string | null {
  const folder = options.save === undefined ? judge.problem.saveFolder : resolve(options.save);
  if (answer === null && judge.problem.reference !== null && options.find === undefined)
    judge.notices.push('The reference ran out of time or failed on this input, so its answer is not known.');
  // Every later run of `test` would ask the problem's own reference for the answer that it could not give.
  const wouldFailAgain =
    answer === null && judge.problem.reference !== null && options.reference === undefined;
  const needsConsent = wouldFailAgain || mayBeInvalid(judge, options);
  if (folder === null || (needsConsent && options.save === undefined)) return null;
  try {
    const prefix = folder === judge.problem.saveFolder ? (judge.problem.savePrefix ?? '') : '';
    const path = saveCase(
      folder,
      prefix + (options.find ?? 'stress'),
      input,
      needsReference(judge.tools) ? answer : 'not-needed',
    );
    judge.emit({ type: 'case-saved', path });
    return path;
  } catch (error) {
    judge.notices.push(`The case could not be saved. ${describeError(error).replace('\n', ' ')}`);
    return null;
  }
}

function writeReplay(
  { problem, seed }: ProblemJudge,
  options: StressOptions,
  found: Found,
  savedPath: string | null,
): string {
  const solution =
    options.solution === undefined ? flagWords('-c', options.command) : [pathWord(options.solution)];
  const judging = optionWords({ ...options, seed: undefined });
  const { answer, verdict, solution: failed } = found.failure;
  const needsChecks = !options.debug && failed.debugBuilds !== null && verdict === 'RE';
  // `test` asks no checker about a case with no answer, and would ask a problem's reference for one.
  const showsInTest = answer !== null || (problem.reference === null && verdict !== 'WA');
  if (savedPath !== null && showsInTest && dirname(savedPath) === problem.saveFolder) {
    return commandLine([
      'test',
      ...solution,
      ...judging,
      ...flagWords('--debug', needsChecks),
      '--case',
      basename(savedPath, '.in'),
    ]);
  }

  const from = savedPath === null ? options.from : displayPath(savedPath);
  const start =
    from === undefined
      ? [...flagWords('--find', options.find), ...flagWords('--seed', seed), '--runs', String(found.attempt)]
      : flagWords('--from', from);

  return commandLine([
    'stress',
    ...solution,
    ...judging,
    // With a reference, the checked build sees only inputs that the reference cannot answer.
    ...flagWords('--debug', needsChecks && problem.reference !== null && from !== undefined),
    ...stressWords(options),
    ...start,
    ...flagWords('--save', options.save),
  ]);
}

/** Null after an interrupt, so that the counterexample is still reported. */
function transcribeFailure(judge: ProblemJudge, failure: Failure): Promise<string | null> {
  const transcript = judge.machine.pool.use((slot) =>
    transcribe(judge, slot, failure.solution, toCaseData(failure)),
  );
  return unlessInterrupted(judge.signal, transcript);
}

/** Saves the case, and tells all that a person needs to know of it. */
export async function keepCounterexample(
  judge: ProblemJudge,
  options: StressOptions,
  found: Found,
): Promise<Counterexample> {
  const { failure, ...history } = found;
  const { verdict, message, difference, stderr, diagnosis, undiagnosed } = failure;
  const savedPath = save(judge, options, failure);

  return {
    verdict,
    input: new TextDecoder().decode(failure.input),
    expected: failure.answer && decodeEscaping(failure.answer),
    actual: decodeEscaping(failure.output),
    replay: writeReplay(judge, options, found, savedPath),
    message,
    difference,
    marks: locateMarks(failure),
    stderr,
    transcript: await transcribeFailure(judge, failure),
    ...history,
    savedPath,
    ...(mayBeInvalid(judge, options) && { mayBeInvalid: true }),
    ...(diagnosis && { diagnosis }),
    ...(undiagnosed && { undiagnosed }),
  };
}

/** Adds the cause to the counterexample of a report that is whole but for that. */
export async function diagnoseCounterexample(
  judge: ProblemJudge,
  options: StressOptions,
  report: StressReport,
  failure: Failure,
): Promise<StressReport> {
  const { solution: solutionName, counterexample } = report;
  const effort = chooseEffort(options);
  if (counterexample === null || effort === 'none') return report;
  if (effort === 'rerun') judge.emit({ type: 'verdicts-reached', report });

  const { diagnose } = await import('../../judge/diagnosis/diagnose.ts');
  const loadData = async (): Promise<CaseData> => toCaseData(failure);
  const diagnosed = await diagnose(judge, { ...failure, solutionName, caseName: null, loadData }, effort);
  return { ...report, counterexample: { ...counterexample, ...diagnosed } };
}
