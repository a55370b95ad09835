import { tryStat } from '../cache/stamps.ts';
import type { Emit, EmitForProblem, JobControl } from '../model/event.ts';
import { DEFAULT_LIMITS, type Limits } from '../model/limits.ts';
import type { JudgeOptions, TestOptions } from '../model/options.ts';
import type { CaseSettings, Problem } from '../model/problem.ts';
import type { BuildResult, CompileError, ProgramSource } from '../model/program.ts';
import { ModuleHosts } from '../testdata/module/hosts.ts';
import { ProblemPrograms } from '../testdata/programs.ts';
import { TestData } from '../testdata/test-data.ts';
import { Tools } from '../testdata/tools.ts';
import { findCodeExcess } from './code-limit.ts';
import type { Machine } from './machine.ts';
import { OutputChecker } from './output-checker.ts';
import { ResultStore } from './result-store.ts';
import { Solution } from './solution.ts';
import { guardSources } from './source-stamps.ts';

export const DEFAULT_SEED = '0';

/**
 * One problem while it is being judged on a machine. `programs` builds, `tools` makes and answers inputs, `testData`
 * loads cases, `outputChecker` decides outputs, and `results` keeps them for later runs.
 * Each keeps its own state, and none is shared with another problem.
 */
export class ProblemJudge {
  readonly seed: string;
  readonly signal: AbortSignal;
  readonly emit: EmitForProblem;
  readonly programs: ProblemPrograms;
  readonly tools: Tools;
  readonly testData: TestData;
  readonly outputChecker: OutputChecker;
  readonly results: ResultStore;
  /** For the report; a job may add to them. */
  readonly notices: string[];
  #limits: Limits;

  /** The options have been laid over `problem` already. */
  constructor(
    readonly machine: Machine,
    readonly problem: Problem,
    readonly options: JudgeOptions,
    control: JobControl,
    parent?: ProblemJudge,
  ) {
    this.seed = options.seed ?? DEFAULT_SEED;
    this.signal = control.signal;
    this.emit = (event): void => control.emit({ ...event, problem: problem.name });
    this.notices = [...problem.notices, ...machine.launcher.unenforcedLimits];
    this.#limits = { ...DEFAULT_LIMITS, ...problem.limits };

    const modules =
      parent?.tools.modules ??
      new ModuleHosts(machine.launcher, problem.policies.modules === 'confined', this.signal);
    this.programs = parent?.programs ?? new ProblemPrograms(machine, problem, options, this.emit);
    this.tools = new Tools(problem, this.programs, modules);
    this.testData = new TestData(this.tools, this.seed, machine);
    this.outputChecker = new OutputChecker(problem, this.programs, this.testData.cleaner);
    this.results = new ResultStore(machine, this.tools, this.testData.fingerprints);
  }

  /** For a solution, on a case that has none of its own. */
  get limits(): Limits {
    return this.#limits;
  }

  /** For a solution, on a case with these settings. */
  findLimits(settings: CaseSettings | undefined): Limits {
    return settings?.limits ? { ...this.#limits, ...settings.limits } : this.#limits;
  }

  /** Adds a notice, unless it is there already. */
  addNotice(notice: string): void {
    if (!this.notices.includes(notice)) this.notices.push(notice);
  }

  /**
   * A judge of this problem with some of its parts changed, which shares this one's programs and needs no closing.
   * Its notices are its own.
   */
  vary(changes: Partial<Problem>): ProblemJudge {
    const problem = { ...this.problem, ...changes, limits: { ...this.#limits, ...changes.limits } };
    return new ProblemJudge(
      this.machine,
      problem,
      this.options,
      { emit: this.emit as Emit, signal: this.signal },
      this,
    );
  }

  /** For a package that states no time limit, once its own solutions have given one. */
  setTimeLimit(cpuMs: number): void {
    this.#limits = { ...this.#limits, cpuMs };
  }

  /** With the compile flags, the language and the checks that the options ask for, unless others are given. */
  async buildSolution(
    source: ProgramSource,
    { compileFlags, language, debug }: Pick<TestOptions, 'compileFlags' | 'language' | 'debug'> = this
      .options,
  ): Promise<Solution | CompileError> {
    const { memoryBytes } = this.#limits;
    const { solutions: submissionPaths }: TestOptions = this.options;
    const settings = { compileFlags, language, memoryBytes, submissionPaths };
    const guardNamed = guardSources(
      source.kind === 'path' && tryStat(source.path)?.isFile() ? [source.path] : [],
    );
    const result = await this.programs.buildSolution(source, settings);
    if (result.kind !== 'built') return result;

    const { codeLimitBytes } = this.problem;
    const excess =
      codeLimitBytes === undefined ? null : findCodeExcess(source, result.program, codeLimitBytes);
    if (excess !== null)
      return { kind: 'compile-error', message: excess, sourcePaths: result.program.sourcePaths };

    const guardUsed = guardSources(result.program.sourcePaths);
    const refuseEdited = (): void => {
      guardNamed();
      guardUsed();
    };
    const buildVariant = async (moreFlags: readonly string[]): Promise<BuildResult> => {
      const variant = await this.programs.buildSolution(source, { ...settings, moreFlags });
      refuseEdited();
      return variant;
    };
    const solution = new Solution(
      source,
      result,
      buildVariant,
      refuseEdited,
      this.problem.goal !== undefined,
    );
    if (debug) await this.startDebugging(solution);
    return solution;
  }

  /** Has every later attempt of a solution judged on its checked build too. A toolchain that cannot is a UserError. */
  async startDebugging(solution: Solution): Promise<void> {
    const { prepareDebugging } = await import('./diagnosis/prepare-debugging.ts');
    const builds = await solution.openCheckedBuilds();
    const text = `Compiling ${solution.program.name} with checks`;
    this.emit({ type: 'activity', text });
    await prepareDebugging(solution.program, builds);
    if (builds === null)
      this.addNotice('--debug adds checks only to C, C++ and Rust. Other languages ran as usual.');
    this.emit({ type: 'activity-ended', text });
    solution.debugBuilds = builds;
  }

  async close(): Promise<void> {
    this.tools.modules.stop();
    for (const program of this.programs.all) this.machine.launcher.release(program);
    await this.testData.save();
    // An interrupt ends programs, which can look like a crash of their own.
    if (!this.signal.aborted) await this.results.save();
  }
}
