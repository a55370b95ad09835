import { existsSync } from 'node:fs';
import { UserError } from '../model/error.ts';

/** The paths that a name or a pattern stands for. Windows' shells leave patterns to the program. */
export async function expandPattern(pattern: string, adviceIfNone: string): Promise<string[]> {
  if (existsSync(pattern)) return [pattern];
  const { glob } = await import('glob');
  const paths = await glob(pattern, { windowsPathsNoEscape: process.platform === 'win32' });
  if (paths.length > 0) return paths.sort();
  throw new UserError(`${pattern}: no such file.`, adviceIfNone);
}
