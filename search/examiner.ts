import type { Slot } from '../execution/launcher.ts';
import type { DrawPlan } from '../generator/run.ts';
import type { AnswerlessCheck } from '../judge/answerless-check.ts';
import { type Attempt, type AttemptOptions, attempt } from '../judge/attempt.ts';
import type { ProblemJudge } from '../judge/problem-judge.ts';
import type { Solution } from '../judge/solution.ts';
import { chargedMs, decideVerdict } from '../judge/verdict.ts';
import { type Content, readContent, readContentHead } from '../model/content.ts';
import { MEBIBYTE, TOOL_LIMITS } from '../model/limits.ts';
import type { CaseData, Recipe } from '../model/problem.ts';
import type { ToolFault } from '../testdata/fault.ts';
import { type Generated, generateInput } from '../testdata/generate.ts';
import { NO_ANSWER, needsReference, type Solved, solveInput } from '../testdata/solve.ts';
import { checkGuarantees, type Validated, validateInput } from '../testdata/validate.ts';
import type { AnswerCheck } from './answer-check.ts';
import type { Fault } from './fault.ts';
import type { Failure, GroupInput, HuntRequest } from './request.ts';

export type Examination =
  { readonly kind: 'passed' } | { readonly kind: 'failed'; readonly failure: Failure } | Fault;

/** The part of a failure that says what the solution's output was compared with. */
type Expected = Pick<Failure, 'against' | 'answer'>;

const PASSED: Examination = { kind: 'passed' };

const KEPT_OUTPUT_BYTES = MEBIBYTE;
const LEAST_REFERENCE_MS = 1000;

function inMemory(bytes: Uint8Array): Content {
  return { kind: 'bytes', bytes };
}

export function toCaseData({ group, input, answer }: Failure): CaseData {
  return answer === null
    ? { group, input: inMemory(input), answer: NO_ANSWER, noAnswer: 'marked' }
    : { group, input: inMemory(input), answer: inMemory(answer) };
}

export function isSlowReference(examination: Examination): boolean {
  return (
    examination.kind === 'fault' && examination.role === 'reference' && examination.cause === 'timed-out'
  );
}

/** Takes one input through the guarantees, the validators, the reference and the hunted solutions. */
export class Examiner {
  readonly judge: ProblemJudge;
  readonly request: HuntRequest;
  /** What the reference may take. It is raised where the reference proves slow on every input. */
  referenceMs: number;
  /** The quickest clean run of each solution, which is about what it needs in order to start. */
  readonly quickestMs = new Map<Solution, number>();
  #answerCheck: AnswerCheck | undefined;
  #answerlessCheck: Promise<AnswerlessCheck> | undefined;

  constructor(judge: ProblemJudge, request: HuntRequest) {
    this.judge = judge;
    this.request = request;
    for (const { fastStartRecord } of request.solutions)
      fastStartRecord.expectCases(Number.POSITIVE_INFINITY);
    this.referenceMs = Math.max(LEAST_REFERENCE_MS, request.referenceMs ?? judge.limits.cpuMs);
  }

  generate(slot: Slot, recipe: Recipe, plan: DrawPlan): Promise<Generated> {
    return generateInput(this.judge.tools, slot, recipe, plan, this.request.generatorLimits);
  }

  /** `isDescribed` says that the input description made this input, and so need not check it. */
  validate(
    slot: Slot,
    { input, group }: GroupInput,
    isDescribed: boolean,
    tentative?: boolean,
  ): Promise<Validated> {
    return validateInput(this.judge.tools, slot, input, {
      group,
      tentative,
      whitespace: isDescribed ? 'skip' : 'loose',
    });
  }

  /** For an input that was not drawn until it kept the guarantees. */
  async validateWithGuarantees(
    slot: Slot,
    subject: GroupInput,
    isDescribed: boolean,
    tentative?: boolean,
  ): Promise<Validated> {
    const validated = await this.validate(slot, subject, isDescribed, tentative);
    if (validated.kind !== 'valid' || this.request.ignoreGuarantees) return validated;
    return checkGuarantees(this.judge.tools, slot, subject.input, subject.group, tentative);
  }

  solve(slot: Slot, { input }: GroupInput): Promise<Solved> {
    return solveInput(this.judge.tools, slot, input, { limits: { ...TOOL_LIMITS, cpuMs: this.referenceMs } });
  }

  /** Whether this is a failure of the reference that smaller inputs may avoid. */
  mayBeTooLarge(examination: Examination): boolean {
    if (examination.kind !== 'fault' || examination.role !== 'reference') return false;
    const { cause } = examination;
    return cause === 'timed-out' || (Boolean(this.request.excusesLargeInputs) && cause !== 'refused');
  }

  /** The reference's fault, where the answer in this failure rests on undefined behaviour. */
  async doubtAnswer(slot: Slot, failure: Failure): Promise<ToolFault | null> {
    if (failure.answer === null || failure.against !== null) return null;
    this.#answerCheck ??= new (await import('./answer-check.ts')).AnswerCheck(this.judge);
    return this.#answerCheck.findFault(slot, toCaseData(failure), this.referenceMs);
  }

  /** A wrong answer stands only if the reference's own can be trusted. Any other verdict needs no answer. */
  async confirm(slot: Slot, examination: Examination): Promise<Examination> {
    if (examination.kind !== 'failed' || examination.failure.verdict !== 'WA') return examination;
    return (await this.doubtAnswer(slot, examination.failure)) ?? examination;
  }

  /** Runs the reference, then the solutions until one fails. */
  async examine(
    slot: Slot,
    subject: GroupInput,
    solutions: readonly Solution[] = this.request.solutions,
    options?: AttemptOptions,
  ): Promise<Examination> {
    if (this.request.lacksReference) {
      for (const solution of solutions) {
        const examination = await this.examineUnanswered(slot, subject, solution, options);
        if (examination.kind !== 'passed') return examination;
      }
      return PASSED;
    }

    if ((await this.request.isOfInterest?.(slot, subject)) === false) return PASSED;
    const solved = await this.solve(slot, subject);
    if (solved.kind === 'solved') {
      this.judge.tools.answerRecord.note(solved.answer);
      return this.#judgeAgainst(slot, subject, solutions, solved.answer, null, options);
    }

    const [first] = this.request.solutions;
    if (solved.cause !== 'refused' || !this.request.ignoreGuarantees || first === undefined) return solved;
    // The reference refused an input that breaks a guarantee, so the first solution's output stands in for the answer.
    const data = { input: subject.input, answer: NO_ANSWER };
    const { verdict, execution } = await attempt(this.judge, slot, first, data, { unconfirmed: true });
    if (verdict !== 'AC' && verdict !== 'WA') return PASSED;
    const others = solutions.filter((solution) => solution !== first);
    return this.#judgeAgainst(slot, subject, others, execution.output, first, options);
  }

  async #judgeAgainst(
    slot: Slot,
    subject: GroupInput,
    solutions: readonly Solution[],
    answer: Content,
    against: Solution | null,
    options?: AttemptOptions,
  ): Promise<Examination> {
    for (const solution of solutions) {
      const data = { group: subject.group, input: subject.input, answer };
      const result = await attempt(this.judge, slot, solution, data, options);
      if (result.verdict === 'AC') {
        this.#notePass(solution, result);
        continue;
      }
      const examination = this.toExamination(
        solution,
        subject,
        { against, answer: readContent(answer) },
        result,
      );
      if (examination.kind !== 'passed') return examination;
    }
    return PASSED;
  }

  /** An attempt with no answer at hand. It is `RAN` unless it fails in a way that no answer could excuse. */
  async attemptUnanswered(
    slot: Slot,
    { input }: GroupInput,
    solution: Solution,
    options?: AttemptOptions,
  ): Promise<Attempt> {
    const { judge } = this;
    const { interactor, checkers, maxPasses } = judge.problem.judging;
    // An interaction or a further pass takes place only if the output is checked, so there the verdict is ignored.
    if (interactor !== null || (maxPasses > 1 && !this.request.lacksReference)) {
      const result = await attempt(judge, slot, solution, { input, answer: NO_ANSWER }, options);
      return ['AC', 'WA', 'JE'].includes(result.verdict) ? { ...result, verdict: 'RAN' } : result;
    }

    const result = await attempt(
      judge,
      slot,
      solution,
      { input, answer: NO_ANSWER, noAnswer: 'marked' },
      options,
    );
    if (result.verdict !== 'RAN' || checkers.length === 0 || !needsReference(judge.tools)) return result;

    this.#answerlessCheck ??= import('../judge/answerless-check.ts').then(
      ({ AnswerlessCheck }) => new AnswerlessCheck(judge),
    );
    const check = await (await this.#answerlessCheck).findObjection(slot, input, result.execution.output);
    return check === null ? result : { ...result, check, ...decideVerdict({ ...result, check }) };
  }

  /** Runs a solution with no answer at hand, which shows any failure that does not rest on one. */
  async examineUnanswered(
    slot: Slot,
    subject: GroupInput,
    solution: Solution,
    options?: AttemptOptions,
  ): Promise<Examination> {
    if ((await this.request.isOfInterest?.(slot, subject)) === false) return PASSED;
    const result = await this.attemptUnanswered(slot, subject, solution, options);
    if (result.verdict !== 'RAN')
      return this.toExamination(solution, subject, { against: null, answer: null }, result);

    this.#notePass(solution, result);
    return PASSED;
  }

  #notePass(solution: Solution, { execution }: Attempt): void {
    const quickestMs = this.quickestMs.get(solution) ?? Number.POSITIVE_INFINITY;
    this.quickestMs.set(solution, Math.min(quickestMs, chargedMs(execution)));
  }

  toExamination(
    solution: Solution,
    { input, group }: GroupInput,
    expected: Expected,
    result: Attempt,
  ): Examination {
    const { verdict, message, check, execution, diagnosis, undiagnosed } = result;
    if (verdict === 'AC') return PASSED;
    if (verdict === 'JE') return { kind: 'fault', role: 'checker', source: null, cause: 'crashed', message };

    const failure: Failure = {
      ...expected,
      solution,
      group,
      input: readContent(input),
      output: readContentHead(execution.output, KEPT_OUTPUT_BYTES),
      verdict,
      message,
      ...(verdict === 'WA' &&
        check?.kind === 'rejected' && { difference: check.difference, marks: check.marks }),
      stderr: execution.stderr,
      ending: execution.ending,
      cpuMs: execution.cpuMs,
      diagnosis,
      undiagnosed,
    };
    return (this.request.isWanted?.(failure) ?? true) ? { kind: 'failed', failure } : PASSED;
  }
}
