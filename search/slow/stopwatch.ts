import type { Slot } from '../../execution/launcher.ts';
import type { DrawRecord } from '../../generator/record.ts';
import { attempt } from '../../judge/attempt.ts';
import type { Solution } from '../../judge/solution.ts';
import { chargedMs } from '../../judge/verdict.ts';
import { type Content, keepInMemory } from '../../model/content.ts';
import type { InputSource } from '../../testdata/draw.ts';
import { NO_ANSWER } from '../../testdata/solve.ts';
import type { Examiner } from '../examiner.ts';
import { type Fault, HuntFault } from '../fault.ts';
import type { Failure } from '../request.ts';
import type { SlowPlan } from './plans.ts';

/** An input in memory, and how it was made. */
export interface Sample extends InputSource {
  readonly plan: SlowPlan;
  readonly input: Content;
  /** What a generator program was called with. */
  readonly args?: readonly string[];
  readonly record?: DrawRecord;
}

export interface Timing {
  readonly cpuMs: number;
  /** A crash, or a limit that was passed. */
  readonly failure: Failure | null;
}

/** Makes the inputs of a search for the slowest, checks them, and times the solution on them. */
export class Stopwatch {
  constructor(
    readonly examiner: Examiner,
    readonly solution: Solution,
  ) {}

  #blame(fault: Fault, input: Content | null): HuntFault {
    return new HuntFault(
      fault,
      `a search for the slowest input with seed ${this.examiner.request.seed}`,
      input,
    );
  }

  /** Null where the generator gives up on the plan. */
  async draw(slot: Slot, { group, recipe }: InputSource, plan: SlowPlan): Promise<Sample | null> {
    const generated = await this.examiner.generate(slot, recipe, plan);
    if (generated.kind === 'fault') throw this.#blame(generated, null);
    if (generated.kind === 'rejected') return null;

    const { input, args, record } = generated;
    return { group, recipe, plan, input: keepInMemory(input), args, record };
  }

  /** The draws behind an input. Those of a large one cost too much to keep for every input. */
  async record(slot: Slot, sample: Sample): Promise<DrawRecord> {
    const { plan, record } = sample;
    if (plan.kind === 'replay') return record ?? plan.record;
    return (await this.draw(slot, sample, { ...plan, isRecorded: true }))?.record ?? [];
  }

  /** Why the description, a validator or the guarantees turn the input away. Null if it is valid. */
  async findObjection(slot: Slot, sample: Sample): Promise<string | null> {
    const validated = await this.examiner.validateWithGuarantees(
      slot,
      sample,
      sample.recipe.kind === 'description',
    );
    if (validated.kind === 'fault') throw this.#blame(validated, sample.input);
    return validated.kind === 'invalid' ? validated.message : null;
  }

  /** Always a plain start, as a fast one leaves out time that counts toward the limit. */
  async time(slot: Slot, sample: Sample, limitMs?: number): Promise<Timing> {
    const { judge } = this.examiner;
    judge.signal.throwIfAborted();
    const data = { group: sample.group, input: sample.input, answer: NO_ANSWER, noAnswer: 'marked' } as const;
    const probe = limitMs !== undefined && { limits: { ...judge.limits, cpuMs: limitMs }, unconfirmed: true };
    const result = await attempt(judge, slot, this.solution, data, { cold: true, ...probe });
    judge.signal.throwIfAborted();

    const cpuMs = chargedMs(result.execution);
    if (result.verdict === 'RAN') return { cpuMs, failure: null };
    const examination = this.examiner.toExamination(
      this.solution,
      sample,
      { against: null, answer: null },
      result,
    );
    if (examination.kind === 'fault') throw this.#blame(examination, sample.input);
    return { cpuMs, failure: examination.kind === 'failed' ? examination.failure : null };
  }
}
