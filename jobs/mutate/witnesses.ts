import { memoize } from '../../cache/memoize.ts';
import type { Slot } from '../../execution/launcher.ts';
import { attempt } from '../../judge/attempt.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { Solution } from '../../judge/solution.ts';
import { keepUserError } from '../../model/error.ts';
import type { CaseData } from '../../model/problem.ts';
import type { ProgramSource } from '../../model/program.ts';
import { AnswerCheck } from '../../search/answer-check.ts';
import { nameSource } from '../../testdata/programs.ts';
import { describeInput, type Probe, type ProbeMaker } from './probes.ts';

/** The right solutions, which must all pass on an input before it can show a mutant wrong. */
export class Witnesses {
  readonly #solutions = new Map<ProgramSource, Promise<Solution | null>>();
  readonly #agreements = new Map<Probe, Promise<boolean>>();
  readonly #answerCheck: AnswerCheck;

  /** `easiest` is a test that any solution passes which can run here at all. */
  constructor(
    private readonly judge: ProblemJudge,
    private readonly maker: ProbeMaker,
    private readonly sources: readonly ProgramSource[],
    private readonly easiest: CaseData,
  ) {
    this.#answerCheck = new AnswerCheck(judge);
  }

  agreeOn(slot: Slot, probe: Probe): Promise<boolean> {
    return memoize(this.#agreements, probe, () => this.#ask(slot, probe.data));
  }

  async #ask(slot: Slot, data: CaseData): Promise<boolean> {
    const { judge, maker } = this;
    const { reference } = judge.tools;
    const names = new Set(reference === null ? [] : [nameSource(reference)]);
    for (const source of this.sources) {
      const solution = await memoize(this.#solutions, source, () => this.#build(slot, source));
      if (solution === null) continue;

      const result = await attempt(judge, slot, solution, data, { cold: true });
      if (result.verdict !== 'AC') {
        maker.noticeFailure(nameSource(source), result, data.input);
        return false;
      }
      names.add(nameSource(source));
    }
    if (names.size > 1) return true;

    // One program's word is all there is, so it must not rest on undefined behaviour.
    const fault = await this.#answerCheck.findFault(slot, data, maker.referenceMs);
    if (fault !== null)
      maker.notice(
        'answer',
        `${fault.message} That was on ${describeInput(data.input)}, which was not used.`,
      );
    return fault === null;
  }

  async #build(slot: Slot, source: ProgramSource): Promise<Solution | null> {
    const { judge, easiest } = this;
    const solution = await judge.buildSolution(source).catch(keepUserError);
    if (solution instanceof Solution && (await attempt(judge, slot, solution, easiest)).verdict === 'AC')
      return solution;

    judge.signal.throwIfAborted();
    judge.notices.push(
      `${nameSource(source)} was not asked about any hole, as it does not build or fails ${easiest.name}.`,
    );
    return null;
  }
}
