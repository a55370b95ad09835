import { applyRules, type Cause, count, type Rule } from './report.ts';

// Puts what UndefinedBehaviorSanitizer reports into plain words.

/** GCC says "long long int". */
function nameType(type: string): string {
  return type.replace(/(long|short) int/, '$1');
}

const RULES: readonly Rule[] = [
  [
    /^signed integer overflow: (.*) cannot be represented in type '(.*?)'/,
    'overflow',
    'signed overflow',
    (sum, type) => `${sum} does not fit in ${nameType(type)}`,
  ],
  [
    /^negation of (\S+) cannot be represented in type '(.*?)'/,
    'overflow',
    'signed overflow',
    (value, type) => `-(${value}) does not fit in ${nameType(type)}`,
  ],
  [
    /^division of (\S+) by -1 cannot be represented in type '(.*?)'/,
    'overflow',
    'signed overflow',
    (value, type) => `${value} / -1 does not fit in ${nameType(type)}`,
  ],
  [
    /^(\S+) is outside the range of representable values of type '(.*?)'/,
    'overflow',
    'overflow in a conversion',
    (value, type) => `${value} does not fit in ${nameType(type)}`,
  ],
  [/^division by zero/, 'division-by-zero', 'division by zero', () => 'the right side of / or % is 0'],
  [
    /^shift exponent (\S+) is too large for (\d+)-bit type '(.*?)'/,
    'bad-shift',
    'bad shift',
    (places, bits, type) => `a shift by ${places} is too far for ${nameType(type)}, which has ${bits} bits`,
  ],
  [/^shift exponent (\S+) is negative/, 'bad-shift', 'bad shift', (by) => `a shift by ${by} is negative`],
  [
    /^left shift of (\S+) by (\S+) places cannot be represented in type '(.*?)'/,
    'bad-shift',
    'bad shift',
    (value, places, type) => `${value} << ${places} does not fit in ${nameType(type)}`,
  ],
  [
    /^index (\S+) out of bounds for type '.*?\[(\d*)/,
    'out-of-bounds',
    'index out of bounds',
    (index, size) =>
      `index ${index} is outside ${size ? `an array of ${count(size, 'element')}` : 'the array'}`,
  ],
  [
    /^member (?:access within|call on) null pointer of type '(?:struct |const )*([^'<]*)/,
    'null-pointer',
    'null pointer',
    (type) => `it uses a member of ${type} through a null pointer`,
  ],
  [
    /^(?:(store) to|load of|reference binding to) null pointer/,
    'null-pointer',
    'null pointer',
    (store) => `it ${store ? 'writes' : 'reads'} through a null pointer`,
  ],
  [
    /^execution reached the end of a value-returning function/,
    'missing-return',
    'missing return',
    () => 'this function reached its end without returning a value',
  ],
  [
    /^load of value (254|190), which is not a valid value for type '(?:bool|_Bool)'/,
    'uninitialized',
    'variable never set',
    () => 'it reads a bool that was never given a value',
  ],
  [
    /^passing zero to (c[lt]z)/,
    'undefined-behaviour',
    'undefined behaviour',
    (name) => `__builtin_${name} has no value for 0`,
  ],
  [/^(.+)/, 'undefined-behaviour', 'undefined behaviour', (words) => words],
];

export function explainArithmetic(report: string): Cause | null {
  const [, first = '', rest = ''] = /^undefined: (.)(.*)/m.exec(report) ?? [];
  return applyRules(RULES, first.toLowerCase() + rest);
}
