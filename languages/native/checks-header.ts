import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Program } from '../../model/program.ts';
import { locateGlue } from '../glue.ts';

/** A build whose flags `-include` this file is a checked one. */
export const CHECKS_HEADER_PATH: string = locateGlue('checks.h');
/** A checked build keeps the compiler's warnings beside the program, so that they outlast the run that compiled it. */
export const WARNINGS_NAME = 'warnings.txt';

export function isCheckedBuild(flags: readonly string[]): boolean {
  return flags.includes(CHECKS_HEADER_PATH);
}

export function readKeptWarnings({ words: [executable = ''] }: Program): string {
  return readFileSync(join(dirname(executable), WARNINGS_NAME), 'utf8');
}
