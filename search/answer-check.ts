import type { Slot } from '../execution/launcher.ts';
import type { ProblemJudge } from '../judge/problem-judge.ts';
import { type Content, readContentText, textContent } from '../model/content.ts';
import { describeEnding } from '../model/execution.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import { displayPath } from '../model/locations.ts';
import type { Program, ProgramSource } from '../model/program.ts';
import { isSourceIn } from '../model/source-endings.ts';
import {
  buildChecked,
  type CheckedRun,
  runChecked,
  type UndefinedBehaviour,
} from '../testdata/checked-run.ts';
import { type ToolFault, toolFault } from '../testdata/fault.ts';

/** How many times as long as the plain build the checked one may take. */
const CHECKED_SLOWDOWN = 5;
/** A token that is 31 or 63, or a word of that many characters. */
const AT_SIGN_BIT = /(?<!\S)(?:31|63|\S{31}|\S{63})(?!\S)/g;
const SIGNED_SHIFT = /^shift exponent (32|64) is too large for \d+-bit type '(long )*int'/;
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

function isShiftOfOne({ message, place }: UndefinedBehaviour): boolean {
  if (place === null || !SIGNED_SHIFT.test(message)) return false;
  return SHIFTS_ONE.test(
    readContentText({ kind: 'file', path: place.path }).split('\n')[place.line - 1] ?? '',
  );
}

/** Tells whether an answer of a C or C++ reference rests on undefined behaviour. Nothing is built until it is asked. */
export class AnswerCheck {
  #program: Promise<Program | null> | undefined;

  constructor(private readonly judge: ProblemJudge) {}

  #notice(reason: string): void {
    const notice = `The reference was not checked for undefined behaviour: ${reason}`;
    if (!this.judge.notices.includes(notice)) this.judge.notices.push(notice);
  }

  async #build(reference: ProgramSource): Promise<Program | null> {
    const { programs, emit } = this.judge;
    const tool = await programs.loadTool(reference);
    if (tool.kind === 'module' || !tool.program.sourcePaths.some((path) => isSourceIn(path, 'c', 'cpp')))
      return null;

    emit({ type: 'activity', text: 'Checking the reference for undefined behaviour' });
    const built = await buildChecked((moreFlags) => programs.buildSetterVariant(reference, { moreFlags }));
    if (built.kind === 'built') return built.program;
    this.#notice(`this toolchain cannot build it with sanitizers (${built.reason}).`);
    return null;
  }

  /** The reference's fault on this input, if it has one. `referenceMs` is what the plain build may take. */
  async findFault(slot: Slot, input: Content, referenceMs: number): Promise<ToolFault | null> {
    const { reference } = this.judge.tools;
    const { interactor, inputFileName } = this.judge.problem.judging;
    if (reference === null || interactor !== null) return null;
    this.#program ??= this.#build(reference);
    const program = await this.#program;
    if (program === null) return null;

    const limits = { ...TOOL_LIMITS, cpuMs: Math.min(TOOL_LIMITS.cpuMs, referenceMs * CHECKED_SLOWDOWN) };
    const runOn = (content: Content): Promise<CheckedRun> =>
      runChecked(slot, {
        program,
        limits,
        input: content,
        ...(inputFileName !== null && { files: { [inputFileName]: content } }),
      });
    const blame = (cause: ToolFault['cause'], { place }: UndefinedBehaviour, words: string): ToolFault => {
      const where = place === null ? '' : ` at ${displayPath(place.path)}:${place.line}`;
      return toolFault(
        'reference',
        reference,
        cause,
        `gives an answer that cannot be trusted${where}: ${words}.`,
      );
    };

    const run = await runOn(input);
    if (run.kind === 'undefined-behaviour') {
      const cause = run.message.includes('shift') ? 'outgrown' : 'undefined-behaviour';
      return blame(cause, run, `undefined behaviour, ${run.message}`);
    }
    if (run.kind === 'unfinished') {
      this.#notice(`built with sanitizers, it ${describeEnding(run.execution.ending)}.`);
      return null;
    }

    // C++ defines `1 << 31` as a negative number, so no sanitizer objects to it. One step further, they do.
    const further = stepPastSignBit(readContentText(input));
    const probe = further === null ? null : await runOn(textContent(further));
    if (probe?.kind !== 'undefined-behaviour' || !isShiftOfOne(probe)) return null;
    return blame('outgrown', probe, 'it shifts 1 into the sign bit, just short of undefined behaviour');
  }
}
