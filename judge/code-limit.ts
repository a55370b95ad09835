import { statSync } from 'node:fs';
import { isWithin } from '../model/locations.ts';
import type { Program, ProgramSource } from '../model/program.ts';
import { isSourceIn, SOURCE_ENDINGS, type SourceLanguage } from '../model/source-endings.ts';
import { formatSize } from '../model/units.ts';

const LANGUAGES = Object.keys(SOURCE_ENDINGS) as SourceLanguage[];

/** Says why a solution's own files are too large to submit. Null if they fit, or if it is a command or an executable. */
export function findCodeExcess(source: ProgramSource, program: Program, limitBytes: number): string | null {
  if (source.kind === 'command') return null;
  const paths = program.sourcePaths.filter((path) => isWithin(path, source.path));
  if (!paths.some((path) => isSourceIn(path, ...LANGUAGES))) return null;

  const sizeBytes = paths.reduce((sum, path) => sum + statSync(path).size, 0);
  return sizeBytes > limitBytes
    ? `Its source has ${sizeBytes} bytes, and the problem allows ${formatSize(limitBytes)}.`
    : null;
}
