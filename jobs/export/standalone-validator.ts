import { readFileSync } from 'node:fs';
import { narrowDescription } from '../../generator/description/narrow.ts';
import { parseDescription } from '../../generator/description/parse.ts';
import { validateAgainst } from '../../generator/description/validate.ts';

/**
 * An export is this file's bundle followed by one call of this. It exits with 0 for a valid input. Its argument is the
 * input's group, and `narrowings` holds the groups' tighter ranges.
 */
export function main(text: string, narrowings: readonly [group: string, Record<string, string>][]): void {
  const whole = parseDescription(text);
  const narrowing = new Map(narrowings).get(process.argv[2] ?? '');
  const description = narrowing === undefined ? whole : narrowDescription(whole, narrowing);

  const validation = validateAgainst(description, readFileSync(0, 'utf8'), 'exact');
  if (validation.kind === 'valid') return;
  process.stderr.write(`${validation.message}\n`);
  process.exitCode = 1;
}
