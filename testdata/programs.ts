import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { memoize } from '../cache/memoize.ts';
import type { Cache } from '../cache/store.ts';
import type { Builder } from '../languages/builder.ts';
import type { BuildSettings } from '../languages/job.ts';
import { bundleModule } from '../languages/module.ts';
import { UserError } from '../model/error.ts';
import type { EmitForProblem } from '../model/event.ts';
import type { Fingerprint } from '../model/fingerprint.ts';
import { TOOL_LIMITS } from '../model/limits.ts';
import { displayPath, isWithin } from '../model/locations.ts';
import type { JudgeOptions, StressOptions } from '../model/options.ts';
import type { Problem } from '../model/problem.ts';
import type { BuildResult, BuiltProgram, Program, ProgramSource } from '../model/program.ts';
import { ToolStarter } from './tool-starter.ts';

/** A generator, reference, validator or guarantee, ready to be called. */
export type Tool =
  | { readonly kind: 'module'; readonly bundlePath: string; readonly fingerprint: () => Promise<Fingerprint> }
  | BuiltProgram;

export type SolutionSettings = Pick<
  BuildSettings,
  'memoryBytes' | 'compileFlags' | 'language' | 'submissionPaths' | 'moreFlags'
>;

/** The programs on the command line. */
type NamedPrograms = Pick<
  StressOptions,
  'solution' | 'command' | 'reference' | 'generator' | 'validator' | 'checker' | 'interactor'
>;

interface BuildingMachine {
  readonly builder: Builder;
  readonly cache: Cache;
  readonly workFolder: string;
}

/** One list for all tools, as the launcher keeps what it has worked out for each list that it is handed. */
const NOTHING_HIDDEN: readonly string[] = [];

export function nameSource(source: ProgramSource): string {
  return source.kind === 'command' ? source.command : displayPath(source.path);
}

/** Builds the programs of one problem, each with the access that its role allows. A setter's program is built once. */
export class ProblemPrograms {
  readonly #starters = new Map<Program, ToolStarter>();
  readonly #programs = new Map<string, Promise<BuiltProgram>>();
  readonly #built = new Set<Program>();
  readonly #tools = new Map<string, Promise<Tool>>();

  constructor(
    private readonly machine: BuildingMachine,
    private readonly problem: Problem,
    private readonly options: Pick<JudgeOptions, 'allowRead' | 'testlib' | 'compileFlags' | 'cold'> &
      NamedPrograms,
    private readonly emit: EmitForProblem,
  ) {}

  /** A contestant's program, or one of the problem's known solutions. It cannot read the problem's secrets. */
  async buildSolution(source: ProgramSource, settings: SolutionSettings): Promise<BuildResult> {
    const { problem } = this;
    // A command that the user did not name is a probe of ours, which no grader concerns.
    const isProbe = source.kind === 'command' && source.command !== this.options.command;
    const result = await this.#build(source, {
      ...settings,
      role: 'solution',
      problemFlags: problem.compileFlags,
      readablePaths: this.#listAllowedPaths(),
      hiddenPaths: problem.secretPaths,
      pythonImports: problem.pythonImports ?? undefined,
      prefersPyPy: problem.policies.prefersPyPy,
      extrasByLanguage: isProbe ? {} : problem.solutionExtras,
      hasGraders: problem.hasGraders,
      extrasConstants: problem.solutionConstants,
    });

    const mayWrite = !problem.policies.forbidsFileWriting || problem.judging.outputFileName !== null;
    if (result.kind !== 'built' || mayWrite) return result;
    const access = { ...result.program.access, isScratchReadOnly: true };
    return { ...result, program: this.adopt({ ...result.program, access }) };
  }

  /** A setter's program, which may read the problem's folder. A compile error is a UserError. */
  buildSetterProgram(source: ProgramSource): Promise<BuiltProgram> {
    return memoize(this.#programs, JSON.stringify(source), async (): Promise<BuiltProgram> => {
      const result = await this.buildSetterVariant(source, {});
      if (result.kind === 'built') return result;
      throw new UserError(
        `${nameSource(source)} does not compile:\n${result.message.trimEnd()}`,
        'Mend it, and run the command again.',
      );
    });
  }

  /** A setter's program, built anew with more flags or for another memory limit. */
  buildSetterVariant(
    source: ProgramSource,
    settings: Partial<Pick<BuildSettings, 'moreFlags' | 'memoryBytes'>>,
  ): Promise<BuildResult> {
    return this.#build(source, {
      ...this.#shareCompileFlags(source),
      ...this.#shareGraders(source),
      role: 'tool',
      problemFlags: source === this.problem.reference ? this.problem.compileFlags : undefined,
      prefersPyPy:
        source === this.problem.reference
          ? this.problem.policies.prefersPyPy
          : source.kind === 'path' && source.prefersPyPy,
      readablePaths: [this.problem.folder, ...this.#listAllowedPaths()],
      hiddenPaths: NOTHING_HIDDEN,
      memoryBytes: TOOL_LIMITS.memoryBytes,
      ...settings,
    });
  }

  /** A setter's program in a role that a module can fill too. A checker or an interactor is always a program. */
  loadTool(source: ProgramSource): Promise<Tool> {
    return memoize(this.#tools, JSON.stringify(source), async (): Promise<Tool> => {
      const mayBeModule = source.kind === 'path' && this.problem.policies.modules !== 'never';
      const bundled = mayBeModule ? await bundleModule(source.path, this.machine.cache) : null;
      if (bundled === null) return this.buildSetterProgram(source);

      this.#reportFilesUsed(bundled.sourcePaths);
      return { kind: 'module', ...bundled };
    });
  }

  /** Counts a changed copy of a program among this problem's. */
  adopt(program: Program): Program {
    this.#built.add(program);
    return program;
  }

  /** All that were built or adopted, for the launcher to release when the problem ends. */
  get all(): ReadonlySet<Program> {
    return this.#built;
  }

  /** What decides whether each run of a setter's program starts fast. */
  findStarter(program: Program): ToolStarter {
    return memoize(
      this.#starters,
      program,
      () => new ToolStarter(this.options.cold ? null : program.fastStart),
    );
  }

  #shareGraders(
    source: ProgramSource,
  ): Pick<BuildSettings, 'extrasByLanguage' | 'extrasConstants' | 'hasGraders'> {
    const { reference, hasGraders, solutionExtras, solutionConstants } = this.problem;
    if (source.kind === 'path' && source.getsSolutionExtras)
      return { extrasByLanguage: solutionExtras, extrasConstants: solutionConstants };
    return hasGraders && source === reference ? { hasGraders, extrasByLanguage: solutionExtras } : {};
  }

  /** The programs that `stress` names are the user's own, and may need the same library as the solution. */
  #shareCompileFlags(source: ProgramSource): Pick<BuildSettings, 'compileFlags' | 'flagsOwnerPath'> {
    const { solution, reference, generator, validator, checker, interactor, compileFlags } = this.options;
    const isStress = (solution ?? reference ?? generator) !== undefined;
    const isNamed = [reference, generator, validator, checker, interactor].some(
      (path): boolean => path !== undefined && source.kind === 'path' && resolve(path) === source.path,
    );
    return isStress && isNamed ? { compileFlags, flagsOwnerPath: solution } : {};
  }

  async #build(source: ProgramSource, settings: Omit<BuildSettings, 'emit'>): Promise<BuildResult> {
    const { machine, problem, options, emit } = this;
    const isInPackage = source.kind === 'path' && isWithin(source.path, problem.folder);
    const result = await machine.builder.build(source, {
      ...settings,
      linksStatically: problem.policies.linksStatically,
      guessesStart: problem.policies.guessesStart && isInPackage,
      testlibPath: options.testlib,
      // The plain build has shown the compiler's warnings, and whoever asks for a variant says what it is for.
      emit: (event): void => {
        if (settings.moreFlags === undefined || event.type === 'files-missed') emit(event);
      },
    });
    if (result.kind === 'built') this.adopt(result.program);
    this.#reportFilesUsed(result.kind === 'built' ? result.program.sourcePaths : result.sourcePaths);
    return result;
  }

  /** Files unpacked from a zip are left out, since the user cannot edit them. */
  #reportFilesUsed(paths: readonly string[]): void {
    this.emit({
      type: 'files-used',
      paths: paths.filter((path) => !isWithin(path, this.machine.workFolder)),
    });
  }

  #listAllowedPaths(): string[] {
    return (this.options.allowRead ?? []).map((path): string => {
      if (existsSync(path)) return resolve(path);
      throw new UserError(`--allow-read ${path}: no such file or folder.`, 'Check the path.');
    });
  }
}
