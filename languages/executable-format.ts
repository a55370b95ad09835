import { accessSync, constants } from 'node:fs';
import { readContentHead } from '../model/content.ts';
import { NotAProgramError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';

const HEAD_BYTES = 4096;

export type Format =
  | { readonly kind: 'binary'; readonly system: NodeJS.Platform }
  /** `words` are those of its `#!` line. */
  | { readonly kind: 'script'; readonly words: readonly string[]; readonly isClean: boolean }
  | { readonly kind: 'other' };

export function detectFormat(path: string): Format {
  const head = Buffer.from(readContentHead({ kind: 'file', path }, HEAD_BYTES));
  const magic = head.toString('hex', 0, 4);
  if (magic === '7f454c46') return { kind: 'binary', system: 'linux' };
  if (/^(c[ef]faedfe|cafebabe)$/.test(magic)) return { kind: 'binary', system: 'darwin' };
  if (magic.startsWith('4d5a') && head.includes(0)) return { kind: 'binary', system: 'win32' };

  const [whole = '', line] = /^\uFEFF?#!(.*)\r?/.exec(head.toString()) ?? [];
  if (line === undefined) return { kind: 'other' };
  return { kind: 'script', words: line.trim().split(/\s+/), isClean: !/^\uFEFF|\r$/.test(whole) };
}

/** The usual reasons why a binary cannot start. The launcher reports the rarer ones. */
export function requireStartable(path: string, { system }: Extract<Format, { kind: 'binary' }>): void {
  const ownSystem =
    process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';
  if (system !== ownSystem) {
    throw new NotAProgramError(
      `${displayPath(path)} was built for another system.`,
      'Build it again here, or give its source.',
    );
  }

  try {
    accessSync(path, constants.X_OK);
  } catch {
    throw new NotAProgramError(`${displayPath(path)} may not be executed.`, 'Allow it with chmod +x.');
  }
}
