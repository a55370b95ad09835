import type { Diagnosis } from '../../model/diagnosis.ts';
import type { Program } from '../../model/program.ts';
import { applyRules, locateFrame, type Rule } from './report.ts';

export const WARNING_FLAGS: readonly string[] = ['-Wno-error', '-Wuninitialized', '-Wreturn-type'];

const WARNING = /^(.+?):(\d+):(\d+): warning: (.*)$/gm;
/** For a warning inside the library, the lines above it name the calls that led there. */
const INLINED_FROM = /^ +inlined from .* at (.+?):(\d+):(\d+)[,:]$/gm;

const RULES: readonly Rule[] = [
  [
    /['‘]([A-Za-z_][\w.[\]]*)['’] (?:is|may be) (?:used uninitialized|uninitialized when used)/,
    'uninitialized',
    'variable never set',
    (name) => `${name} may be read before it is given a value`,
  ],
  [
    /reference to local variable ['‘](\w+)['’] returned|stack memory associated with local variable '(\w+)'/,
    'dangling',
    'dead reference',
    (name, other) => `it returns a reference to ${name || other}, which ends with the function`,
  ],
  [
    /returns address of local variable/,
    'dangling',
    'dead pointer',
    () => 'it returns the address of a local variable, which ends with the function',
  ],
];
/** A checked run of C++ shows a missing return for certain. In C it is a fault only if the value is used. */
const C_RULES: readonly Rule[] = [
  ...RULES,
  [
    /control reaches end of non-void function|non-void function does not return a value/,
    'missing-return',
    'missing return',
    () => 'the function can reach its end without returning a value',
  ],
];

/** The first warning about the program's own sources that could explain a failure. */
export function findPossibleCause(warnings: string, program: Program): Diagnosis | null {
  let readTo = 0;
  for (const warning of warnings.matchAll(WARNING)) {
    const calls = [...warnings.slice(readTo, warning.index).matchAll(INLINED_FROM)];
    readTo = warning.index;

    const cause = applyRules(warning[1]?.endsWith('.c') ? C_RULES : RULES, warning[4] ?? '');
    const [place] = [warning, ...calls].flatMap(
      ([, path = '', line, column]) =>
        locateFrame({ path, line: Number(line), column: Number(column) }, program) ?? [],
    );
    if (cause !== null && place !== undefined) return { ...cause, ...place, isPossible: true };
  }
  return null;
}
