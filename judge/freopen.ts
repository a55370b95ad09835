import { readFileSync } from 'node:fs';
import type { Program } from '../model/program.ts';

const C_SOURCE = /\.(c|cc|cpp|cxx|c\+\+)$/i;
/** Comments, and code that a condition may leave out. */
const MAYBE_UNUSED =
  /\/\/.*|\/\*[\s\S]*?(\*\/|$)|^[ \t]*#[ \t]*if[\s\S]*?^[ \t]*#[ \t]*endif|^[ \t]*#[ \t]*define.*/gm;
const REOPENS = /\bfreopen\s*\(/;
/** As in `if (fopen("in", "r")) freopen(…)`. */
const LOOKS_FIRST = /\bif\s*\(\s*fopen\b/;

const reopeners = new WeakMap<Program, boolean>();

function reopensIn(path: string): boolean {
  try {
    const code = readFileSync(path, 'latin1').replace(MAYBE_UNUSED, '');
    return REOPENS.test(code) && !LOOKS_FIRST.test(code);
  } catch {
    // It may have been moved since it was built.
    return false;
  }
}

/** Whether a C or C++ program calls `freopen` outside any `#if`. */
export function reopensStreams(program: Program): boolean {
  const reopens =
    reopeners.get(program) ?? program.sourcePaths.some((path) => C_SOURCE.test(path) && reopensIn(path));
  reopeners.set(program, reopens);
  return reopens;
}
