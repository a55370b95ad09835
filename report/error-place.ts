import { findRepositoryPath } from './repository-path.ts';

export interface ErrorPlace {
  /** As GitHub knows it. */
  readonly file: string;
  readonly line: number;
  readonly column: number | undefined;
}

/** `a.cpp:4:3: error: …` and its kin. Rust puts ` --> a.rs:4:3` on the line below the message. */
const PLACE = /^( *--> )?(.+?):(\d+)(?::(\d+))?(?:: *(.*))?$/;
const NO_ERROR = /^(warning|note|help)\b/;

/**
 * The first place in the workspace that a compiler blames. For an error inside a library's template, that is the line
 * which used the template.
 */
export function findErrorPlace(diagnostics: string): ErrorPlace | null {
  const lines = diagnostics.split(/\r?\n/);
  for (const [index, text] of lines.entries()) {
    const [, arrow, path, line, column, rest = ''] = PLACE.exec(text) ?? [];
    const message = arrow === undefined ? rest : (lines[index - 1] ?? '');
    const file = path === undefined || NO_ERROR.test(message) ? null : findRepositoryPath(path);
    if (file !== null)
      return { file, line: Number(line), column: column === undefined ? undefined : Number(column) };
  }
  return null;
}
