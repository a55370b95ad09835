import { readFileSync } from 'node:fs';
import { parseDescription } from '../../generator/description/parse.ts';
import { validateAgainst } from '../../generator/description/validate.ts';

/** An export is this file's bundle followed by one call of this. It exits with 0 for a valid input. */
export function main(description: string): void {
  const validation = validateAgainst(parseDescription(description), readFileSync(0, 'utf8'), 'exact');
  if (validation.kind === 'valid') return;
  process.stderr.write(`${validation.message}\n`);
  process.exitCode = 1;
}
