import { basename, delimiter, join } from 'node:path';
import { listEntries } from '../../execution/real-paths.ts';
import type { Language } from '../../model/language.ts';
import { findOnPath, findProgram } from '../search-path.ts';

/** An editor that is started from the Dock may not have these on its PATH. */
const HOMEBREW_FOLDERS: readonly string[] = ['/opt/homebrew/bin', '/usr/local/bin'];

/** The newest of `g++-14`, `g++-15` and so on. MacPorts writes `g++-mp-15`. */
function findNumbered(name: string, folders: readonly string[]): string | null {
  const found = folders.flatMap((folder) =>
    listEntries(folder).flatMap((entry) => {
      const [, stem, version] = /^(gcc|g\+\+)-(?:mp-)?(\d+)$/.exec(entry.name) ?? [];
      const path = stem === name ? findOnPath(join(folder, entry.name)) : null;
      return path === null ? [] : [{ path, version: Number(version) }];
    }),
  );
  return found.sort((left, right) => right.version - left.version)[0]?.path ?? null;
}

/** On macOS /usr/bin/g++ is Apple's clang, which lacks what GCC on a judge has. So a real GCC goes before it. */
export function findCompiler(
  language: Pick<Language, 'title' | 'programs'>,
  platform: NodeJS.Platform = process.platform,
): string {
  // A row with a single program is the user's own choice.
  const [name = '', ...others] = language.programs;
  if (platform !== 'darwin' || others.length === 0) return findProgram(language);

  const plainPath = findOnPath(name);
  if (plainPath !== null && plainPath !== join('/usr/bin', basename(name))) return findProgram(language);

  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...HOMEBREW_FOLDERS];
  return findNumbered(name, folders) ?? findProgram(language);
}
