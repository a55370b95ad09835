import type { Slot } from '../../execution/launcher.ts';
import { type Attempt, attempt } from '../../judge/attempt.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { chargedMs } from '../../judge/verdict.ts';
import { type Content, contentSizeBytes, readContent, readContentText } from '../../model/content.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import type { CaseData } from '../../model/problem.ts';
import { formatSize } from '../../model/units.ts';
import type { DrawnAttempt } from '../../search/draw-attempt.ts';
import { learnFields } from '../../search/edits/fields.ts';
import { isValid } from '../../search/validity.ts';
import { NO_ANSWER, needsReference, solveInput } from '../../testdata/solve.ts';
import type { Original } from './originals.ts';
import { readHead, type Test } from './suite.ts';
import type { InputSpace } from './targets.ts';

/** A valid input with its answer, in memory. Every survivor shares it. */
export interface Probe {
  readonly space: InputSpace;
  readonly data: CaseData;
  /** Holds only the originals that were asked for and pass on it. */
  readonly timesMs: ReadonlyMap<Original, number>;
  readonly drawn?: DrawnAttempt;
}

const LEAST_REFERENCE_MS = 1000;
/** After this many, inputs as large as the smallest of them are left out. */
const MOST_REFERENCE_TIMEOUTS = 2;
const QUOTED_INPUT_BYTES = 200;

export function copyToMemory(content: Content): Content {
  return { kind: 'bytes', bytes: Uint8Array.from(readContent(content)) };
}

export function describeInput(input: Content): string {
  const sizeBytes = contentSizeBytes(input);
  return sizeBytes > QUOTED_INPUT_BYTES
    ? `a valid input of ${formatSize(sizeBytes)}`
    : `the valid input ${JSON.stringify(readContentText(input))}`;
}

/** Turns inputs into probes. */
export class ProbeMaker {
  readonly #slowSizesBytes: number[] = [];
  readonly #noticedNames = new Set<string>();
  readonly #hasKnownFields: (text: string) => boolean;

  constructor(
    private readonly judge: ProblemJudge,
    tests: readonly Test[],
  ) {
    this.#hasKnownFields = learnFields(tests.map(readHead));
  }

  get referenceMs(): number {
    return Math.max(LEAST_REFERENCE_MS, this.judge.limits.cpuMs);
  }

  /** Once for each program. */
  notice(name: string, text: string): void {
    if (!this.#noticedNames.has(name)) this.judge.notices.push(text);
    this.#noticedNames.add(name);
  }

  noticeFailure(name: string, { verdict }: Attempt, input: Content): void {
    this.notice(
      name,
      `${name} gets ${verdict} on ${describeInput(input)}, so no such input was used. Either a solution is wrong, or the input should be turned away.`,
    );
  }

  /** Null where the input is invalid, or gets no answer. `input` must be in memory. */
  async make(
    slot: Slot,
    space: InputSpace,
    input: Content,
    originals: readonly [Original, ...Original[]],
  ): Promise<Probe | null> {
    const { judge } = this;
    judge.signal.throwIfAborted();
    const restsOnValidator = judge.problem.description === null && space.recipes.length === 0;
    if (restsOnValidator && !this.#hasKnownFields(readContentText(input))) return null;
    if (!(await isValid(judge, slot, space, input))) return null;

    const unanswered = { group: space.group, settings: space.settings, input, answer: NO_ANSWER };
    const answer = await this.#answer(slot, unanswered, originals[0]);
    if (answer === null) return null;

    const data = { ...unanswered, answer };
    const timesMs = new Map<Original, number>();
    for (const original of originals) {
      const result = await attempt(judge, slot, original.solution, data);
      if (result.verdict === 'AC')
        timesMs.set(original, Math.max(original.startMs, chargedMs(result.execution)));
      else this.noticeFailure(original.name, result, input);
    }
    return timesMs.size === originals.length ? { space, data, timesMs } : null;
  }

  /** The reference's, or else an original's. */
  async #answer(slot: Slot, data: CaseData, original: Original): Promise<Content | null> {
    const { judge } = this;
    const { input, settings } = data;
    if (!needsReference(judge.tools, settings)) return NO_ANSWER;
    if (judge.tools.reference === null) {
      const result = await attempt(judge, slot, original.solution, { ...data, noAnswer: 'marked' });
      if (result.verdict === 'RAN') return copyToMemory(result.execution.output);
      this.noticeFailure(original.name, result, input);
      return null;
    }

    const slowSizesBytes = this.#slowSizesBytes;
    const sizeBytes = contentSizeBytes(input);
    if (slowSizesBytes.filter((slowBytes) => slowBytes <= sizeBytes).length >= MOST_REFERENCE_TIMEOUTS)
      return null;

    const limits = { ...TOOL_LIMITS, cpuMs: this.referenceMs };
    const solved = await solveInput(judge.tools, slot, input, { limits, settings });
    if (solved.kind === 'solved') return copyToMemory(solved.answer);

    if (solved.cause === 'timed-out') slowSizesBytes.push(sizeBytes);
    this.notice(
      'reference',
      `${solved.message.split('\n')[0]} That was on ${describeInput(input)}, so no such input was used.`,
    );
    return null;
  }
}
