// Every option of the jobs, one row each. The option types, the command line's flags and help,
// the library's checks and the replay commands all follow from these tables.
import { COMPARISON_MODES } from './comparison.ts';
import { type OptionValues, option } from './option-table.ts';

export type { Shard } from './option-table.ts';

export const CASE_OPTIONS = {
  /** A built-in name, a folder or a zip. Defaults to the current folder. */
  problem: option(
    'text',
    '-p -d --problem',
    'Cases',
    'A built-in problem, a folder or a zip (default: this folder)',
  ),
  seed: option('text', '--seed', 'Cases', 'Any text; the same seed gives the same cases'),
  count: option('count', '--count', 'Cases', 'How many cases to generate in all'),
  groups: option('texts', '--group', 'Cases', 'Only this group', 'NAME'),
  /** Globs over case names. */
  cases: option('texts', '--case', 'Cases', 'Only the cases that match this name or glob', 'NAME'),
};

const LIMIT_OPTIONS = {
  cpuMs: option(
    'durationMs',
    '--time-limit -t',
    'Limits',
    "CPU time, such as 2s or 500ms (default: the problem's, else 10s)",
  ),
  /** Resident memory of the program and all that it starts. */
  memoryBytes: option(
    'sizeBytes',
    '--memory-limit',
    'Limits',
    "Memory, such as 256MB (default: the problem's, else 2GB)",
  ),
  outputBytes: option(
    'sizeBytes',
    '--output-limit',
    'Limits',
    "Output, such as 8MB (default: the problem's, else 256MB)",
  ),
};

const TOLERANCE_OPTIONS = {
  absolute: option('decimal', '--absolute-tolerance', 'Comparison', 'Absolute error allowed'),
  relative: option('decimal', '--relative-tolerance', 'Comparison', 'Relative error allowed'),
};

export const COMPARE_OPTIONS = {
  mode: option(
    COMPARISON_MODES,
    '--mode',
    'Comparison',
    'What must be equal (default: lines, or tokens with a tolerance)',
  ),
  tolerance: option(
    TOLERANCE_OPTIONS,
    '--tolerance -e',
    'Comparison',
    'Absolute or relative error allowed, such as 1e-6',
  ),
  ignoreCase: option('switch', '--ignore-case', 'Comparison', 'Treat A to Z as a to z'),
  negativeZero: option(['equal', 'different']),
};

/** How the problem's programs and the solutions are built and started. */
const PROGRAM_OPTIONS = {
  testlib: option('text', '--testlib', 'Running', 'The testlib.h for a problem that brings none', 'FILE'),
  allowRead: option(
    'texts',
    '--allow-read',
    'Running',
    'A file or folder that programs may also read',
    'PATH',
  ),
  cold: option('switch', '--cold', 'Running', 'Start every program afresh for every case'),
  /** Defaults to true. */
  confine: option(
    'switch',
    '--confine',
    'Running',
    'On by default; --no-confine lets programs use your files and the network',
  ),
};

export const RUN_OPTIONS = {
  jobs: option('count', '--jobs -j', 'Running', 'How many programs run at once (default: all cores)'),
  /** Defaults to true. */
  cache: option(
    'switch',
    '--cache',
    'Running',
    'On by default; --no-cache builds, generates and runs everything anew',
  ),
  ...PROGRAM_OPTIONS,
};

/** The options that can change a case's verdict. A replay command repeats them all, in this order. */
export const VERDICT_OPTIONS = {
  problem: CASE_OPTIONS.problem,
  seed: CASE_OPTIONS.seed,
  limits: option(LIMIT_OPTIONS),
  compare: option(COMPARE_OPTIONS),
  checker: option('text', '--checker', 'Comparison', 'A program that decides each output', 'FILE'),
  interactor: option('text', '--interactor', 'Comparison', 'A program that talks to the solution', 'FILE'),
  protocol: option(
    ['testlib', 'kattis', 'oj'],
    '--protocol',
    'Comparison',
    'How to call a checker or an interactor (default: testlib)',
  ),
  /** `IN,OUT`. A dash in place of a name stands for the standard stream. */
  files: option(
    'text',
    '--files',
    'Running',
    'The files that the solution uses in place of stdin and stdout',
    'IN,OUT',
  ),
  /** A row of the language table for solutions, such as `pypy`. */
  language: option('text', '--language', 'Running', 'The language of the solution, such as pypy', 'NAME'),
  /** For solutions only, split into words as a shell would. */
  compileFlags: option(
    'text',
    '--compile-flags',
    'Running',
    "More flags for the solution's compiler",
    'FLAGS',
  ),
  ...PROGRAM_OPTIONS,
};

const JUDGE_OPTIONS = { ...VERDICT_OPTIONS, ...CASE_OPTIONS, ...RUN_OPTIONS };

/** What makes a problem one of optimisation. A replay command repeats these too. */
export const SCORER_OPTIONS = {
  scorer: option(
    'text',
    '--scorer',
    'Optimisation',
    'A program that gets INPUT OUTPUT and prints "Score = N"',
    'FILE',
  ),
  minimize: option('switch', '--minimize', 'Optimisation', 'A lower score is better'),
};

/** A replay command repeats this too. */
export const DEBUG_OPTIONS = {
  debug: option(
    'switch',
    '--debug',
    'Debugging',
    'Judge a checked build too: undefined behaviour is RE even where the output is right',
  ),
};

const DIAGNOSIS_OPTIONS = {
  /** If unset, a cause is given only where it needs no further run, as an exception's does. */
  diagnose: option(
    'switch',
    '--diagnose',
    'Debugging',
    'Look for the cause of the first failure (default: for one solution on a terminal)',
  ),
  ...DEBUG_OPTIONS,
};

export const TEST_OPTIONS = {
  /** Paths or file patterns. */
  solutions: option('texts', '[solutions..]', 'Operands', 'Source files or executables'),
  ...JUDGE_OPTIONS,
  command: option('text', '--command -c', 'Running', 'Judge this command, run in the current folder'),
  verbose: option('switch', '--verbose -v', 'Reports', 'Show every case, with its whole stderr'),
  failFast: option('switch', '--fail-fast', 'Running', 'Stop each solution at its first failure'),
  shard: option('shard', '--shard', 'Cases', 'Run only part I of N, such as 1/4'),
  /** The path of an earlier JSON report. */
  baseline: option(
    'text',
    '--baseline',
    'Reports',
    'Fail only for what got worse since this JSON report',
    'FILE',
  ),
  maxSlowdown: option(
    'number',
    '--max-slowdown',
    'Reports',
    'With --baseline, also fail a case this many times slower, such as 1.5',
  ),
  ...DIAGNOSIS_OPTIONS,
  ...SCORER_OPTIONS,
  saveOutputs: option(
    'text',
    '--save-outputs',
    'Optimisation',
    "Write each case's output into this folder",
    'DIR',
  ),
};

/** Where a search gets its inputs and their answers. The replay command of a search repeats these too. */
export const INPUT_SOURCE_OPTIONS = {
  reference: option(
    'text',
    '--reference',
    'Search',
    'A program that gives right answers, however slowly',
    'FILE',
  ),
  /** An input description, or `@FILE`. */
  input: option('text', '--input', 'Search', 'A description of the input, or @FILE', 'TEXT'),
  guess: option('switch', '--guess', 'Search', 'The description is a guess, so its inputs may be invalid'),
  generator: option('text', '--generator', 'Search', 'A program that prints one input', 'FILE'),
  generatorArgs: option(
    'text',
    '--generator-args',
    'Search',
    'For the generator, such as "{seed} {1..50}" (default: {seed})',
    'ARGS',
  ),
  validator: option(
    'text',
    '--validator',
    'Search',
    'A program that exits with 0 or 42 for a valid input',
    'FILE',
  ),
  groups: CASE_OPTIONS.groups,
};

/** For `gen` with no problem. */
export const GEN_INPUT_OPTIONS = {
  input: option(
    'text',
    '--input',
    'Cases',
    'Write inputs of this description, or @FILE, with no problem',
    'TEXT',
  ),
  seed: CASE_OPTIONS.seed,
  count: CASE_OPTIONS.count,
};

export const STRESS_OPTIONS = {
  solution: option('text', '[solution]', 'Operands', 'A source file or an executable'),
  ...INPUT_SOURCE_OPTIONS,
  find: option(
    ['slow'] as const,
    '--find',
    'Search',
    'Look for the slowest input; needs no reference',
    'slow',
  ),
  runs: option('count', '--runs', 'Search', 'Stop after this many inputs'),
  durationMs: option(
    'durationMs',
    '--duration',
    'Search',
    'Stop after this long (default: 10s, unless --runs is given)',
  ),
  from: option('text', '--from', 'Search', 'Shrink this failing input instead of searching', 'FILE'),
  save: option('text', '--save', 'Search', 'Save the case in this folder', 'DIR'),
  shard: option('shard', '--shard', 'Search', 'Run only part I of N, such as 1/4; needs --seed'),
  ...JUDGE_OPTIONS,
  command: option('text', '--command -c', 'Running', 'Stress this command, run in the current folder'),
  ...DIAGNOSIS_OPTIONS,
};

/** For `run`, which checks no output. */
export const SINGLE_RUN_OPTIONS = {
  solution: STRESS_OPTIONS.solution,
  case: option('text', '--case', 'Cases', "Run on this case's input in place of stdin", 'NAME'),
  save: option('switch', '--save', 'Cases', 'Keep the input as a case'),
  problem: CASE_OPTIONS.problem,
  seed: CASE_OPTIONS.seed,
  limits: VERDICT_OPTIONS.limits,
  files: VERDICT_OPTIONS.files,
  language: VERDICT_OPTIONS.language,
  compileFlags: VERDICT_OPTIONS.compileFlags,
  command: option('text', '--command -c', 'Running', 'Run this command, in the current folder'),
  cache: RUN_OPTIONS.cache,
  testlib: PROGRAM_OPTIONS.testlib,
  allowRead: PROGRAM_OPTIONS.allowRead,
  confine: PROGRAM_OPTIONS.confine,
  ...DIAGNOSIS_OPTIONS,
};

export const VERIFY_OPTIONS = {
  ...JUDGE_OPTIONS,
  strict: option('switch', '--strict', 'Reports', 'Warnings fail the run too'),
  runs: option('count', '--runs', 'Hunts', 'How many inputs each hunt tries; 0 for no hunts'),
  ignoreGuarantees: option(
    'switch',
    '--ignore-guarantees',
    'Hunts',
    'Hunt among the inputs that the guarantees turn away',
  ),
  /** True for the problem's own `regressions/`, or a folder. */
  save: option(
    'switchOrText',
    '--save',
    'Hunts',
    'Save inputs that catch a survivor: in regressions/, or in this folder',
    'DIR',
  ),
};

/** For `verify` as it is called, before it is known whether one problem is meant or several. */
export const REPOSITORY_OPTIONS = {
  ...VERIFY_OPTIONS,
  /** A built-in name, a zip, or a folder that is a problem or has problems below it. Defaults to the current folder. */
  problem: option(
    'textOrTexts',
    '-p -d --problem',
    'Cases',
    'A problem, or a folder of problems (default: this folder)',
  ),
  shard: option('shard', '--shard', 'Cases', 'Verify only part I of N of the problems, such as 1/4'),
};

export const DESCRIBE_OPTIONS = {
  problem: CASE_OPTIONS.problem,
  groups: CASE_OPTIONS.groups,
};

export const MUTATE_OPTIONS = {
  /** Paths or file patterns. */
  solutions: option(
    'texts',
    '[solutions..]',
    'Operands',
    "Right solutions (default: the problem's accepted ones)",
  ),
  ...JUDGE_OPTIONS,
  runs: option('count', '--runs', 'Search', 'How many new inputs to try for each group; 0 for no search'),
  durationMs: option('durationMs', '--duration', 'Search', 'Stop after this long, and search until then'),
  /** True for the problem's own folders, or a folder. */
  save: option(
    'switchOrText',
    '--save',
    'Search',
    'Save cases that close the holes: in the problem, or in this folder',
    'DIR',
  ),
  shard: option('shard', '--shard', 'Search', 'Run only part I of N of the mutants, such as 1/4'),
};

export const REPORT_FILE_OPTIONS = {
  jsonFile: option('text', '--json-file', 'Reports', 'Write the JSON report to this file', 'FILE'),
  junit: option('text', '--junit', 'Reports', 'Write JUnit XML to this file', 'FILE'),
  html: option('text', '--html', 'Reports', 'Write a self-contained page to this file', 'FILE'),
  csv: option('text', '--csv', 'Reports', 'Write a row for each solution to this file', 'FILE'),
};

/** What every job that runs programs can be told. All of it is plain data. */
export interface JudgeOptions extends OptionValues<typeof JUDGE_OPTIONS> {}

export interface DiagnosisOptions extends OptionValues<typeof DIAGNOSIS_OPTIONS> {
  /** A person reads the result as it comes. Only the command line sets this. */
  readonly isAttended?: boolean;
}

export interface TestOptions extends OptionValues<typeof TEST_OPTIONS>, DiagnosisOptions {
  /** Cases to run and report before the rest. Only `--watch` sets this. */
  readonly firstCases?: readonly string[];
  /** The caller writes it. As it may serve as a baseline, its times must compare with a later run's. */
  readonly jsonFile?: string;
  /** No report is written as JSON or HTML, so later groups need no detail. Only the command line sets this. */
  readonly skipsGroupDetails?: boolean;
}

export interface GenInputOptions extends OptionValues<typeof GEN_INPUT_OPTIONS> {}

export interface StressOptions extends OptionValues<typeof STRESS_OPTIONS>, DiagnosisOptions {}

export interface SingleRunOptions extends OptionValues<typeof SINGLE_RUN_OPTIONS>, DiagnosisOptions {}

export interface VerifyOptions extends OptionValues<typeof VERIFY_OPTIONS> {}

export interface RepositoryOptions extends OptionValues<typeof REPOSITORY_OPTIONS> {}

export interface DescribeOptions extends OptionValues<typeof DESCRIBE_OPTIONS> {}

export interface MutateOptions extends OptionValues<typeof MUTATE_OPTIONS> {}

export interface ReportPaths extends OptionValues<typeof REPORT_FILE_OPTIONS> {}

/** False with `--group` or `--case`. What needs every case, such as a score, is then left out. */
export function isWholeProblem({ groups, cases }: JudgeOptions): boolean {
  return !groups?.length && !cases?.length;
}
