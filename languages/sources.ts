import { copyFileSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, parse, relative, sep } from 'node:path';
import { hashParts } from '../cache/hash.ts';
import { stampFile, tryStat } from '../cache/stamps.ts';
import { listEntries } from '../execution/real-paths.ts';
import { withConstants } from '../model/constants.ts';
import { NotAProgramError } from '../model/error.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { displayPath, isWithin } from '../model/locations.ts';
import { mentionsFile } from './data-files.ts';
import type { BuildContext, PathSource, SourceFile, Sources } from './job.ts';
import { isSource } from './languages.ts';
import { createImportRule } from './may-import.ts';
import { resolveFolderLinks, resolveLinks } from './paths.ts';
import { isClutter, listFilesBelow } from './walk.ts';

const MOST_FILES = 10_000;
const MOST_SOURCE_BYTES = 256 * MEBIBYTE;

/** The text of a source, less a BOM. */
export function decodeSource({ bytes }: { readonly bytes: Uint8Array }): string {
  return new TextDecoder().decode(bytes);
}

/** A shell takes a BOM or a CR for part of a command. */
export function dropWindowsMarks(bytes: Buffer): Buffer {
  const text = bytes.toString('latin1').replace(/^\xEF\xBB\xBF/, '');
  // Among LFs, a lone CR is data.
  return Buffer.from(text.replaceAll(text.includes('\n') ? '\r\n' : '\r', '\n'), 'latin1');
}

/** A file as a compiler is told it, from the program's folder. The dot keeps it from being read as a flag. */
export function toArgument({ folder }: Sources, { path }: { readonly path: string }): string {
  return `.${sep}${relative(folder, path)}`;
}

/** The user's file behind a path that a toolchain named. */
export function findOrigin({ files, folder, ownFolder }: Sources, path: string): string {
  if (folder === ownFolder || !isWithin(path, folder)) return path;
  return files.find((file): boolean => file.path === path)?.origin ?? resolveLinks(path);
}

/** The same wherever the program lies. */
export function hashSources({ folder }: Sources, files: readonly SourceFile[]): string {
  return hashParts(
    ...files.flatMap(({ path, bytes }) => [relative(folder, path).replaceAll(sep, '/'), bytes]),
  );
}

/** Its files less the data of a program that is a folder. */
export function listCodeFiles({ languages }: BuildContext, { files, namedPath }: Sources): SourceFile[] {
  const isCode = ({ path }: SourceFile): boolean =>
    isSource(languages, path) || /[\\/](build|run)$/.test(path);
  return namedPath === null ? files.filter(isCode) : [...files];
}

/** The sources with this ending below the program's folder, among which its compiler may choose. */
export function listCandidates({ folder, mayImport }: Sources, ending: string): string[] {
  const { paths } = listFilesBelow(folder, (name): boolean => isClutter(name) || name === 'node_modules');
  return paths.filter((path): boolean => path.endsWith(ending) && mayImport(path));
}

export function writeSources({ folder }: Sources, files: readonly SourceFile[], copyFolder: string): void {
  for (const { path, origin, bytes } of files) {
    const copyPath = join(copyFolder, relative(folder, path));
    mkdirSync(dirname(copyPath), { recursive: true });
    writeFileSync(copyPath, bytes, { mode: (tryStat(origin)?.mode ?? 0) & 0o100 ? 0o755 : 0o644 });
  }
}

/**
 * Moves a program whose `files` differ from those on disk to a copy in the cache. Links there lead to the
 * neighbours that it may use, except those with a name in `barredStems`.
 */
export async function copySources(
  { cache, languages, secrets }: BuildContext,
  sources: Sources,
  files: readonly SourceFile[],
  barredStems: ReadonlySet<string> = new Set(),
): Promise<Sources> {
  const { ownFolder, namedPath } = sources;
  const takenNames = new Set(files.map(({ path }) => relative(sources.folder, path).split(sep)[0]));
  const text = files.map(decodeSource).join('\n');
  const neighbours = (namedPath === null ? [] : listEntries(ownFolder))
    .filter(({ name }): boolean => !isClutter(name) && !takenNames.has(name))
    .filter(
      (entry) => entry.isDirectory() || isSource(languages, entry.name) || mentionsFile(text, entry.name),
    )
    .map(({ name }): string => join(ownFolder, name));
  const isBarred = (path: string): boolean =>
    barredStems.has(parse(path).name) || sources.rivalPaths.includes(path);
  const rivalPaths = neighbours.filter((path): boolean => isBarred(path) && isSource(languages, path));
  const linkedPaths = neighbours.filter(
    (path): boolean => !isBarred(path) && (secrets.findCover(path) === null || sources.mayImport(path)),
  );

  // Only an administrator may link a file on Windows. A copy does not follow edits, so its key must.
  const copiedPaths =
    process.platform === 'win32' ? linkedPaths.filter((path) => tryStat(path)?.isFile()) : [];
  const key = hashParts(hashSources(sources, files), ...linkedPaths, ...copiedPaths.map(stampFile));
  const stored = await cache.store('sources', key, async (entry): Promise<void> => {
    writeSources(sources, files, entry);
    for (const path of linkedPaths) {
      if (copiedPaths.includes(path)) copyFileSync(path, join(entry, basename(path)));
      else symlinkSync(path, join(entry, basename(path)), 'junction');
    }
  });

  const folder = resolveLinks(stored);
  const move = (path: string): string => join(folder, relative(sources.folder, path));
  return {
    ...sources,
    folder,
    namedPath: namedPath && move(namedPath),
    files: files.map((file): SourceFile => ({ ...file, path: move(file.path) })),
    rivalPaths,
    mayImport: (path): boolean =>
      isWithin(resolveLinks(path), folder) ||
      (!rivalPaths.includes(resolveFolderLinks(path)) && sources.mayImport(path)),
  };
}

function checkSize(ownPath: string, isComplete: boolean, paths: readonly string[]): void {
  const isSmall = (): boolean =>
    paths.reduce((sum, path) => sum + statSync(path).size, 0) <= MOST_SOURCE_BYTES;
  if (isComplete && paths.length <= MOST_FILES && isSmall()) return;
  throw new NotAProgramError(
    `${displayPath(ownPath)}: a program may have at most ${MOST_FILES} files in 1000 folders, and ${MOST_SOURCE_BYTES / MEBIBYTE} MB of source.`,
    'Name its main file, or a folder that holds only the program.',
  );
}

/** `driverPaths` are the files and folders that the package lays over every solution. A program of one file is also given the name `alias`. */
export async function readSources(
  context: BuildContext,
  source: PathSource,
  driverPaths: readonly string[] = [],
  alias?: string,
): Promise<Sources> {
  const isFolder = statSync(source.path).isDirectory();
  const ownPath = isFolder ? resolveLinks(source.path) : resolveFolderLinks(source.path);
  const folder = isFolder ? ownPath : dirname(ownPath);
  const mayImport = createImportRule(context, ownPath, source.includePaths ?? []);

  const listed = listFilesBelow(ownPath);
  const origins = new Map(listed.paths.filter(mayImport).map((path) => [path, path]));
  for (const extra of [...(source.extraPaths ?? []), ...driverPaths]) {
    const isExtraFolder = statSync(extra).isDirectory();
    for (const path of listFilesBelow(extra).paths)
      origins.set(join(folder, isExtraFolder ? relative(extra, path) : basename(path)), path);
  }
  if (alias !== undefined && !isFolder) origins.set(join(folder, alias), ownPath);
  checkSize(ownPath, listed.isComplete, [...origins.values()]);

  let isChanged = false;
  const files = [...origins].map(([path, origin]): SourceFile => {
    const onDisk = readFileSync(origin);
    const constants = source.constants ?? (path === origin ? undefined : context.settings.extrasConstants);
    const given = source.replacement?.path === origin ? Buffer.from(source.replacement.bytes) : onDisk;
    const bytes = withConstants(given, constants);
    isChanged ||= !bytes.equals(onDisk) || (path !== origin && path !== resolveFolderLinks(origin));
    return { path, origin, bytes };
  });
  const namedPath = isFolder ? null : ownPath;
  const sources = { ownPath, ownFolder: folder, folder, namedPath, files, rivalPaths: [], mayImport };
  if (!isChanged) return sources;

  // A driver that imports `sol` must never get a sol.py that merely lies beside the solution.
  const drivers = files.filter(({ origin }): boolean => driverPaths.some((path) => isWithin(origin, path)));
  const driverWords = drivers.flatMap(
    (file): string[] => decodeSource(file).match(/[\p{L}\p{N}_-]+/gu) ?? [],
  );
  return copySources(context, sources, files, new Set(driverWords));
}
