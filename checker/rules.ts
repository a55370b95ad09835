import {
  COMPARISON_MODES,
  type Comparison,
  type ComparisonMode,
  type ComparisonSettings,
  type Tolerance,
} from '../model/comparison.ts';
import { UserError } from '../model/error.ts';
import { printable } from '../model/printable.ts';
import { classifyBytes } from './engine/bytes.ts';
import { signOfSum } from './engine/decimal.ts';
import { NumberMatcher } from './engine/numbers.ts';
import { ALL_SPACES, type GapRule, type Rules } from './engine/rules.ts';
import { HYDRO_LINES, PLAIN_TOKENS, parseKattisRules, parseTolerance, resolveTestlibRules } from './stock.ts';

// Punctuation is a token of its own in every mode, so that a difference inside JSON is reported at its value.
// Without a tolerance this changes no verdict, because the gap rules still check the whitespace around it.
const CLASSES = classifyBytes(ALL_SPACES, '[]{},:');

const GAP_RULES: Readonly<Record<ComparisonMode, { readonly plain: GapRule; readonly tolerant?: GapRule }>> =
  {
    exact: { plain: 'everything' },
    lines: { plain: 'trimmed', tolerant: 'line-count' },
    tokens: { plain: 'presence', tolerant: 'nothing' },
    unordered: { plain: 'trimmed' },
  };

/** Throws a `UserError` for settings that mean nothing. */
export function validateComparison(comparison: Comparison): void {
  resolveRules(comparison);
}

/** Turns a comparison, as a problem or the command line states it, into the settings of the engine. */
export function resolveRules(comparison: Comparison): Rules {
  if (comparison.rules === 'kattis') return parseKattisRules(comparison.args);
  if (comparison.rules === 'testlib') return resolveTestlibRules(comparison.name);
  if (comparison.rules === 'hydro-default') return HYDRO_LINES;
  if (comparison.rules === 'hydro-strict') return { ...PLAIN_TOKENS, gaps: 'any-line-ending' };
  return resolveSettings(comparison);
}

function resolveSettings({
  mode: askedMode,
  tolerance = {},
  ignoreCase,
  negativeZero,
}: ComparisonSettings): Rules {
  const numbers = createNumberMatcher(tolerance);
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

function createNumberMatcher(tolerance: Tolerance): NumberMatcher | null {
  if (tolerance.absolute === undefined && tolerance.relative === undefined) return null;
  const [absolute, relative] = [parseTolerance(tolerance.absolute), parseTolerance(tolerance.relative)];
  if (signOfSum(relative, { digits: -1n, exponent: 0 }) < 0)
    return new NumberMatcher({ absolute, relative, arithmetic: 'decimal' });

  // A relative tolerance of 1 or more is nearly always a typing mistake, such as 1e6 or 6 for 1e-6.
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
