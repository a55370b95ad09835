import { stampFile } from '../cache/stamps.ts';
import { UserError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';

/** Notes how some files stand now. The function that it gives throws a `UserError` if one has changed since. */
export function guardSources(paths: readonly string[]): () => void {
  const stamps = paths.map((path) => stampFile(path));
  return (): void => {
    const edited = paths.find((path, index): boolean => stampFile(path) !== stamps[index]);
    if (edited !== undefined)
      throw new UserError(`${displayPath(edited)} has changed since it was built.`, 'Run the command again.');
  };
}
