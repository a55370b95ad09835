import type { Document } from 'yaml';
import { UserError } from './error.ts';

/** A value such as `*.py` is an alias, which fails only here and not when the text is parsed. */
export function toPlainData(document: Document, path: string): unknown {
  try {
    return document.toJS() ?? {};
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    throw new UserError(`${path}: ${error.message}.`, 'Put quotes around a value that starts with *.');
  }
}
