import type { Cache } from '../cache/store.ts';
import type { Launcher } from '../execution/launcher.ts';
import type { EmitForProblem } from '../model/event.ts';
import type { Language } from '../model/language.ts';
import type { Access, Program, ProgramSource } from '../model/program.ts';
import type { RunCompiler } from './run-compiler.ts';
import type { Secrets } from './secrets.ts';

export type PathSource = Extract<ProgramSource, { kind: 'path' }>;

export interface BuildSettings {
  readonly role: 'solution' | 'tool';
  readonly readablePaths: readonly string[];
  readonly hiddenPaths: readonly string[];
  /** All the solutions that are judged together. None may read another's folder. */
  readonly submissionPaths?: readonly string[];
  /** The limit that it will run under, to which a virtual machine's heap and stack are fitted. */
  readonly memoryBytes: number;
  /** The problem's flags for C and C++, which come before the user's. */
  readonly problemFlags?: readonly string[];
  readonly compileFlags?: string;
  /** The solution that those flags were written for. They are left out if it has another kind of compiler. */
  readonly flagsOwnerPath?: string;
  /** Flags of our own, which follow the user's whatever those were written for. */
  readonly moreFlags?: readonly string[];
  /** A row for the sources that it can take: `pypy` leaves a C++ file alone. */
  readonly language?: string;
  readonly linksStatically?: boolean;
  /** A folder in which several files could start the program is not refused. */
  readonly guessesStart?: boolean;
  /** Python runs under PyPy where it can, unless `language` names a row for it. */
  readonly prefersPyPy?: boolean;
  readonly pythonImports?: readonly string[] | null;
  readonly extrasByLanguage?: Readonly<Record<string, readonly string[]>>;
  /** Those extras are graders, which call the program as a function. A tool may do without one. */
  readonly hasGraders?: boolean;
  /** Values for `{{name}}` in those extras. */
  readonly extrasConstants?: Readonly<Record<string, string>>;
  readonly testlibPath?: string;
  readonly emit: EmitForProblem;
}

export interface BuilderOptions {
  readonly launcher: Launcher;
  readonly cache: Cache;
  readonly workFolder: string;
}

/** What is needed to learn about a toolchain. */
export interface ProbeContext extends Pick<BuilderOptions, 'cache' | 'workFolder'> {
  /** Builds that start together share one probe. */
  readonly probesUnderWay: Map<string, Promise<unknown>>;
}

/** One of the solutions that are judged together, with the links above it followed. */
export interface Submission {
  readonly path: string;
  /** The path itself, for a program that is a folder. */
  readonly folder: string;
}

/** What every build can use. */
export interface BuildContext extends BuilderOptions, ProbeContext {
  readonly languages: readonly Language[];
  readonly runCompiler: RunCompiler;
  readonly settings: BuildSettings;
  readonly secrets: Secrets;
  readonly submissions: readonly Submission[];
  /** The program, as messages call it. */
  readonly name: string;
}

export interface SourceFile {
  /** Where it is built and run. */
  readonly path: string;
  /** The user's or the package's file. It is `path`, except in a copy. */
  readonly origin: string;
  readonly bytes: Buffer;
}

/** The files that were named as a program, before its toolchain says what else it needs. */
export interface Sources {
  /** The file or folder that the user named. */
  readonly ownPath: string;
  /** Its folder. */
  readonly ownFolder: string;
  /** Where it is built and run: `ownFolder`, or a copy in the cache if its files differ from those on disk. */
  readonly folder: string;
  /** The named file, in `folder`. Null for a program that is a folder. */
  readonly namedPath: string | null;
  /** That file or the folder's files, and the package's extras. */
  readonly files: readonly SourceFile[];
  /** Neighbours that the package's driver could import in place of the solution. */
  readonly rivalPaths: readonly string[];
  readonly mayImport: (path: string) => boolean;
}

export interface SourceJob extends BuildContext {
  readonly source: PathSource;
  readonly sources: Sources;
  /** The row's, then the user's. */
  readonly flags: readonly string[];
}

/** A program in a known language. */
export interface BuildJob extends SourceJob {
  readonly language: Language;
}

/** What a program needs of a toolchain in order to start. */
export interface Runtime {
  readonly readablePaths: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
}

export const NO_RUNTIME: Runtime = { readablePaths: [], environment: {} };

export function joinRuntimes(...runtimes: readonly Runtime[]): Runtime {
  return {
    readablePaths: runtimes.flatMap(({ readablePaths }): readonly string[] => readablePaths),
    environment: Object.assign({}, ...runtimes.map(({ environment }) => environment)),
  };
}

export type ProgramParts = Pick<Program, 'words'> & Runtime & Partial<Program> & Partial<Access>;

/** Contestants never free their memory, and no judge minds. The user's own options come last, and so win. */
function forgiveLeaks(): Record<string, string> {
  return { ASAN_OPTIONS: ['detect_leaks=0', process.env.ASAN_OPTIONS].filter(Boolean).join(':') };
}

export function createProgram({ name, settings }: BuildContext, parts: ProgramParts): Program {
  const { words, environment, workingFolder = null, fastStart = null, sourcePaths = [], copies } = parts;
  const { writablePaths = [], hiddenPaths = settings.hiddenPaths, listablePaths, usesSemaphores } = parts;
  const readablePaths = [...new Set([...parts.readablePaths, ...settings.readablePaths])];
  return {
    name: parts.name ?? name,
    language: parts.language,
    words,
    environment: { ...forgiveLeaks(), ...environment },
    workingFolder,
    fastStart,
    sourcePaths,
    entryPath: parts.entryPath,
    copies,
    hints: parts.hints,
    access: { readablePaths, listablePaths, writablePaths, hiddenPaths, usesSemaphores },
  };
}
