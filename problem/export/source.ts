import type { Comparison } from '../../model/comparison.ts';
import type { Content } from '../../model/content.ts';
import { UserError } from '../../model/error.ts';
import type { Limits } from '../../model/limits.ts';
import type { CaseData, KnownSolution, Problem, Protocol } from '../../model/problem.ts';

/** Kept apart from the table of writers, so that the command line can list them without loading any writer. */
export const EXPORT_FORMAT_NAMES = ['kattis', 'hydro', 'oj'] as const;
export type ExportFormat = (typeof EXPORT_FORMAT_NAMES)[number];

/** By relative path, with `/` between folders. */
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
}

export interface ExportedCase extends CaseData {
  readonly name: string;
  readonly group: string;
}

/** All that a writer needs, with every case made and every program gathered. */
export interface ExportSource {
  readonly problem: Problem;
  readonly limits: Limits;
  readonly cases: readonly ExportedCase[];
  readonly checkers: readonly PortableJudge[];
  readonly interactor: PortableJudge | null;
  /** What the most valuable case is worth; null in a problem with no scores. */
  readonly mostPoints: number | null;
  readonly validators: readonly PortableValidator[];
  readonly solutions: readonly (KnownSolution & { readonly program: PortableProgram })[];
  /** Our own comparison as one JavaScript file that is called under this protocol. */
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

/** A name that every judge and file system takes. */
export function plainName(name: string): string {
  return name.replace(/[^\w-]+/g, '-').replace(/^-+|-+$/g, '') || 'case';
}

/** Each item with a name that sorts as the items are ordered, and that no other has. */
export function numbered<Item extends { readonly name: string }>(
  items: readonly Item[],
): [name: string, item: Item][] {
  const width = String(items.length).length;
  return items.map((item, index) => [
    `${String(index + 1).padStart(width, '0')}-${plainName(item.name).slice(0, 100)}`,
    item,
  ]);
}
