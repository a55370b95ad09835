import type { Document } from 'yaml';
import { UserError } from './error.ts';

/** YAML reads a value such as `*.py` as an alias. Parsing accepts it, so the error has to be caught here. */
export function toPlainData(document: Document, path: string): unknown {
  try {
    return document.toJS() ?? {};
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    throw new UserError(`${path}: ${error.message}.`, 'Put quotes around a value that starts with *.');
  }
}
