import { combineFingerprints, fingerprintSettings } from '../cache/fingerprint.ts';
import type { CheckedBuilds } from '../diagnosis/checked-builds.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import type { BuildResult, BuiltProgram, Program, ProgramSource } from '../model/program.ts';
import { type FileUse, guessFileUse } from '../testdata/file-use.ts';
import { FastStartRecord } from './fast-start-record.ts';
import type { JudgedRun } from './verdict.ts';

/** A built solution, and what has been learnt about it while it was judged. */
export class Solution {
  readonly kind = 'built';
  readonly program: Program;
  readonly fastStartRecord: FastStartRecord;
  /** While these are set, every attempt is judged on them too. `ProblemJudge.startDebugging` sets them. */
  debugBuilds: CheckedBuilds | null = null;
  /** While this is set, it is told of every attempt. `verify` so learns whether a whole search may be reused. */
  onAttempt: ((run: JudgedRun) => void) | null = null;
  readonly #fingerprint: () => Promise<Fingerprint>;
  #checkedBuilds: Promise<CheckedBuilds | null> | undefined;
  #fileUse: FileUse | undefined;

  constructor(
    readonly source: ProgramSource,
    { program, fingerprint }: BuiltProgram,
    /** Builds it again, with more flags. */
    readonly buildVariant: (flags: readonly string[]) => Promise<BuildResult>,
    /** Throws a `UserError` if a source was saved after the build, so that its lines are no longer this program's. */
    readonly refuseEdited: () => void,
    /** A heuristic uses all its time, so a fast start would only have it run twice. */
    readonly isHeuristic = false,
  ) {
    this.program = program;
    this.#fingerprint = fingerprint;
    this.fastStartRecord = new FastStartRecord(isHeuristic ? null : program.fastStart);
  }

  readonly fingerprint = async (): Promise<Fingerprint> => {
    const plain = await this.#fingerprint();
    return this.debugBuilds === null ? plain : combineFingerprints([plain, fingerprintSettings('debug')]);
  };

  /** Null where its language has none. */
  openCheckedBuilds(): Promise<CheckedBuilds | null> {
    this.#checkedBuilds ??= import('../diagnosis/checked-builds.ts').then(({ openCheckedBuilds }) =>
      openCheckedBuilds(this.program.language?.family, this.buildVariant),
    );
    return this.#checkedBuilds;
  }

  get fileUse(): FileUse {
    this.#fileUse ??= guessFileUse(this.program);
    return this.#fileUse;
  }
}
