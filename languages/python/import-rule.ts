import { readFileSync } from 'node:fs';
import { readGlue } from '../glue.ts';

/** What can import a module whose name the parser does not see. */
const COMPUTES_IMPORT = /\b(?:__import__|import_module)\b(?!\((['"])[\w.]+\1\))|(?<![.\w])(?:exec|eval)\s*\(/;

export function describeImportRule(allowed: readonly string[]): string {
  const permitted = [...allowed, 'the standard library'].join(', ').replace(/, (?=[^,]*$)/, ' and ');
  return `A solution may import only ${permitted}.`;
}

/** The interpreter's arguments, before the script, that hold it to the rule as it runs. Empty if reading it was enough. */
export function guardImports(
  allowed: readonly string[] | null,
  standardModules: string,
  ownPaths: readonly string[],
): string[] {
  if (allowed === null || !ownPaths.some((path) => COMPUTES_IMPORT.test(readFileSync(path, 'latin1'))))
    return [];
  return ['-c', readGlue('import-guard.py'), allowed.join(' '), standardModules, describeImportRule(allowed)];
}
