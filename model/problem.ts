import type { CheckResult, Comparison } from './comparison.ts';
import type { Content } from './content.ts';
import type { Limits } from './limits.ts';
import type { Goal } from './optimization.ts';
import type { ProgramSource } from './program.ts';
import type { NoAnswer, Verdict } from './result.ts';
import type { Scoring } from './scoring.ts';
import type { VerifyCheck } from './verify-check.ts';

export type Protocol =
  | 'testlib'
  | 'kattis'
  | 'oj'
  | 'hydro'
  | 'hydro-kattis'
  | 'luogu'
  | 'hustoj'
  | 'lemon'
  | 'qduoj'
  | 'syzoj'
  | 'scorer';

export interface JudgeProgram {
  readonly source: ProgramSource;
  readonly protocol: Protocol;
  /** Files to put in its scratch folder, by name. */
  readonly files?: Readonly<Record<string, Content>>;
}

/** How an output is decided. With neither checkers nor an interactor, the comparison decides. */
export interface Judging {
  readonly comparison: Comparison;
  /**
   * Every checker must accept. With an interactor they judge the file that it wrote, and if there are no
   * checkers, the interactor's verdict is final.
   */
  readonly checkers: readonly JudgeProgram[];
  readonly interactor: JudgeProgram | null;
  /** Extra arguments for the checkers and the interactor. */
  readonly args: readonly string[];
  /** If this is above 1, the checker or interactor may ask for another run of the solution on a new input. */
  readonly maxPasses: number;
  /** Files that a solution uses in place of its standard streams. */
  readonly inputFileName: string | null;
  readonly outputFileName: string | null;
}

export interface Validator {
  readonly source: ProgramSource;
  readonly args: readonly string[];
  readonly validExitCodes: readonly number[];
  /**
   * The groups that the problem file lists, for which a validator built on testlib.h gets `--group`. Where this is set,
   * `{group}` in `args` stands for the input's group, listed or not.
   */
  readonly listedGroups?: readonly string[];
  /** Files to put in the validator's scratch folder, by name. */
  readonly files?: Readonly<Record<string, Content>>;
}

/** How to make an input from a seed. */
export type Recipe =
  /** `narrowing` maps a name in the problem's description to a tighter range, such as `n` to `1..8`. */
  | { readonly kind: 'description'; readonly narrowing: Readonly<Record<string, string>> }
  /** `args` may hold `{seed}` and ranges such as `{1..50}`. */
  | { readonly kind: 'generator'; readonly source: ProgramSource; readonly args: string };

export interface GeneratedOrigin {
  readonly kind: 'generated';
  readonly recipe: Recipe;
  /** With the recipe, it names the input in the cache. So each `shapeIndex` needs a seed of its own. */
  readonly seed: string;
  /** Which of its recipe's varied shapes it has, from 0. Past the last of them, or without this, its draws are uniform. */
  readonly shapeIndex?: number;
}

/** A generator's fixed command line. */
export interface GeneratorCall {
  readonly source: ProgramSource;
  /** Passed as they are. */
  readonly args: readonly string[];
  /** Tried in turn while the generator fails. */
  readonly retryArgs?: readonly (readonly string[])[];
  /** The generator may write `STEM.in` in place of printing it, and `STEM.ans`. It must give an input one way or the other. */
  readonly fileStem?: string;
  /** It may also write `STEM.yaml` with these keys. Any other might change a verdict, and is refused. */
  readonly ignoredKeys?: readonly string[];
}

/** A case that the problem spells out, so that neither the run's seed nor its count changes it. */
export interface ScriptedOrigin {
  readonly kind: 'scripted';
  /** Null where `input` is given and nothing is generated. */
  readonly call: GeneratorCall | null;
  /** These win over what the generator makes. */
  readonly input?: Content;
  readonly answer?: Content;
  /** Gives an answer that is neither given nor generated, in place of the reference. With null, that answer is empty. */
  readonly solver?: ProgramSource | null;
  /** SHA-256 in hex, and the file that states it. Other bytes are the setter's fault. */
  readonly hashes?: { readonly input?: string; readonly answer?: string; readonly path: string };
}

export type CaseOrigin =
  /** A missing answer comes from the reference. */
  | {
      readonly kind: 'stored';
      readonly input: Content;
      readonly answer: Content | null;
      /** The statement that a sample was taken from. */
      readonly quotedIn?: string;
      /** A marker beside the input says that its answer is not known. */
      readonly isMarkedUnanswered?: true;
    }
  | GeneratedOrigin
  | ScriptedOrigin;

/** The settings in which one case differs from its problem. */
export interface CaseSettings {
  readonly limits?: Partial<Limits>;
  readonly judging?: Partial<Judging>;
  readonly validators?: readonly Validator[];
  readonly solutionArgs?: readonly string[];
  /** Files to put in the solution's scratch folder, by name. */
  readonly files?: Readonly<Record<string, Content>>;
}

export interface TestCase {
  readonly name: string;
  readonly group: string;
  readonly origin: CaseOrigin;
  readonly settings?: CaseSettings;
  /** Files in which the problem keeps a copy of what `origin` gives. No solution is judged on them, but `verify` compares them. */
  readonly copies?: { readonly inputPath: string; readonly answerPath: string | null };
}

/** A case, ready to be judged. */
export interface CaseData {
  /** The name and the group tell what the case is worth. An input drawn during a search has neither. */
  readonly name?: string;
  readonly group?: string;
  readonly input: Content;
  readonly answer: Content;
  /** Set where `answer` is only a stand-in, so that the output must not be checked. */
  readonly noAnswer?: NoAnswer;
  readonly settings?: CaseSettings;
}

/**
 * An input that the description, its group's ranges and the validators must pass, or that one of them must turn away.
 * An empty `group` stands for the rules of the whole problem. No solution is run on it, and it needs no answer.
 */
export interface ValidatorTest extends TestCase {
  readonly isValid: boolean;
}

/** An output for a case, and what the checker or the comparison must make of it. No solution is run on the case. */
export interface CheckerTest extends TestCase {
  /** Null where the case's answer is handed in as the output. */
  readonly output: Content | null;
  /** `not-accepted` is met by a rejection, and by a checker that fails. */
  readonly expected: CheckResult['kind'] | 'not-accepted';
}

export interface GeneratedCases {
  /** In all. Each recipe in turn makes an equal share of them. */
  readonly count: number;
  readonly recipes: readonly Recipe[];
  /** Each recipe's first cases have its bounds and special shapes. */
  readonly isVaried?: true;
}

export interface Group {
  readonly name: string;
  /** A group that is not a default one runs only when the user names it. */
  readonly isDefault: boolean;
  /** Cases that do not depend on the run's seed. */
  readonly cases: readonly TestCase[];
  readonly generated: GeneratedCases | null;
  /** Tighter ranges than the description's, which its stored cases must keep too. */
  readonly narrowing?: Readonly<Record<string, string>>;
}

/** What a known solution must get on the cases whose names match. */
export interface Expectation {
  /** A glob over case names and group names; null for every case. */
  readonly cases: string | null;
  /** Every verdict must be one of these. */
  readonly permitted: readonly Verdict[];
  /** At least one verdict must be one of these, unless the list is empty. */
  readonly required: readonly Verdict[];
  /** Some case's message must hold this text. */
  readonly message?: string;
  readonly score?: { readonly min: number; readonly max: number };
  /**
   * The verdict of the solution as a whole must be one of these: that of the problem's grader, or else of the first
   * failed case. This then decides, and a case outside `permitted` is only a warning.
   */
  readonly overall?: readonly Verdict[];
  /** The best score, and whether the solution is meant to reach it. A departure is only a warning. */
  readonly fullScore?: { readonly points: number; readonly isExpected: boolean };
  /** Its own judge lets a solution write on past the output limit, so an `OLE` here may be the required `TLE` there. */
  readonly outputLimitHidesTimeout?: true;
  /** The time limit need keep no margin from the runs that this covers. */
  readonly isUntimed?: true;
  /**
   * The setter states the solution's score, or its verdict on the one group that `cases` names. A group's verdict is
   * that of its first failed case.
   */
  readonly isSubtaskClaim?: true;
}

export interface KnownSolution {
  /** Such as `wrong_answer/no-centring.py`. */
  readonly name: string;
  readonly source: ProgramSource;
  readonly expectations: readonly Expectation[];
  /** Opt-in groups that it must be run on as well. */
  readonly extraGroups: readonly string[];
}

/** It lies among a problem's solutions, but nothing says what it must get, so it is not run. */
export interface UnsortedSolution {
  readonly name: string;
  readonly path: string;
  readonly advice: string;
}

/**
 * How to derive a time limit that a package does not state: take the time of the slowest of these solutions,
 * multiply it, and round it up.
 */
export interface TimeLimitRule {
  readonly solutions: readonly KnownSolution[];
  readonly multiplier: number;
  readonly resolutionMs: number;
}

/** The room that a package wants on each side of its time limit. */
export interface TimeMargins {
  /** The limit should be this many times the slowest accepted solution's time. */
  readonly acceptedFactor: number;
  /** A solution that is meant to be too slow should need this many times the limit. */
  readonly tooSlowFactor: number;
  /** How grave it is if an accepted solution has less room. */
  readonly severity: 'warning' | 'error';
}

/** The rules on which judges differ. The reader of each format sets them, so that no other code asks for the format. */
export interface Policies {
  /** Case files reach programs byte for byte. Otherwise CRLF becomes LF, and a BOM is dropped. */
  readonly keepsBytes: boolean;
  /** How a generator, reference or validator runs if it is a module. Under `never`, every such file is a program. */
  readonly modules: 'in-thread' | 'confined' | 'never';
  /** A generated input must pass the validators before it is used. */
  readonly validatesGenerated: boolean;
  /**
   * The reference decides what is right, and a stored answer is an output that must agree with it.
   * Otherwise the stored answer decides, and it may be a note to the checker that no solution would print.
   */
  readonly referenceDecides: boolean;
  /** A checker's score outside what the case is worth is the checker's fault. */
  readonly boundsCheckerScores: boolean;
  /** Standard error counts toward the output limit. */
  readonly limitsStderr?: boolean;
  /** A solution may write no file, not even in its scratch folder. */
  readonly forbidsFileWriting?: boolean;
  /** A solution that does not write the problem's output file gets `RE`, and not `WA`. */
  readonly missingFileIsCrash?: boolean;
  /** C and C++ are linked statically. */
  readonly linksStatically?: boolean;
  /** Its judge accepts a program of the package that is a folder in which several files could start. */
  readonly guessesStart?: boolean;
  /** Python solutions run under PyPy. */
  readonly prefersPyPy?: boolean;
  /** Whether a Kattis validator writes a score for an output that it accepts. Unset, anything goes. */
  readonly validatorScores?: 'forbidden' | 'required' | 'optional';
}

/** A stored file that disagrees with what the problem says it is made from. */
export interface StaleFile {
  readonly path: string;
  readonly cause: string;
  readonly change: string;
  /** It could not be compared, and may well agree. */
  readonly isUnchecked?: true;
}

export interface Problem {
  readonly name: string;
  readonly policies: Policies;
  /** The advice to give if the problem has no cases. Null means the usual advice about case files. */
  readonly howToAddCases: string | null;
  /** Where its files lie; for a zip, where it was unpacked. */
  readonly folder: string;
  /** Where a new case goes so that the next run finds it. Null for built-in problems, zips and packages. */
  readonly saveFolder: string | null;
  /** What a new case's name starts with, where several problems share the folder. */
  readonly savePrefix?: string;
  /** The paths of the statements, by language code. */
  readonly statements: Readonly<Record<string, string>>;
  readonly groups: readonly Group[];
  readonly limits: Partial<Limits>;
  /** A solution with more source than this is refused, as one that does not compile is. */
  readonly codeLimitBytes?: number;
  readonly timeLimitRule: TimeLimitRule | null;
  readonly timeMargins?: TimeMargins;
  readonly judging: Judging;
  /** Where a problem file sets the comparison, for a message about a mistake in it. */
  readonly comparisonPlace?: string;
  /** Where a problem file says that it is interactive. Nothing is judged then until there is an interactor. */
  readonly interactivePlace?: string;
  /** For solutions and the reference in C or C++. Paths in them are absolute. */
  readonly compileFlags?: readonly string[];
  readonly scoring: Scoring | null;
  /** Turns the results within a subtask into its verdict and score, where the subtask has `programArgs`. */
  readonly customGrader?: ProgramSource;
  /** Set for an optimisation problem, whose checker is a scorer and whose cases need no answers. */
  readonly goal?: Goal;
  readonly reference: ProgramSource | null;
  /** The text of the input description. */
  readonly description: string | null;
  readonly validators: readonly Validator[];
  /** It has more validators, in a language that is not run, so an input that passes these may still be invalid. */
  readonly hasUnrunValidators?: boolean;
  readonly validatorTests: readonly ValidatorTest[];
  readonly checkerTests: readonly CheckerTest[];
  /**
   * A validator for generated inputs: one that it rejects is drawn again. It gets the group's name as its
   * argument.
   */
  readonly guarantees: Validator | null;
  /** The packages that a Python solution may import apart from the standard library. Null allows any. */
  readonly pythonImports: readonly string[] | null;
  /**
   * Files to put beside a solution before it is built, by language name. `default` is for any other language.
   */
  readonly solutionExtras: Readonly<Record<string, readonly string[]>>;
  /**
   * Those files are graders, and a solution is only a function. So a language with none cannot be judged, and the
   * reference gets them too. Where a language starts from one file, that is the grader's first.
   */
  readonly hasGraders?: true;
  /** Values for `{{name}}` in those files. */
  readonly solutionConstants?: Readonly<Record<string, string>>;
  readonly solutions: readonly KnownSolution[];
  readonly unsortedSolutions?: readonly UnsortedSolution[];
  /** Those that show without running anything. `verify` finds the rest by each case's `copies`. */
  readonly staleFiles?: readonly StaleFile[];
  /** The checks of `verify` that the setter says do not apply. */
  readonly ignoredChecks?: readonly VerifyCheck[];
  /** What its reader noticed that concerns only the setter, so that only `verify` shows it. */
  readonly auditNotices?: readonly string[];
  /** Files and folders that no solution may read: answers, inputs, the reference, other solutions. */
  readonly secretPaths: readonly string[];
  /**
   * Messages about what the problem asks for and judgekit does not do. No verdict or score depends on these.
   */
  readonly notices: readonly string[];
}

/** True also where the problem says that it is, but brings no interactor. */
export function isInteractiveProblem({ judging, interactivePlace }: Problem): boolean {
  return judging.interactor !== null || interactivePlace !== undefined;
}

/** Whether it is expected to pass every case. */
export function isAccepted({ expectations }: KnownSolution): boolean {
  return expectations.some(
    ({ cases, permitted }) => cases === null && permitted.every((verdict) => verdict === 'AC'),
  );
}

/** Where counterexamples are saved. Its name starts the names of those cases. */
export const REGRESSIONS_FOLDER = 'regressions';

/** The name under which a grader imports the solution, whatever its file is called. */
export const GRADED_STEM = 'solution';

export const GROUP_PLACEHOLDER = '{group}';

export const SAMPLE_GROUP = 'sample';

/** `NAME.noanswer` beside `NAME.in` marks a case whose answer is not known. */
export const NO_ANSWER_ENDING = '.noanswer';

export const MOST_GENERATED_CASES = 1_000_000;

export const PLAIN_JUDGING: Judging = {
  comparison: { rules: 'judgekit' },
  checkers: [],
  interactor: null,
  args: [],
  maxPasses: 1,
  inputFileName: null,
  outputFileName: null,
};
