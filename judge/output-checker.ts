import { memoize } from '../cache/memoize.ts';
import type { ProgramCheck } from '../checker/call.ts';
import { prepareComparison } from '../checker/compare.ts';
import type { Slot } from '../execution/launcher.ts';
import type { CheckResult, Comparison } from '../model/comparison.ts';
import { type Content, holdIfSmall } from '../model/content.ts';
import type { Judging, Problem } from '../model/problem.ts';
import type { ProblemPrograms } from '../testdata/programs.ts';
import type { PassData } from '../testdata/run-on-input.ts';
import type { TextCleaner } from '../testdata/text-cleaner.ts';
import { CheckerPoints } from './checker-points.ts';

/** A check that asks for no further pass. */
export function finalCheck(check: CheckResult): ProgramCheck {
  return { check, nextInput: null, feedback: {} };
}

/** Decides the outputs of one problem: by its checker programs, which must all accept, or else by its comparison. */
export class OutputChecker {
  readonly points: CheckerPoints;
  readonly #comparisons = new Map<Comparison, ReturnType<typeof prepareComparison>>();

  constructor(
    problem: Problem,
    private readonly programs: ProblemPrograms,
    private readonly cleaner: TextCleaner,
  ) {
    this.points = new CheckerPoints(problem);
  }

  async check(slot: Slot, judging: Judging, data: PassData, output: Content): Promise<ProgramCheck> {
    const { input, answer, feedback } = data;
    const { checkers, args, comparison } = judging;

    let result: ProgramCheck | null = null;
    for (const { source, protocol, files } of checkers) {
      const { runChecker } = await import('../checker/program.ts');
      const { program } = await this.programs.buildSetterProgram(source);
      const worth = this.points.findWorth(data);
      const call = { worth, files, program, protocol, args, input, answer, feedback, output };
      const checked = await this.programs.findStarter(program).run(
        slot,
        (runner) => runChecker(runner, call),
        ({ check }) => check.kind === 'accepted',
      );
      result = this.points.check(protocol, data, checked);
      if (result.check.kind !== 'accepted') break;
    }
    if (result !== null) return result;

    const compare = memoize(this.#comparisons, comparison, () => prepareComparison(comparison));
    const check = await compare(output.kind === 'bytes' ? holdIfSmall(answer) : answer, output);
    // The answer's encoding is looked at only after a rejection, so that a case that passes does not pay for it.
    const fault = check.kind === 'accepted' ? null : this.cleaner.findEncodingFault(answer);
    return finalCheck(fault === null ? check : { kind: 'checker-failed', message: fault });
  }
}
