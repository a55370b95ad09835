import { resolve } from 'node:path';
import { hashFiles } from '../cache/file-hashes.ts';
import {
  cacheKey,
  combineFingerprints,
  fingerprintLocal,
  fingerprintSettings,
} from '../cache/fingerprint.ts';
import { hashParts } from '../cache/hash.ts';
import { stampFile, stampInstalledFile, tryStat } from '../cache/stamps.ts';
import type { Cache } from '../cache/store.ts';
import { listEntries } from '../execution/real-paths.ts';
import { UserError } from '../model/error.ts';
import type { Fingerprint } from '../model/fingerprint.ts';

const KIND = 'builds';
/** One source may be built beside different headers. */
const MOST_RECORDS = 4;
const MOST_TRIES = 4;
/** File times come from a coarser clock than `Date.now`. */
const CLOCK_SLACK_MS = 10;
/** Only a package manager writes here. */
const SYSTEM_FOLDER = /^\/(usr\/(include|lib\d*)|lib\d*)\//;

/** What a toolchain says that a build rested on. A relative path starts at the program's folder. */
export interface Dependencies {
  /** The user's files that it read. They count by content. */
  readonly userPaths: readonly string[];
  /** Installed files, and folders whose listing matters. They count by size and time. */
  readonly stampedPaths?: readonly string[];
  /** Files that, by appearing or going, would make an import lead elsewhere. */
  readonly probedPaths?: readonly string[];
  /** The same for each of many names in each of some folders, which a listing checks sooner. */
  readonly shadows?: { readonly folders: readonly string[]; readonly names: readonly string[] };
}

export interface Recipe {
  readonly name: string;
  readonly folder: string;
  /** All that is known beforehand: the named sources, the flags and the toolchain. */
  readonly fingerprint: Fingerprint;
  /** The absolute paths that the result holds or rests on. Without any, the same sources elsewhere share it. */
  readonly place?: readonly string[];
  /** The named sources, which are watched for edits from the start. */
  readonly givenPaths: readonly string[];
  readonly mayImport: (path: string) => boolean;
}

/** A try at a build: either why it failed, or how to write its result into a cache entry. */
export type BuildTry = Dependencies &
  ({ readonly diagnostics: string } | { readonly save: (entry: string) => Promise<void> | void });

export interface Compiled {
  readonly kind: 'compiled';
  readonly folder: string;
  readonly dependencies: Dependencies;
  /** Of the recipe and of the dependencies as they were when it was built. */
  readonly identity: string;
  readonly wasCached: boolean;
}

export interface Failed {
  readonly kind: 'failed';
  readonly diagnostics: string;
  readonly dependencies: Dependencies;
}

function findShadows(folder: string, { shadows }: Dependencies): string[] {
  return (shadows?.folders ?? []).flatMap((searched): string[] => {
    const listing = new Set(listEntries(resolve(folder, searched)).map(({ name }): string => name));
    return (shadows?.names ?? [])
      .filter((name): boolean => listing.has(name.split('/')[0] ?? ''))
      .map((name): string => resolve(folder, searched, name))
      .filter(tryStat);
  });
}

function identify(cache: Cache, { folder, fingerprint }: Recipe, dependencies: Dependencies): string {
  const { userPaths, stampedPaths = [], probedPaths = [] } = dependencies;
  const locate = (path: string): string => resolve(folder, path);
  const contents = fingerprintSettings(hashFiles(cache, userPaths.map(locate)));
  const surroundings = fingerprintLocal(
    stampedPaths.map((path) =>
      SYSTEM_FOLDER.test(path) ? stampInstalledFile(path) : stampFile(locate(path)),
    ),
    probedPaths.map((path) => tryStat(locate(path))?.isFile() ?? null),
    findShadows(folder, dependencies),
  );
  return cacheKey(combineFingerprints([fingerprint, contents, surroundings])) ?? '';
}

/**
 * The cached result of `attempt`. A note lists what earlier builds of the recipe depended on. Those files, as they
 * are now, give the key of the entry; so an entry is never stale, and finding one starts no process.
 */
export async function buildOnce(
  cache: Cache,
  recipe: Recipe,
  attempt: () => Promise<BuildTry>,
): Promise<Compiled | Failed> {
  const place = JSON.stringify(recipe.place ?? []);
  const noteKey = hashParts(cacheKey(recipe.fingerprint) ?? '', place);
  const locate = (path: string): string => resolve(recipe.folder, path);
  const toEntryKey = (identity: string, dependencies: Dependencies): string =>
    hashParts(identity, place, JSON.stringify(dependencies));

  const records = cache.readNote<Dependencies[]>(KIND, noteKey) ?? [];
  for (const dependencies of records) {
    if (!dependencies.userPaths.map(locate).every(recipe.mayImport)) continue;
    const identity = identify(cache, recipe, dependencies);
    const folder = cache.find(KIND, toEntryKey(identity, dependencies));
    if (folder !== null) return { kind: 'compiled', folder, dependencies, identity, wasCached: true };
  }

  let watchedPaths = recipe.givenPaths.map(locate);
  for (let tryCount = 0; tryCount < MOST_TRIES; tryCount++) {
    const stamps = new Map(watchedPaths.map((path) => [path, stampFile(path)]));
    const startMs = Date.now() - CLOCK_SLACK_MS;
    const result = await attempt();
    const { stampedPaths = [], probedPaths = [], shadows } = result;
    const userPaths = [...new Set([...recipe.givenPaths, ...result.userPaths])];
    const dependencies = { userPaths, stampedPaths, probedPaths: [...new Set(probedPaths)], shadows };
    if ('diagnostics' in result) return { kind: 'failed', diagnostics: result.diagnostics, dependencies };

    // A file that was saved meanwhile may have been read in either state, so the build is done again.
    const identity = identify(cache, recipe, dependencies);
    const probedFiles = probedPaths.map(locate).filter((path) => tryStat(path)?.isFile());
    watchedPaths = [
      ...userPaths,
      ...stampedPaths,
      ...probedFiles,
      ...findShadows(recipe.folder, dependencies),
    ].map(locate);
    const isEdited = (path: string): boolean =>
      stamps.has(path)
        ? stamps.get(path) !== stampFile(path)
        : (tryStat(path)?.ctimeMs ?? startMs) >= startMs;
    if (watchedPaths.some(isEdited)) continue;

    const folder = await cache.store(KIND, toEntryKey(identity, dependencies), async (entry) =>
      result.save(entry),
    );
    const others = records.filter((record) => JSON.stringify(record) !== JSON.stringify(dependencies));
    cache.writeNote(KIND, noteKey, [dependencies, ...others].slice(0, MOST_RECORDS));
    return { kind: 'compiled', folder, dependencies, identity, wasCached: false };
  }
  throw new UserError(`${recipe.name} kept changing while it was built.`, 'Run the command again.');
}
