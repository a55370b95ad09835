import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Slot } from '../execution/launcher.ts';
import type { ProblemJudge } from '../judge/problem-judge.ts';
import { type Content, readContent } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import type { JobControl } from '../model/event.ts';
import type { JudgeOptions } from '../model/options.ts';
import { solveInput } from '../testdata/solve.ts';
import { checkGuarantees, validateInput } from '../testdata/validate.ts';
import { withProblem } from './job.ts';

export interface SolveResult {
  readonly answer: Uint8Array;
  /** A limit or a guarantee that the input breaks. */
  readonly notices: readonly string[];
}

async function solveGiven(judge: ProblemJudge, slot: Slot, input: Content): Promise<SolveResult> {
  const validated = await validateInput(judge.tools, slot, input, { whitespace: 'loose' });
  if (validated.kind === 'invalid' && validated.isMalformed) {
    throw new UserError(
      `The input is malformed. ${validated.message}`,
      "See the problem's format with `judgekit show`.",
    );
  }

  const solved = await solveInput(judge.tools, slot, input);
  if (solved.kind === 'fault') {
    throw new UserError(
      solved.message,
      validated.kind === 'invalid' && solved.cause !== 'refused'
        ? `The input may be the cause. ${validated.message}`
        : undefined,
    );
  }

  const answer = readContent(solved.answer);
  const objection =
    validated.kind === 'valid' ? await checkGuarantees(judge.tools, slot, input, '') : validated;
  if (objection.kind === 'valid') return { answer, notices: [] };

  return {
    answer,
    notices: [
      objection.kind === 'invalid'
        ? `Answered, though this is not a valid case. ${objection.message}`
        : objection.message,
    ],
  };
}

/** The reference's answer to the input that `stream` gives. */
export function runSolve(options: JudgeOptions, stream: Readable, control: JobControl): Promise<SolveResult> {
  return withProblem({ options, control, skipsTimeLimit: true }, async (judge): Promise<SolveResult> => {
    const { name, reference, judging } = judge.problem;
    if (judging.interactor !== null)
      throw new UserError(
        `${name} is interactive, so an input has no answer to print.`,
        'Judge a solution with `judgekit test`.',
      );
    if (reference === null)
      throw new UserError(
        `${name} has no reference to give answers.`,
        'Name a problem with -p, or add "reference: FILE" to judgekit.yaml.',
      );
    const path = join(judge.machine.workFolder, 'given-input');
    await pipeline(stream, createWriteStream(path), { signal: control.signal });
    return judge.machine.pool.use((slot) =>
      solveGiven(judge, slot, judge.testData.cleaner.clean({ kind: 'file', path })),
    );
  });
}
