import { readFileSync } from 'node:fs';
import { basename, extname, relative, sep } from 'node:path';
import { withConstants } from '../../../model/constants.ts';
import type { Content } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import type { ProgramSource } from '../../../model/program.ts';
import { type FolderEntry, fileContent, type PackageFolder, unsupported } from '../../package/folder.ts';
import { findLanguageName, isRunnable } from '../../package/languages.ts';
import type { Metadata } from './metadata.ts';

export interface NamedProgram {
  /** The name that the package's settings use: that of its folder, or of its file without the extension. */
  readonly name: string;
  readonly source: ProgramSource;
}

export interface InputValidator extends NamedProgram {
  /** The files of its own folder, among which it runs. */
  readonly files?: Readonly<Record<string, Content>>;
}

export interface Validators {
  readonly inputs: readonly InputValidator[];
  readonly outputs: readonly NamedProgram[];
  /** Input validators in languages that are not run, such as checktestdata and VIVA. */
  readonly skippedNames: readonly string[];
}

/** Lists the programs in a folder, without the notes, headers, templates and editor backups that lie beside them. */
export function listPrograms(files: PackageFolder, folder: string): FolderEntry[] {
  return files
    .list(folder)
    .filter(
      ({ name }) => !/^(-|readme|__pycache__$)|(~|\.(md|txt|h|hpp|ya?ml|disabled|template))$/i.test(name),
    );
}

export function toProgramSource(metadata: Metadata, path: string): Extract<ProgramSource, { kind: 'path' }> {
  const { constants } = metadata;
  return { kind: 'path', path, ...(Object.keys(constants).length > 0 && { constants }) };
}

/** The files below a folder, by their paths within it. */
export function readFolderFiles(
  files: PackageFolder,
  folder: FolderEntry,
  constants: Metadata['constants'] = {},
): Record<string, Content> {
  const read = (path: string): Content =>
    Object.keys(constants).length === 0
      ? fileContent(path)
      : { kind: 'bytes', bytes: withConstants(readFileSync(path), constants) };

  return Object.fromEntries(
    files
      .listProgramFiles(folder)
      .map((path) => [relative(folder.path, path).replaceAll(sep, '/'), read(path)]),
  );
}

function canBuild(files: PackageFolder, entry: FolderEntry): boolean {
  const paths = files.listProgramFiles(entry);
  return (
    isRunnable(paths) || (entry.isFolder && paths.some((path) => ['build', 'run'].includes(basename(path))))
  );
}

function named(metadata: Metadata, { name, path, isFolder }: FolderEntry): NamedProgram {
  return { name: isFolder ? name : basename(name, extname(name)), source: toProgramSource(metadata, path) };
}

/** `output_validator/` is one program, though real packages nest it one folder further down. */
function findOutputValidators(files: PackageFolder): FolderEntry[] {
  const path = files.find('output_validator');
  const entries = listPrograms(files, 'output_validator');
  if (path === null || entries.length === 0) return listPrograms(files, 'output_validators');
  return entries.length === 1 && entries[0]?.isFolder
    ? entries
    : [{ name: 'output_validator', path, isFolder: true }];
}

function checkOutputValidators(
  files: PackageFolder,
  metadata: Metadata,
  entries: readonly FolderEntry[],
): void {
  const needsOne = ['custom', 'interactive', 'multi-pass'].some((kind) => metadata.kinds.has(kind));
  const [first, second] = entries;
  const place = displayPath(metadata.path);

  if (needsOne && first === undefined) {
    const folder = metadata.isLegacy ? 'output_validators/' : 'output_validator/';
    throw new UserError(`${place} needs an output validator, and ${folder} holds none.`, 'Add it there.');
  }

  if (metadata.isLegacy && !needsOne && first !== undefined) {
    throw new UserError(
      `${place} asks for the default validator, but the package brings ${displayPath(first.path)}.`,
      'Add "validation: custom", or remove that program.',
    );
  }
  if (second !== undefined && metadata.kinds.has('interactive'))
    throw unsupported(metadata.path, 'several interactors');

  const foreign = entries.find((entry) => !canBuild(files, entry));
  if (foreign !== undefined) throw unsupported(metadata.path, `the language of ${displayPath(foreign.path)}`);
}

export function readValidators(files: PackageFolder, metadata: Metadata): Validators {
  const inputs = ['input_validators', 'input_format_validators'].flatMap((folder) =>
    listPrograms(files, folder),
  );
  const outputs = findOutputValidators(files);
  checkOutputValidators(files, metadata, outputs);
  const runnable = inputs.filter((entry) => canBuild(files, entry));

  return {
    inputs: runnable.map((entry) => ({
      ...named(metadata, entry),
      ...(entry.isFolder && { files: readFolderFiles(files, entry, metadata.constants) }),
    })),
    outputs: outputs.map((entry) => named(metadata, entry)),
    skippedNames: inputs
      .filter((entry) => !runnable.includes(entry))
      .map(({ name }) => `the input validator ${name}`),
  };
}

/** The program that decides the groups that have `grading: custom`. */
export function readGrader(files: PackageFolder, metadata: Metadata): ProgramSource {
  const entries = listPrograms(files, 'graders');
  const [entry] = entries;
  if (entry === undefined || entries.length > 1)
    throw new UserError(
      `A group of ${metadata.name} has "grading: custom", and graders/ holds ${entries.map(({ name }) => name).join(' and ') || 'no program'}.`,
      'Keep exactly one grader there.',
    );

  if (!canBuild(files, entry)) throw unsupported(metadata.path, `the language of ${displayPath(entry.path)}`);
  return toProgramSource(metadata, entry.path);
}

/** Reads the files that `include/` lays beside a solution, by the name of the solution's language. */
export function readIncludes(files: PackageFolder): Record<string, string[]> {
  return Object.fromEntries(
    files.list('include').flatMap(({ name, path }) => {
      const row = name === 'default' ? name : findLanguageName(name);
      const entries = row === null ? [] : files.list(path);
      // Listing the files refuses any link among them that leads out of the package.
      for (const entry of entries) files.listProgramFiles(entry);
      const paths = entries.map((entry) => entry.path);
      return paths.length === 0 ? [] : (row === 'python' ? [row, 'pypy'] : [row]).map((key) => [key, paths]);
    }),
  );
}
