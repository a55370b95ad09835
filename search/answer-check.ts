import { buildChecked, type CheckedProgram } from '../diagnosis/native/checked-build.ts';
import { type CheckedRun, readCheckedRun } from '../diagnosis/native/checked-run.ts';
import type { Slot } from '../execution/launcher.ts';
import type { ProblemJudge } from '../judge/problem-judge.ts';
import { type Content, readContent, readContentText, textContent } from '../model/content.ts';
import type { Diagnosis } from '../model/diagnosis.ts';
import { describeEnding } from '../model/execution.ts';
import { type Limits, TOOL_LIMITS } from '../model/limits.ts';
import type { CaseData } from '../model/problem.ts';
import type { BuildResult, Program, ProgramSource } from '../model/program.ts';
import { isSourceIn } from '../model/source-endings.ts';
import { type ToolFault, toolFault } from '../testdata/fault.ts';
import { needsReference, runReference } from '../testdata/solve.ts';

interface Builds {
  /** Where the compiler can do that, each variable that it never sets holds a pattern. */
  readonly checked: CheckedProgram;
  /** The same source, with zero in each such variable. Null where the compiler cannot do that. */
  readonly zeroed: Program | null;
}

/** One more run of the reference. Its answer is null if it gave none. */
interface Rerun {
  readonly run: CheckedRun;
  readonly answer: Content | null;
}

/** How many times as long as the plain build the checked one may take. */
const CHECKED_SLOWDOWN = 5;
const ZEROED_FLAGS = ['-O1', '-ftrivial-auto-var-init=zero'];
/** A token that is 31 or 63, or a word of that many characters. */
const AT_SIGN_BIT = /(?<!\S)(?:31|63|\S{31}|\S{63})(?!\S)/g;
const SIGNED_SHIFT = /^a shift by (32|64) is too far for (int|long)/;
const SHIFTS_ONE = /\b1l{0,2}\s*<</i;

/** The input with each such token one larger; null if it has none. */
function stepPastSignBit(text: string): string | null {
  const stepped = text.replace(AT_SIGN_BIT, (token) =>
    token.length === 2 ? String(Number(token) + 1) : token + token.slice(-1),
  );
  if (stepped === text) return null;
  // A larger count calls for one more item, which a copy of the last line supplies.
  const lines = stepped.trimEnd().split('\n');
  return `${[...lines, lines.at(-1)].join('\n')}\n`;
}

function isShiftOfOne({ message, sourceLine = '' }: Diagnosis): boolean {
  return SIGNED_SHIFT.test(message) && SHIFTS_ONE.test(sourceLine);
}

/** Tells whether an answer of a C or C++ reference rests on undefined behaviour. Nothing is built until it is asked. */
export class AnswerCheck {
  #builds: Promise<Builds | null> | undefined;

  constructor(private readonly judge: ProblemJudge) {}

  #notice(reason: string): void {
    const notice = `The reference was not checked for undefined behaviour: ${reason}`;
    this.judge.addNotice(notice);
  }

  async #build(reference: ProgramSource): Promise<Builds | null> {
    const { programs, emit } = this.judge;
    const tool = await programs.loadTool(reference);
    if (tool.kind === 'module' || !tool.program.sourcePaths.some((path) => isSourceIn(path, 'c', 'cpp')))
      return null;

    emit({ type: 'activity', text: 'Checking the reference for undefined behaviour' });
    const build = (moreFlags: readonly string[]): Promise<BuildResult> =>
      programs.buildSetterVariant(reference, { moreFlags });
    const [checked, zeroed] = await Promise.all([buildChecked(build, 'constant-time'), build(ZEROED_FLAGS)]);
    if (checked.kind === 'built') return { checked, zeroed: zeroed.kind === 'built' ? zeroed.program : null };
    this.#notice(checked.reason);
    return null;
  }

  async #rerun(
    slot: Slot,
    reference: ProgramSource,
    program: Program,
    input: Content,
    limits: Limits,
  ): Promise<Rerun> {
    const tool = { kind: 'built', program } as const;
    const solved = await runReference(this.judge.tools, slot, reference, tool, input, { limits });
    return {
      run: solved.execution === undefined ? { kind: 'clean' } : readCheckedRun({ program }, solved.execution),
      answer: solved.kind === 'solved' ? solved.answer : null,
    };
  }

  /** Another build may give another right answer, so the problem's own comparison or checker decides. */
  async #contradicts(slot: Slot, data: CaseData, { answer }: Rerun): Promise<boolean> {
    if (answer === null || Buffer.compare(readContent(answer), readContent(data.answer)) === 0) return false;
    const { outputChecker, problem } = this.judge;
    const { check } = await outputChecker.check(slot, problem.judging, data, answer);
    return check.kind !== 'accepted';
  }

  /** The reference's fault in giving this answer, if it has one. `referenceMs` is what the plain build may take. */
  async findFault(slot: Slot, data: CaseData, referenceMs: number): Promise<ToolFault | null> {
    const { tools } = this.judge;
    const { reference } = tools;
    if (reference === null || !needsReference(tools)) return null;
    this.#builds ??= this.#build(reference);
    const builds = await this.#builds;
    if (builds === null) return null;

    const { input } = data;
    const limits = { ...TOOL_LIMITS, cpuMs: Math.min(TOOL_LIMITS.cpuMs, referenceMs * CHECKED_SLOWDOWN) };
    const rerun = (program: Program, content: Content): Promise<Rerun> =>
      this.#rerun(slot, reference, program, content, limits);
    const blame = (cause: ToolFault['cause'], place: Diagnosis | null, words: string): ToolFault => {
      const where = place?.file === undefined ? '' : ` at ${place.file}:${place.line}`;
      return toolFault(
        'reference',
        reference,
        cause,
        `gives an answer that cannot be trusted${where}: ${words}.`,
      );
    };

    const checked = await rerun(builds.checked.program, input);
    const { run } = checked;
    // The plain build gave an answer, so its smaller frames did fit in the stack.
    if (run.kind === 'found' && run.diagnosis.kind === 'recursion') {
      this.#notice('built with sanitizers, it ran out of stack.');
      return null;
    }
    if (run.kind === 'found') {
      const { kind, title, message } = run.diagnosis;
      const cause = kind === 'bad-shift' ? 'outgrown' : 'undefined-behaviour';
      return blame(cause, run.diagnosis, `${title}, ${message}`);
    }
    if (run.kind === 'unfinished') {
      this.#notice(`built with sanitizers, it ${describeEnding(run.execution.ending)}.`);
      return null;
    }

    // No sanitizer of GCC sees a variable that was never set, but its value differs between the builds.
    if (
      (await this.#contradicts(slot, data, checked)) ||
      (builds.zeroed !== null && (await this.#contradicts(slot, data, await rerun(builds.zeroed, input))))
    ) {
      const words =
        'another build of it gives another answer, as when it reads a variable that was never set';
      return blame('undefined-behaviour', null, words);
    }

    // C++ defines `1 << 31` as a negative number, so no sanitizer objects to it. One step further, they do.
    const further = stepPastSignBit(readContentText(input));
    const probe = further === null ? null : (await rerun(builds.checked.program, textContent(further))).run;
    if (probe?.kind !== 'found' || !isShiftOfOne(probe.diagnosis)) return null;
    return blame(
      'outgrown',
      probe.diagnosis,
      'it shifts 1 into the sign bit, just short of undefined behaviour',
    );
  }
}
