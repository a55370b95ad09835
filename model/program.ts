import type { Fingerprint } from './fingerprint.ts';
import type { Language } from './language.ts';
import type { Verdict } from './result.ts';

/** A program as a user or a package names it, before it is built. */
export type ProgramSource =
  | {
      /** A source file, a folder of sources, or an executable. */
      readonly kind: 'path';
      readonly path: string;
      /** Files and folders laid beside the source before it is built; they replace files of the same name. */
      readonly extraPaths?: readonly string[];
      /** More places that it may include, import or read from. */
      readonly includePaths?: readonly string[];
      /** The texts of C or C++ headers that its judge writes for it, by each name under which it may include them. */
      readonly suppliedHeaders?: Readonly<Record<string, string>>;
      /** A row of the language table, where the extension does not tell. */
      readonly language?: string;
      /** The year of the C++ standard that a package states for it, such as `17`. */
      readonly cppStandard?: number;
      /** The main class or file of a program with several sources. */
      readonly entryPoint?: string;
      /** A setter's program in Python runs under PyPy where it can. */
      readonly prefersPyPy?: true;
      /** A setter's program gets the files that the problem lays beside its solutions. */
      readonly getsSolutionExtras?: true;
      /** Values for `{{name}}` in its sources. */
      readonly constants?: Readonly<Record<string, string>>;
      /** One of its files is built as if it held these bytes. The file itself is left alone. */
      readonly replacement?: { readonly path: string; readonly bytes: Uint8Array };
    }
  | { readonly kind: 'command'; readonly command: string };

/** What a confined program may touch, beside the system's files and its scratch folder. */
export interface Access {
  readonly readablePaths: readonly string[];
  /** Folders in which it may list names, without reading the files. */
  readonly listablePaths?: readonly string[];
  readonly writablePaths: readonly string[];
  /** Kept from it even where they lie inside a readable folder. A readable path at or inside one of these wins. */
  readonly hiddenPaths: readonly string[];
  /** It may only read its scratch folder. */
  readonly isScratchReadOnly?: boolean;
  /** It is known to need the folder in which all programs keep their semaphores. */
  readonly usesSemaphores?: boolean;
}

/** What a resident needs that runs the cases inside itself, one after another. */
export interface Reuse {
  /** It bounds each case's memory itself, to far below this. Under a lower limit, a case starts plainly. */
  readonly leastMemoryBytes: number;
  /** The share of the time limits within which a case counts. It is small, as warm code is faster than a judge's. */
  readonly timeShare: number;
}

/** A process that stays between the runs of a program, with its runtime loaded. It has the program's access and environment. */
export interface Resident {
  /** Its command. It speaks the launcher's fork protocol, or with `reuse` that of a reused process. */
  readonly words: readonly string[];
  /** Its own files, where the program may not read them already. */
  readonly readablePaths?: readonly string[];
  /** A run is stopped after this much CPU time and made again plainly, as starting it fast gains next to nothing. */
  readonly longestRunMs?: number;
  readonly reuse?: Reuse;
}

/** A language's offer to start a program from a resident process. */
export interface FastStart {
  /** It pays from this many cases on. */
  readonly leastCases: number;
  /** A fast run counts only if its time, and its memory where that is known, are within this share of their limits. */
  readonly limitShare: number;
  /**
   * Each run is a fresh process, with the time and memory of a plain start. Only then does it also start a setter's
   * program, or a run from which a time limit is derived.
   */
  readonly forks: boolean;
  /** Does all that only a fast start needs, such as a second build. Called once, when first needed. Null if it cannot. */
  readonly prepare: () => Promise<Resident | null>;
}

/** A file in the cache that a program runs from in place of the user's, and so may name in a traceback. */
export interface SourceCopy {
  readonly path: string;
  readonly origin: string;
}

/** Something about how a program was built that may explain these verdicts. */
export interface Hint {
  readonly verdicts: readonly Verdict[];
  readonly text: string;
}

/** Ready to start. The launcher keeps its set-up for as long as it is handed the same object. */
export interface Program {
  readonly name: string;
  /** Left out where it is not known, as for a command or an executable. */
  readonly language?: Language;
  /** The executable's absolute path, then its arguments. */
  readonly words: readonly string[];
  /** Added to the few variables that every program gets. */
  readonly environment: Readonly<Record<string, string>>;
  /** Null for an empty scratch folder. */
  readonly workingFolder: string | null;
  readonly access: Access;
  readonly fastStart: FastStart | null;
  /** The user's files that it was built from, and the data files that those name. */
  readonly sourcePaths: readonly string[];
  /** The one of those from which a script starts. */
  readonly entryPath?: string;
  readonly copies?: readonly SourceCopy[];
  readonly hints?: readonly Hint[];
}

export interface BuiltProgram {
  readonly kind: 'built';
  readonly program: Program;
  /** Covers all that can change what the program does. Each call looks at its files again. */
  readonly fingerprint: () => Promise<Fingerprint>;
  readonly wasCached: boolean;
}

export interface CompileError {
  readonly kind: 'compile-error';
  readonly message: string;
  readonly sourcePaths: readonly string[];
}

export type BuildResult = BuiltProgram | CompileError;

/** A copy of the program with more variables, and with more that it may read. */
export function extendProgram(
  program: Program,
  { environment, readablePaths = [] }: Partial<Pick<Program, 'environment'> & Pick<Access, 'readablePaths'>>,
): Program {
  const { access } = program;
  return {
    ...program,
    environment: { ...program.environment, ...environment },
    access: { ...access, readablePaths: [...access.readablePaths, ...readablePaths] },
  };
}
