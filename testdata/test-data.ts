import type { Cache } from '../cache/store.ts';
import type { Slot } from '../execution/launcher.ts';
import type { Content } from '../model/content.ts';
import type { CaseData, TestCase } from '../model/problem.ts';
import { listJudgePrograms } from './case-judging.ts';
import { Fingerprints } from './fingerprints.ts';
import type { MadeCases } from './made-cases.ts';
import { findNoAnswer } from './no-answer.ts';
import { NO_ANSWER, needsReference } from './solve.ts';
import { TextCleaner } from './text-cleaner.ts';
import type { Tools } from './tools.ts';

/**
 * Turns the cases of one problem into inputs and answers, which last until the machine is closed.
 * A stored one is read, and any other is made. Where a setter's program is at fault, a SetterFault is thrown.
 */
export class TestData {
  readonly cleaner: TextCleaner;
  readonly fingerprints: Fingerprints;
  #made: Promise<MadeCases> | undefined;

  constructor(
    private readonly tools: Tools,
    private readonly seed: string,
    private readonly machine: { readonly cache: Cache; readonly workFolder: string },
  ) {
    this.cleaner = new TextCleaner(tools.problem, machine.workFolder);
    this.fingerprints = new Fingerprints(tools, machine.cache);
  }

  async loadCase(slot: Slot, testCase: TestCase): Promise<CaseData> {
    const { name, group, settings } = testCase;
    const input = await this.loadInput(slot, testCase);
    const noAnswer = findNoAnswer(this.tools.problem, testCase);
    if (noAnswer !== null) return { name, group, input, answer: NO_ANSWER, noAnswer, settings };
    return { name, group, input, answer: await this.loadAnswer(slot, testCase, input), settings };
  }

  async loadInput(slot: Slot, testCase: TestCase): Promise<Content> {
    const { origin } = testCase;
    if (origin.kind === 'stored') return this.cleaner.clean(origin.input);

    const made = await this.#openMadeCases();
    if (origin.kind === 'generated') return made.generate(slot, testCase, origin);
    return (await made.runScript(slot, testCase, origin)).input;
  }

  async loadAnswer(slot: Slot, testCase: TestCase, input: Content): Promise<Content> {
    const { origin, settings } = testCase;
    if (origin.kind === 'stored' && origin.answer !== null) {
      // Our own comparison passes over CRLF and a BOM, but a checker or an interactor may not.
      const isReadByProgram = listJudgePrograms(this.tools.problem.judging).length > 0;
      return isReadByProgram ? this.cleaner.clean(origin.answer) : origin.answer;
    }
    if (origin.kind === 'scripted') return (await this.#openMadeCases()).answerScript(slot, testCase, origin);
    if (!needsReference(this.tools, settings)) return NO_ANSWER;

    const answer = await this.loadReferenceAnswer(slot, testCase, input);
    this.tools.answerRecord.note(answer);
    return answer;
  }

  /** What the reference prints, even for a case that has a stored answer. */
  async loadReferenceAnswer(slot: Slot, testCase: TestCase, input: Content): Promise<Content> {
    return (await this.#openMadeCases()).solve(slot, testCase, input);
  }

  /** Keeps what was made for later runs. */
  async save(): Promise<void> {
    await (await this.#made)?.save();
  }

  /** Imported on first use, so that a run of stored cases does not load the generators. */
  #openMadeCases(): Promise<MadeCases> {
    this.#made ??= import('./made-cases.ts').then(
      ({ MadeCases }) => new MadeCases(this.tools, this.fingerprints, this.seed, this.machine, this.cleaner),
    );
    return this.#made;
  }
}
