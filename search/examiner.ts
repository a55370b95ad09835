import type { Slot } from '../execution/launcher.ts';
import { type Attempt, type AttemptOptions, attempt } from '../judge/attempt.ts';
import type { JudgeContext } from '../judge/context.ts';
import { chargedMs } from '../judge/verdict.ts';
import {
  type Content,
  contentSizeBytes,
  readContent,
  readContentHead,
  textContent,
} from '../model/content.ts';
import { MEBIBYTE, TOOL_LIMITS } from '../model/limits.ts';
import type { CaseData } from '../model/problem.ts';
import type { Program } from '../model/program.ts';
import { type Solved, solveInput } from '../testdata/solve.ts';
import { checkGuarantees, type Validated, validateInput } from '../testdata/validate.ts';
import type { Fault } from './fault.ts';
import type { Failure, HuntRequest } from './request.ts';

export type Outcome =
  { readonly kind: 'passed' } | { readonly kind: 'failed'; readonly failure: Failure } | Fault;

/** An input, and the group whose guarantees it keeps. */
export interface GroupInput {
  readonly input: Content;
  readonly group: string;
}

/** The part of a failure that says what the program was held to. */
type Standard = Pick<Failure, 'against' | 'answer'>;

const PASSED: Outcome = { kind: 'passed' };
const VALID: Validated = { kind: 'valid', reached: [] };
const NOTHING = textContent('');
const KEPT_OUTPUT_BYTES = MEBIBYTE;
const LEAST_REFERENCE_MS = 1000;

function inMemory(bytes: Uint8Array): Content {
  return { kind: 'bytes', bytes };
}

export function toCaseData({ group, input, answer }: Failure): CaseData {
  return { group, input: inMemory(input), answer: answer === null ? NOTHING : inMemory(answer) };
}

export function isSlowReference(outcome: Outcome): boolean {
  return outcome.kind === 'fault' && outcome.role === 'reference' && outcome.cause === 'timed-out';
}

/** Takes one input through the guarantees, the validators, the reference and the hunted programs. */
export class Examiner {
  readonly context: JudgeContext;
  readonly request: HuntRequest;
  /** What the reference may take. It is raised where the reference proves slow on every input. */
  referenceMs: number;
  /** The quickest accepted run of each program, which is about what it needs in order to start. */
  readonly quickestMs = new Map<Program, number>();

  constructor(context: JudgeContext, request: HuntRequest) {
    this.context = context;
    this.request = request;
    this.referenceMs = Math.max(LEAST_REFERENCE_MS, request.referenceMs ?? context.limits.cpuMs);
  }

  async keepsGuarantees(slot: Slot, { input, group }: GroupInput): Promise<Validated> {
    return this.request.ignoreGuarantees ? VALID : checkGuarantees(this.context, slot, input, group);
  }

  /** `isDescribed` is for an input that the description made, and so need not read. */
  validate(slot: Slot, { input, group }: GroupInput, isDescribed: boolean): Promise<Validated> {
    return validateInput(this.context, slot, input, { group, whitespace: isDescribed ? 'skip' : 'loose' });
  }

  solve(slot: Slot, { input }: GroupInput): Promise<Solved> {
    return solveInput(this.context, slot, input, { limits: { ...TOOL_LIMITS, cpuMs: this.referenceMs } });
  }

  /** Runs the reference, then the programs until one fails. */
  async examine(
    slot: Slot,
    specimen: GroupInput,
    programs: readonly Program[] = this.request.programs,
  ): Promise<Outcome> {
    if ((await this.request.isOfInterest?.(slot, specimen)) === false) return PASSED;
    const solved = await this.solve(slot, specimen);
    if (solved.kind === 'solved') return this.#holdTo(slot, specimen, programs, solved.answer, null);
    const [first] = this.request.programs;
    if (solved.cause !== 'refused' || !this.request.ignoreGuarantees || first === undefined) return solved;
    const data = { input: specimen.input, answer: NOTHING };
    const { verdict, execution } = await attempt(this.context, slot, first, data, { unconfirmed: true });
    if (verdict !== 'AC' && verdict !== 'WA') return PASSED;
    const others = programs.filter((program) => program !== first);
    return this.#holdTo(slot, specimen, others, execution.output, first);
  }

  async #holdTo(
    slot: Slot,
    specimen: GroupInput,
    programs: readonly Program[],
    answer: Content,
    against: Program | null,
  ): Promise<Outcome> {
    for (const program of programs) {
      const result = await attempt(this.context, slot, program, {
        group: specimen.group,
        input: specimen.input,
        answer,
      });
      if (result.verdict === 'AC') {
        const quickestMs = this.quickestMs.get(program) ?? Number.POSITIVE_INFINITY;
        this.quickestMs.set(program, Math.min(quickestMs, chargedMs(result.execution)));
        continue;
      }
      const outcome = this.#outcomeOf(program, specimen, { against, answer: readContent(answer) }, result);
      if (outcome.kind !== 'passed') return outcome;
    }
    return PASSED;
  }

  /** Runs a program with no answer at hand, which can show any failure but a wrong answer. */
  async examineUnanswered(
    slot: Slot,
    specimen: GroupInput,
    program: Program,
    options?: AttemptOptions,
  ): Promise<Outcome> {
    if ((await this.request.isOfInterest?.(slot, specimen)) === false) return PASSED;
    const result = await attempt(
      this.context,
      slot,
      program,
      { input: specimen.input, answer: NOTHING },
      options,
    );
    const isChecked = result.verdict === 'WA' || result.verdict === 'JE';
    return isChecked ? PASSED : this.#outcomeOf(program, specimen, { against: null, answer: null }, result);
  }

  #outcomeOf(program: Program, { input, group }: GroupInput, standard: Standard, result: Attempt): Outcome {
    const { verdict, message, check, execution } = result;
    if (verdict === 'AC') return PASSED;
    if (verdict === 'JE') return { kind: 'fault', role: 'checker', source: null, cause: 'crashed', message };
    const failure: Failure = {
      ...standard,
      program,
      group,
      input: readContent(input),
      output: readContentHead(
        execution.output,
        Math.min(KEPT_OUTPUT_BYTES, contentSizeBytes(execution.output)),
      ),
      verdict,
      message,
      ...(verdict === 'WA' && check?.kind === 'rejected' && { difference: check.difference }),
      stderr: execution.stderr,
    };
    return (this.request.isWanted?.(failure) ?? true) ? { kind: 'failed', failure } : PASSED;
  }
}
