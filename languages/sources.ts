import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import { tryStat } from '../cache/stamps.ts';
import { withConstants } from '../model/constants.ts';
import { NotAProgramError, type UserError } from '../model/error.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { displayPath } from '../model/locations.ts';
import type { BuildContext, PathSource } from './job.ts';
import { reachOf, realPathOf, resolveFolderLinks } from './reach.ts';

const MOST_FILES = 10_000;
export const MOST_SOURCE_BYTES = 256 * MEBIBYTE;
const CLUTTER = /^(\.git|\.DS_Store|\._.*|__MACOSX|__pycache__|.*~)$/;

export interface SourceFile {
  /** Where it stands in the program, which for an extra file is not where it was read. */
  readonly path: string;
  readonly origin: string;
  readonly bytes: Buffer;
  readonly isExecutable: boolean;
}

/** A program's files as they were at one moment. It is built from these bytes, so its key cannot go stale. */
export interface Sources {
  readonly folder: string;
  /** Null for a program that is a folder. */
  readonly namedPath: string | null;
  /** What the user gave: the file or the folder's files, and the extras. */
  readonly given: readonly SourceFile[];
  /** Those, and what has been found through them, by `path`. */
  readonly files: ReadonlyMap<string, SourceFile>;
  /** Files that were asked for and are out of its reach. */
  readonly refusedPaths: ReadonlySet<string>;
  /** Files that were asked for and do not exist. */
  readonly missingPaths: Set<string>;
  readonly mayRead: (path: string) => boolean;
  /** The file at `path`, which is added if it exists at `origin` and is in reach. */
  take(path: string, origin?: string): SourceFile | null;
  /** For a file that the user or the package names, which needs no vetting. */
  add(path: string, origin: string): SourceFile;
}

/** The text of a source, less a BOM. */
export function textOf({ bytes }: { readonly bytes: Uint8Array }): string {
  return new TextDecoder().decode(bytes);
}

/** Relative paths. Links are followed, but not in a circle. */
export function filesBelow(folder: string, ancestors: readonly string[] = []): string[] {
  const realFolder = realPathOf(folder);
  if (ancestors.includes(realFolder)) return [];
  const found: string[] = [];
  for (const name of readdirSync(folder).sort()) {
    const stats = CLUTTER.test(name) ? null : tryStat(join(folder, name));
    if (stats?.isFile()) found.push(name);
    if (stats?.isDirectory()) {
      found.push(
        ...filesBelow(join(folder, name), [...ancestors, realFolder]).map((path) => join(name, path)),
      );
    }
    if (found.length > MOST_FILES) throw tooLarge(folder);
  }
  return found;
}

function tooLarge(path: string): UserError {
  return new NotAProgramError(
    `${displayPath(path)}: a program may have at most ${MOST_FILES} files and ${MOST_SOURCE_BYTES / MEBIBYTE} MB of source.`,
    'Name its main file, or a folder that holds only the program.',
  );
}

/** An extra folder gives its files, as if they had been copied over the program's. */
export function readSources(
  context: BuildContext,
  source: PathSource,
  extraPaths: readonly string[],
): Sources {
  const isFolder = statSync(source.path).isDirectory();
  const ownPath = isFolder ? realPathOf(source.path) : resolveFolderLinks(source.path);
  const folder = isFolder ? ownPath : dirname(ownPath);
  const mayRead = reachOf(context, ownPath, source.includePaths ?? []);
  const files = new Map<string, SourceFile>();
  const refusedPaths = new Set<string>();
  const missingPaths = new Set<string>();
  let totalBytes = 0;

  function add(path: string, origin: string): SourceFile {
    const { size, mode } = statSync(origin);
    totalBytes += size;
    if (totalBytes > MOST_SOURCE_BYTES || files.size >= MOST_FILES) throw tooLarge(ownPath);
    const bytes = withConstants(
      readFileSync(origin),
      source.constants ?? (path === origin ? undefined : context.settings.extrasConstants),
    );
    const file = { path, origin, bytes, isExecutable: (mode & 0o100) !== 0 };
    files.set(path, file);
    return file;
  }

  function take(path: string, origin: string = path): SourceFile | null {
    const known = files.get(path);
    if (known !== undefined) return known;
    const stats = tryStat(origin);
    if (stats === null) missingPaths.add(origin);
    if (!stats?.isFile()) return null;
    if (mayRead(origin)) return add(path, origin);
    refusedPaths.add(origin);
    return null;
  }

  if (isFolder) for (const name of filesBelow(folder)) take(join(folder, name));
  else add(ownPath, ownPath);
  for (const extra of extraPaths) {
    if (!statSync(extra).isDirectory()) add(join(folder, basename(extra)), extra);
    else for (const name of filesBelow(extra)) add(join(folder, name), join(extra, name));
  }
  const given = [...files.values()];
  return {
    folder,
    namedPath: isFolder ? null : ownPath,
    given,
    files,
    refusedPaths,
    missingPaths,
    mayRead,
    take,
    add,
  };
}

/** Takes what `file` names by a relative path. For a link, the place that it leads to is tried too. */
export function takeBeside(sources: Sources, file: SourceFile, name: string): SourceFile | null {
  const path = join(dirname(file.path), name);
  return sources.take(path) ?? sources.take(path, join(dirname(realPathOf(file.origin)), name));
}

export function originsOf({ files }: Sources): string[] {
  return [...files.values()].map(({ origin }): string => origin);
}

/** The same wherever the program lies. */
export function hashOfSources({ folder, files }: Sources): string {
  return hashParts(
    ...[...files.values()].map(({ path, bytes, isExecutable }): string =>
      hashParts(relative(folder, path), bytes, String(isExecutable)),
    ),
  );
}
