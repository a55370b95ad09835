// A checker is always handed an answer, and nothing says whether it needs one. So it gets a stand-in. Its objection
// counts only if it never read that file, and objects in the same words when the file is empty or much longer.

import {
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { memoize } from '../cache/memoize.ts';
import { placeFile } from '../checker/call.ts';
import { runChecker } from '../checker/program.ts';
import { PROTOCOLS } from '../checker/protocols/table.ts';
import type { Slot } from '../execution/launcher.ts';
import type { CheckResult } from '../model/comparison.ts';
import { type Content, readContent } from '../model/content.ts';
import type { JudgeProgram } from '../model/problem.ts';
import type { Program } from '../model/program.ts';
import { extendProgram } from '../model/program.ts';
import type { ProblemJudge } from './problem-judge.ts';

/** The start of 2000. A file system that seldom records an access still does so after this long. */
const LONG_AGO_SECONDS = 946_684_800;
const LEAST_LONG_BYTES = 64 * 1024;
const NEEDS_ANSWER =
  'The checker reads the answer, which is not known, so what it then decided was set aside.';
const CANNOT_TELL =
  'Whether the checker needs the answer cannot be told with its protocol or on this disk, so it was set aside.';

const INCLUDES_TESTLIB = /#\s*include\s*["<](?:.*\/)?testlib\.h[">]/g;
/** testlib's stream of the answer, the argument that names its file, or a header that might use either. */
const MAY_REACH_ANSWER = /\bans\b|\[\s*3\s*\]|#\s*include\s*"/;

interface OpenChecker {
  readonly program: Program;
  readonly ignoresAnswer: boolean;
}

/** testlib opens the answer and looks for a BOM whatever the checker does, so there only the source can tell. */
function isTestlibWithoutAnswer({ sourcePaths }: Program): boolean {
  const source = sourcePaths
    .filter((path) => basename(path) !== 'testlib.h')
    .map((path) => readFileSync(path, 'latin1'))
    .join('\n');
  const rest = source.replace(INCLUDES_TESTLIB, '');
  return rest !== source && !MAY_REACH_ANSWER.test(rest);
}

function wasRead(path: string): boolean {
  return statSync(path).atimeMs !== LONG_AGO_SECONDS * 1000;
}

/** A checker can learn a file's size without reading it, so these lie on both sides of any likely answer's. */
function listOtherStandIns(outputBytes: number): Buffer[] {
  return [Buffer.alloc(0), Buffer.alloc(Math.max(LEAST_LONG_BYTES, 2 * outputBytes), '0\n')];
}

/** Asks a problem's checkers about outputs for which there is no answer. */
export class AnswerlessCheck {
  readonly #judge: ProblemJudge;
  readonly #folder: string;
  readonly #checkers = new Map<JudgeProgram, Promise<OpenChecker>>();
  #fileCount = 0;

  constructor(judge: ProblemJudge) {
    this.#judge = judge;
    this.#folder = realpathSync.native(mkdtempSync(join(judge.machine.workFolder, 'stand-ins-')));
  }

  /** The checker, allowed to read the stand-ins where they lie. A copy could not be watched. */
  #open(checker: JudgeProgram): Promise<OpenChecker> {
    return memoize(this.#checkers, checker, async (): Promise<OpenChecker> => {
      const { program } = await this.#judge.programs.buildSetterProgram(checker.source);
      return {
        program: this.#judge.programs.adopt(extendProgram(program, { readablePaths: [this.#folder] })),
        ignoresAnswer: isTestlibWithoutAnswer(program),
      };
    });
  }

  #setAside(notice: string): null {
    this.#judge.addNotice(notice);
    return null;
  }

  /** Null where the decision may rest on the answer. */
  async #ask(
    slot: Slot,
    checker: JudgeProgram,
    input: Content,
    output: Content,
  ): Promise<CheckResult | null> {
    const { protocol, files } = checker;
    const { program, ignoresAnswer } = await this.#open(checker);
    const path = join(this.#folder, String(this.#fileCount++));
    const answer: Content = { kind: 'file', path };
    const { args } = this.#judge.problem.judging;

    const askWith = async (standIn: Uint8Array): Promise<CheckResult | null> => {
      writeFileSync(path, standIn);
      utimesSync(path, LONG_AGO_SECONDS, LONG_AGO_SECONDS + 1);
      const isCopied =
        PROTOCOLS[protocol].fixedNames !== undefined || placeFile({}, '', answer, program) !== path;
      if (isCopied && !ignoresAnswer) return this.#setAside(CANNOT_TELL);

      const { check } = await runChecker(slot, { program, protocol, files, args, input, answer, output });
      if (ignoresAnswer) return check;
      if (wasRead(path)) return this.#setAside(NEEDS_ANSWER);
      if (standIn.length === 0) return check;

      // Some disks record no access at all.
      readFileSync(path);
      return wasRead(path) ? check : this.#setAside(CANNOT_TELL);
    };

    try {
      // The output is the stand-in that a checker is likeliest to get through, and an empty file is never read.
      const bytes = readContent(output);
      const check = await askWith(bytes.length > 0 ? bytes : Buffer.from('\n'));
      if (check === null || check.kind === 'accepted') return check;

      for (const standIn of listOtherStandIns(bytes.length))
        if (!isDeepStrictEqual(await askWith(standIn), check)) return this.#setAside(NEEDS_ANSWER);
      return check;
    } finally {
      rmSync(path, { force: true });
    }
  }

  /** The first checker's rejection or failure that cannot rest on the answer, if there is one. */
  async findObjection(slot: Slot, input: Content, output: Content): Promise<CheckResult | null> {
    for (const checker of this.#judge.problem.judging.checkers) {
      const check = await this.#ask(slot, checker, input, output);
      // A later checker may count on what an earlier one has accepted.
      if (check?.kind !== 'accepted') return check;
    }
    return null;
  }
}
