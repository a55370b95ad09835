import {
  COMPARISON_MODES,
  type Comparison,
  type ComparisonMode,
  type ComparisonSettings,
  type Tolerance,
} from '../model/comparison.ts';
import { UserError } from '../model/error.ts';
import { printable } from '../model/printable.ts';
import { byteClasses } from './engine/bytes.ts';
import { signOfSum } from './engine/decimal.ts';
import { ALL_SPACES, type GapRule, type NumberRules, type Rules } from './engine/rules.ts';
import { kattisRules, PLAIN_TOKENS, parseBound, testlibRules } from './stock.ts';

// Punctuation is split off in every mode, so that a difference inside JSON is found at its value.
// Without a tolerance the gap rules keep that from changing any verdict.
const CLASSES = byteClasses(ALL_SPACES, '[]{},:');

const GAP_RULES: Readonly<Record<ComparisonMode, { readonly plain: GapRule; readonly tolerant?: GapRule }>> =
  {
    exact: { plain: 'everything' },
    lines: { plain: 'trimmed', tolerant: 'line-count' },
    tokens: { plain: 'presence', tolerant: 'nothing' },
    unordered: { plain: 'trimmed' },
  };

const known = new WeakMap<Comparison, Rules>();

/** Throws a `UserError` for settings that mean nothing. */
export function validateComparison(comparison: Comparison): void {
  rulesOf(comparison);
}

export function rulesOf(comparison: Comparison): Rules {
  let rules = known.get(comparison);
  if (rules === undefined) {
    if (comparison.rules === 'kattis') rules = kattisRules(comparison.args);
    else if (comparison.rules === 'testlib') rules = testlibRules(comparison.name);
    else if (comparison.rules === 'hydro-strict') rules = { ...PLAIN_TOKENS, gaps: 'any-line-ending' };
    else rules = ownRules(comparison);
    known.set(comparison, rules);
  }
  return rules;
}

function ownRules({ mode: askedMode, tolerance = {}, ignoreCase, negativeZero }: ComparisonSettings): Rules {
  const numbers = numberRules(tolerance);
  const mode = askedMode ?? (numbers === null ? 'lines' : 'tokens');
  if (!COMPARISON_MODES.includes(mode))
    throw new UserError(
      `There is no comparison mode "${printable(String(mode))}".`,
      `Choose from ${COMPARISON_MODES.join(', ')}.`,
    );
  const gaps = numbers === null ? GAP_RULES[mode].plain : GAP_RULES[mode].tolerant;
  if (gaps === undefined)
    throw new UserError(
      `The mode ${mode} cannot have a tolerance.`,
      'Use the mode tokens or lines, or drop the tolerance.',
    );
  return {
    classes: CLASSES,
    gaps,
    unordered: mode === 'unordered' ? 'line' : null,
    skipsBomOf: mode === 'exact' ? 'neither' : 'both',
    ignoresCase: ignoreCase === true,
    ignoresSignOfZero: negativeZero === 'equal' && mode !== 'exact',
    numbers,
    answer: null,
  };
}

function numberRules(tolerance: Tolerance): NumberRules | null {
  if (tolerance.absolute === undefined && tolerance.relative === undefined) return null;
  const [absolute, relative] = [parseBound(tolerance.absolute), parseBound(tolerance.relative)];
  if (signOfSum(relative, { digits: -1n, exponent: 0 }) < 0)
    return { absolute, relative, arithmetic: 'decimal' };
  const text = String(tolerance.relative).trim();
  const guess = /e\+?0*[1-9]/i.test(text)
    ? text.replace(/e\+?/i, 'e-')
    : /^[1-9]\d?$/.test(text)
      ? `1e-${text}`
      : '1e-6';
  throw new UserError(
    `The tolerance ${text} is too large: a relative tolerance must be below 1.`,
    `Did you mean ${guess}? For a large absolute bound, give an absolute tolerance alone.`,
  );
}
