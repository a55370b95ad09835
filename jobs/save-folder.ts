import { UserError } from '../model/error.ts';
import type { VerifyOptions } from '../model/options.ts';
import type { Problem } from '../model/problem.ts';

/** Where `--save` writes; null without it. */
export function chooseSaveFolder(
  { name, saveFolder }: Problem,
  { save }: Pick<VerifyOptions, 'save'>,
): string | null {
  if (typeof save === 'string') return save;
  if (!save) return null;
  if (saveFolder !== null) return saveFolder;
  throw new UserError(
    `${name} is a built-in problem or a package, which is never written to.`,
    'Name a folder: --save DIR.',
  );
}
