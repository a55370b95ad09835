import type { Fingerprint } from '../model/fingerprint.ts';
import type { BuildResult, Program, ProgramSource } from '../model/program.ts';
import { type FileUse, guessFileUse } from '../testdata/file-use.ts';
import type { BuiltProgram } from '../testdata/programs.ts';
import { FastStartRecord } from './fast-start-record.ts';

export type CompileError = Extract<BuildResult, { kind: 'compile-error' }>;

/** A built solution, and what has been learnt about it while it was judged. */
export class Solution {
  readonly kind = 'built';
  readonly program: Program;
  readonly fingerprint: () => Promise<Fingerprint>;
  readonly fastStartRecord: FastStartRecord;
  #fileUse: FileUse | undefined;

  constructor(
    readonly source: ProgramSource,
    { program, fingerprint }: BuiltProgram,
    /** A heuristic uses all its time, so a fast start would only have it run twice. */
    readonly isHeuristic = false,
  ) {
    this.program = program;
    this.fingerprint = fingerprint;
    this.fastStartRecord = new FastStartRecord(isHeuristic ? null : program.fastStart);
  }

  get fileUse(): FileUse {
    this.#fileUse ??= guessFileUse(this.program);
    return this.#fileUse;
  }
}
