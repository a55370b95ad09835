import type { ComparisonSettings } from './comparison.ts';
import type { Limits } from './limits.ts';
import type { Protocol } from './problem.ts';

/** What every job that runs programs can be told. All of it is plain data. */
export interface JudgeOptions {
  /** A built-in name, a folder or a zip. Defaults to the current folder. */
  readonly problem?: string;
  readonly seed?: string;
  readonly count?: number;
  readonly groups?: readonly string[];
  /** Globs over case names. */
  readonly cases?: readonly string[];
  readonly limits?: Partial<Limits>;
  readonly compare?: ComparisonSettings;
  readonly checker?: string;
  readonly interactor?: string;
  readonly protocol?: Protocol;
  readonly jobs?: number;
  readonly cold?: boolean;
  /** Defaults to true. */
  readonly confine?: boolean;
  /** Defaults to true. */
  readonly cache?: boolean;
  readonly allowRead?: readonly string[];
  readonly testlib?: string;
  /** For solutions only, split into words as a shell would. */
  readonly compileFlags?: string;
  /** A row of the language table for solutions, such as `pypy`. */
  readonly language?: string;
}

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export interface TestOptions extends JudgeOptions {
  /** Paths or file patterns. */
  readonly solutions?: readonly string[];
  readonly command?: string;
  readonly failFast?: boolean;
  readonly shard?: Shard;
  /** The path of an earlier JSON report. */
  readonly baseline?: string;
  readonly maxSlowdown?: number;
  /** Cases to run and report before the rest. */
  readonly firstCases?: readonly string[];
}

export interface StressOptions extends JudgeOptions {
  readonly solution?: string;
  readonly command?: string;
  readonly reference?: string;
  /** An input description, or `@FILE`. */
  readonly input?: string;
  readonly generator?: string;
  readonly generatorArgs?: string;
  readonly validator?: string;
  readonly runs?: number;
  readonly durationMs?: number;
  readonly from?: string;
  readonly save?: string;
  readonly shard?: Shard;
}

export interface VerifyOptions extends JudgeOptions {
  readonly runs?: number;
  readonly ignoreGuarantees?: boolean;
  /** True for the problem's own `regressions/`, or a folder. */
  readonly save?: boolean | string;
}
