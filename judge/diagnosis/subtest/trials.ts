import type { CheckResult } from '../../../model/comparison.ts';
import type { Content } from '../../../model/content.ts';
import { MEBIBYTE } from '../../../model/limits.ts';
import type { Verdict } from '../../../model/result.ts';
import type { Span, Subtests } from '../../../testdata/subtests.ts';
import { attempt } from '../../attempt.ts';
import type { Scene } from '../../scene.ts';
import type { Solution } from '../../solution.ts';
import { joinLines, type Lines, splitLines } from './lines.ts';

/** As in `Case #37: 5`. */
const NUMBERED_LABEL = /^((?:case|test|test case|scenario|data set) ?#?)\d+/i;

/** What a solution did on some of the tests. */
interface PartRun {
  /** `RAN` for a clean run, as the output is not checked. */
  readonly verdict: Verdict;
  readonly output: Lines;
}

/** The first test that fails. */
export interface Culprit {
  /** From 0. */
  readonly index: number;
  readonly failsAlone: boolean;
  readonly expected?: Lines;
  readonly actual: Lines;
}

/** Runs a solution on some of a case's tests, and checks outputs by the problem's own rules. */
export class Trials {
  /** Null where the case has none. */
  readonly answer: Lines | null;
  readonly #runs = new Map<string, PartRun>();

  constructor(
    private readonly scene: Scene,
    private readonly solution: Solution,
    readonly tests: Subtests,
    private readonly signal: AbortSignal,
  ) {
    this.answer = scene.data.noAnswer === undefined ? this.#readLines(scene.data.answer) : null;
  }

  get hasChecker(): boolean {
    return this.scene.judging.checkers.length > 0;
  }

  /** A test that is run alone is the first, so all labels get that number. A checker would object to it. */
  #readLines(content: Content): Lines {
    const lines = splitLines(content);
    return this.hasChecker
      ? lines
      : lines.map((line) => line.replace(NUMBERED_LABEL, (_, label) => `${label}1`));
  }

  async run(...spans: Span[]): Promise<PartRun> {
    const key = spans.join(' ');
    const known = this.#runs.get(key);
    if (known !== undefined) return known;

    this.signal.throwIfAborted();
    const { judge, slot, data } = this.scene;
    const part = { ...data, input: this.tests.join(...spans), noAnswer: 'marked' } as const;
    const { verdict, execution } = await attempt(judge, slot, this.solution, part, { unconfirmed: true });

    const run = { verdict, output: this.#readLines(execution.output) };
    // Bisection would otherwise keep a large output for each of its steps.
    if (execution.outputBytes < MEBIBYTE) this.#runs.set(key, run);
    return run;
  }

  runFirst(count: number): Promise<PartRun> {
    return count === 0 ? Promise.resolve({ verdict: 'RAN', output: [] }) : this.run([0, count]);
  }

  runAlone(index: number): Promise<PartRun> {
    return this.run([index, index + 1]);
  }

  async check(span: Span, expected: Lines, output: Lines): Promise<CheckResult['kind']> {
    this.signal.throwIfAborted();
    const { judge, slot, data, judging } = this.scene;
    const part = { ...data, input: this.tests.join(span), answer: joinLines(expected) };
    return (await judge.outputChecker.check(slot, judging, part, joinLines(output))).check.kind;
  }

  async accepts(span: Span, expected: Lines, output: Lines): Promise<boolean> {
    return (await this.check(span, expected, output)) === 'accepted';
  }

  /** The index of a test such that those before it pass, and fail once it is added. The whole case must fail. */
  async bisect(passes: (count: number) => Promise<boolean>): Promise<number> {
    let passing = 0;
    let failing = this.tests.count;
    while (failing - passing > 1) {
      const middle = (passing + failing) >> 1;
      if (await passes(middle)) passing = middle;
      else failing = middle;
    }
    return passing;
  }
}
