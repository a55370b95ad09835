import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';

/** A key that we do not know may be a misspelt limit or rule, so judging without it would be a guess. */
export function refuseUnknownKeys(
  path: string,
  map: object | undefined,
  knownKeys: readonly string[],
  prefix: string = '',
): void {
  const unknown = Object.keys(map ?? {}).find((key) => !knownKeys.includes(key));
  if (unknown === undefined) return;

  throw new UserError(
    `${displayPath(path)} has the key ${prefix}${unknown}, which the format does not have there.`,
    `Correct it, or remove it. The keys are ${knownKeys.join(', ')}.`,
  );
}
