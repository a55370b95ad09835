import type { Comparison } from '../../model/comparison.ts';
import type { Content } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import type { Limits } from '../../model/limits.ts';
import type { CaseData, KnownSolution, Problem, Protocol } from '../../model/problem.ts';

/** Kept apart from the table of writers, so that the command line can list them without loading any writer. */
export const EXPORT_FORMAT_NAMES = ['kattis', 'kattis-2025-09', 'hydro', 'oj'] as const;
export type ExportFormat = (typeof EXPORT_FORMAT_NAMES)[number];

/** File contents by relative path, with `/` between folders. */
export type Files = Readonly<Record<string, Content>>;

/** A program with all of the user's files that it needs, so that it builds somewhere else. */
export interface PortableProgram {
  /** `scripted` has its own `build` and `run`; `other` is any language that our scripts cannot start. */
  readonly language: 'c' | 'cpp' | 'python' | 'javascript' | 'scripted' | 'other';
  /** The one of `files` to start. */
  readonly entry: string;
  readonly files: Files;
}

export interface PortableJudge {
  readonly program: PortableProgram;
  readonly protocol: Protocol;
}

export interface PortableValidator {
  readonly program: PortableProgram;
  readonly args: readonly string[];
  readonly validExitCodes: readonly number[];
  /**
   * Where this is set, `{group}` in `args` stands for the input's group. It is `needed` where the setter asked for it,
   * and `optional` for a validator that does without.
   */
  readonly groupUse?: 'needed' | 'optional';
  /** The groups for which it gets `--group NAME` after `args`. */
  readonly flaggedGroups?: readonly string[];
}

export interface ExportedCase extends CaseData {
  readonly name: string;
  readonly group: string;
}

/** All that a writer needs, with every case made and every program gathered. */
export interface ExportSource {
  readonly format: ExportFormat;
  readonly problem: Problem;
  readonly limits: Limits;
  readonly cases: readonly ExportedCase[];
  readonly checkers: readonly PortableJudge[];
  readonly interactor: PortableJudge | null;
  /** What the most valuable case is worth; null in a problem with no scores. */
  readonly mostPoints: number | null;
  readonly validators: readonly PortableValidator[];
  /** Inputs that the validators must turn away. An empty group stands for the rules of the whole problem. */
  readonly invalidInputs: readonly Omit<ExportedCase, 'answer'>[];
  readonly solutions: readonly (KnownSolution & { readonly program: PortableProgram })[];
  /** Gives judgekit's comparison as one JavaScript file that works as a checker under this protocol. */
  readonly comparisonChecker: (protocol: 'kattis' | 'testlib', comparison: Comparison) => Content;
}

export interface ExportDestination {
  /** The name of the folder, or that of the zip without its extension. */
  readonly stem: string;
  readonly isZip: boolean;
}

export interface Written {
  readonly files: Files;
  readonly notices: readonly string[];
}

export function inexpressible(format: ExportFormat, what: string): UserError {
  return new UserError(
    `An export for ${format} cannot hold ${what}.`,
    'Choose another format, or leave that out of the problem.',
  );
}

export function inFolder(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

/** Replaces the characters that some judge or file system would refuse in a name. */
export function plainName(name: string): string {
  return name.replace(/[^\w-]+/g, '-').replace(/^-+|-+$/g, '') || 'case';
}

/** Gives each item a unique name that starts with its number, so that sorting by name keeps their order. */
export function numbered<Item extends { readonly name: string }>(
  items: readonly Item[],
): [name: string, item: Item][] {
  const width = String(items.length).length;
  return items.map((item, index) => [
    `${String(index + 1).padStart(width, '0')}-${plainName(item.name).slice(0, 100)}`,
    item,
  ]);
}

/** The input and the answer of each case, under numbered names. */
export function layOutCases(cases: readonly ExportedCase[], answerEnding: '.ans' | '.out'): Files {
  return Object.fromEntries(
    numbered(cases).flatMap(([name, { input, answer }]) => [
      [`${name}.in`, input],
      [name + answerEnding, answer],
    ]),
  );
}

/** For a format in which every case uses the standard streams and the same limits. */
export function refuseNamedFilesAndCaseLimits({ problem, cases, format }: ExportSource): void {
  if ((problem.judging.inputFileName ?? problem.judging.outputFileName) !== null)
    throw inexpressible(format, 'named input or output files');
  if (cases.some(({ settings }) => Object.keys(settings?.limits ?? {}).length > 0))
    throw inexpressible(format, 'limits that differ between cases');
}
