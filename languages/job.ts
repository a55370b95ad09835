import type { Cache } from '../cache/store.ts';
import type { Launcher } from '../execution/launcher.ts';
import type { EmitForProblem } from '../model/event.ts';
import type { Access, BuildResult, Program, ProgramSource } from '../model/program.ts';
import type { Language } from './languages.ts';
import type { RunCompiler } from './run-compiler.ts';
import type { Sources } from './sources.ts';

export type PathSource = Extract<ProgramSource, { kind: 'path' }>;

export interface BuildSettings {
  readonly role: 'solution' | 'tool';
  readonly readablePaths: readonly string[];
  readonly hiddenPaths: readonly string[];
  /** The limit that it will run under, to which a virtual machine's heap and stack are fitted. */
  readonly memoryBytes: number;
  readonly compileFlags?: string;
  /** A row for the sources that it can take: `pypy` leaves a C++ file alone. */
  readonly language?: string;
  readonly pythonImports?: readonly string[] | null;
  readonly extrasByLanguage?: Readonly<Record<string, readonly string[]>>;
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

/** What every build can use. */
export interface BuildContext extends BuilderOptions {
  readonly languages: readonly Language[];
  readonly runCompiler: RunCompiler;
  readonly settings: BuildSettings;
  /** The program, as messages call it. */
  readonly name: string;
}

/** A program in a known language. */
export interface BuildJob extends BuildContext {
  readonly source: PathSource;
  readonly language: Language;
  readonly sources: Sources;
  /** The row's, then the user's. */
  readonly flags: readonly string[];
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

type ProgramParts = Pick<Program, 'words' | 'sourcePaths'> &
  Partial<Program> &
  Runtime &
  Pick<Access, 'usesSemaphores'>;

export function programOf(
  { name, settings }: BuildContext,
  { readablePaths, usesSemaphores, ...parts }: ProgramParts,
): Program {
  const access = {
    readablePaths: [...new Set([...readablePaths, ...settings.readablePaths])],
    writablePaths: [],
    usesSemaphores,
    hiddenPaths: settings.hiddenPaths,
  };
  return { name, workingFolder: null, fastStart: null, access, ...parts };
}

export type CompileError = Extract<BuildResult, { kind: 'compile-error' }>;
