import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isFolder } from '../model/file-system.ts';
import { NEW_CONTEXT, TEMPLATE_USE } from '../model/gcc-messages.ts';
import { isWithin } from '../model/locations.ts';

export interface ErrorPlace {
  readonly file: string;
  readonly line: number;
  readonly column: number | undefined;
}

/** `a.cpp:4:3: error: …` and its kin. Rust puts ` --> a.rs:4:3` on the line below the message. */
const PLACE = /^( *--> )?(\S.*?):(\d+)(?::(\d+))?(?:: *(.*))?$/;
const NO_ERROR = /^(warning|note|help|(recursively )?required)\b|^in /;

/**
 * The first error that a compiler reports in or below the solution's folder. For one inside a library's template, it
 * is the line that used the template.
 */
export function findErrorPlace(diagnostics: string, solutionPath: string): ErrorPlace | null {
  // A solution's name may be no path at all, and a merged report may come from another machine.
  const namesFolder = existsSync(solutionPath) && isFolder(solutionPath);
  // A build script may compile in another folder, so that its a.cpp is not the a.cpp here.
  const folder = resolve(namesFolder ? solutionPath : dirname(solutionPath));
  const lines = diagnostics.split(/\r?\n/);
  let templateUse: ErrorPlace | null = null;

  for (const [index, text] of lines.entries()) {
    const [, arrow, file, line, column, rest = ''] = PLACE.exec(text) ?? [];
    if (file === undefined) {
      if (NEW_CONTEXT.test(text)) templateUse = null;
      continue;
    }

    const message = arrow === undefined ? rest : (lines[index - 1] ?? '');
    const isOwn = isWithin(resolve(file), folder) && existsSync(file);
    const place = isOwn ? { file, line: Number(line), column: Number(column) || undefined } : null;
    if (message === TEMPLATE_USE) templateUse = place;
    else if (!NO_ERROR.test(message) && (place ?? templateUse) !== null) return place ?? templateUse;
  }
  return null;
}
