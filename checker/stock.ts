import { UserError } from '../model/error.ts';
import { printable } from '../model/printable.ts';
import { classifyBytes } from './engine/bytes.ts';
import { EXACT_ZERO, type ExactValue, parseDecimal } from './engine/decimal.ts';
import { NumberMatcher } from './engine/numbers.ts';
import { ALL_SPACES, type AnswerRules, type Rules } from './engine/rules.ts';

export const PLAIN_TOKENS: Rules = {
  classes: classifyBytes(ALL_SPACES),
  gaps: 'nothing',
  unordered: null,
  skipsBomOf: 'neither',
  ignoresCase: false,
  ignoresSignOfZero: false,
  numbers: null,
  answer: null,
};

/** Hydro's default checker. To it, a vertical tab, a form feed and a BOM are text. */
export const HYDRO_LINES: Rules = {
  ...PLAIN_TOKENS,
  classes: classifyBytes(' \t\n\r', '[]{},:'),
  gaps: 'trimmed-keeping-blank-lines',
};

export function parseTolerance(text: string | undefined): ExactValue {
  if (text === undefined) return EXACT_ZERO;
  const bound = parseDecimal(text.trim());
  if (bound !== null && bound.digits >= 0n) return bound;
  throw new UserError(
    `The tolerance "${printable(text)}" is not a number of at least 0.`,
    'Write it like 1e-6.',
  );
}

const KATTIS_BOUNDS: ReadonlyMap<string, readonly ('absolute' | 'relative')[]> = new Map([
  ['float_tolerance', ['absolute', 'relative']],
  ['float_absolute_tolerance', ['absolute']],
  ['float_relative_tolerance', ['relative']],
]);
const KATTIS_SWITCHES = ['case_sensitive', 'space_change_sensitive'];

/** The default output validator of the Kattis problem package format. */
export function parseKattisRules(args: readonly string[]): Rules {
  const bounds: { absolute?: ExactValue; relative?: ExactValue } = {};
  const words = args.values();
  for (const word of words) {
    if (KATTIS_SWITCHES.includes(word)) continue;
    const names = KATTIS_BOUNDS.get(word);
    if (names === undefined)
      throw new UserError(
        `The Kattis default validator has no argument "${printable(word)}".`,
        `It takes ${[...KATTIS_SWITCHES, ...KATTIS_BOUNDS.keys()].join(', ')}.`,
      );
    const bound = parseTolerance(words.next().value ?? '');
    // If a tolerance is given twice the last wins, because a legacy package appends a group's flags to the
    // problem's.
    for (const name of names) bounds[name] = bound;
  }

  const hasBounds = Object.keys(bounds).length > 0;
  return {
    ...PLAIN_TOKENS,
    gaps: args.includes('space_change_sensitive') ? 'everything' : 'nothing',
    ignoresCase: !args.includes('case_sensitive'),
    numbers: hasBounds
      ? new NumberMatcher({ absolute: EXACT_ZERO, relative: EXACT_ZERO, ...bounds, arithmetic: 'kattis' })
      : null,
  };
}

type StockChecker = Partial<Omit<Rules, 'answer'>> & {
  readonly answer?: Omit<AnswerRules, 'checkerName'>;
  readonly error?: readonly [bound: number, kind: 'absolute' | 'either'];
};

const NUMBERS = { shape: 'number', tokens: 'all' } as const;
const ONE_NUMBER = { shape: 'number', tokens: 'first' } as const;

const TESTLIB_CHECKERS: ReadonlyMap<string, StockChecker> = new Map<string, StockChecker>([
  ['wcmp', {}],
  ['lcmp', { gaps: 'line-count', classes: PLAIN_TOKENS.classes, dropsLoneCr: true }],
  ['fcmp', { gaps: 'untrimmed', dropsLoneCr: true }],
  ['icmp', { answer: { shape: 'int32', tokens: 'first' } }],
  ['ncmp', { answer: { shape: 'int64', tokens: 'all' } }],
  ['uncmp', { answer: { shape: 'int64', tokens: 'all' }, unordered: 'token' }],
  ['hcmp', { answer: { shape: 'integer', tokens: 'only-one' } }],
  ['yesno', { answer: { shape: 'yes-no', tokens: 'first' }, ignoresCase: true }],
  ['nyesno', { answer: { shape: 'yes-no', tokens: 'all' }, ignoresCase: true }],
  ['rcmp4', { answer: NUMBERS, error: [1e-4, 'either'] }],
  ['rcmp6', { answer: NUMBERS, error: [1e-6, 'either'] }],
  ['rcmp9', { answer: NUMBERS, error: [1e-9, 'either'] }],
  ['dcmp', { answer: ONE_NUMBER, error: [1e-6, 'either'] }],
  ['rcmp', { answer: ONE_NUMBER, error: [1.5e-6, 'absolute'] }],
  ['acmp', { answer: ONE_NUMBER, error: [1.5e-6, 'absolute'] }],
  ['rncmp', { answer: NUMBERS, error: [1.5e-5, 'absolute'] }],
]);

/** testlib adds this to every bound. */
const TESTLIB_SLACK = 1e-15;

export function resolveTestlibRules(name: string): Rules {
  const checker = TESTLIB_CHECKERS.get(name);
  if (checker === undefined)
    throw new UserError(
      `"${printable(name)}" is not one of testlib's stock checkers that judgekit knows.`,
      `Choose from ${[...TESTLIB_CHECKERS.keys()].join(', ')}, or give the checker's source file.`,
    );

  const { answer, error, ...settings } = checker;
  return {
    ...PLAIN_TOKENS,
    classes: classifyBytes(' \t\n\r'),
    skipsBomOf: 'output',
    ...settings,
    answer: answer === undefined ? null : { ...answer, checkerName: name },
    numbers: error === undefined ? null : createTestlibMatcher(...error),
  };
}

function createTestlibMatcher(error: number, kind: 'absolute' | 'either'): NumberMatcher {
  const bound = parseTolerance(String(error + TESTLIB_SLACK));
  return new NumberMatcher({
    absolute: bound,
    relative: kind === 'either' ? bound : EXACT_ZERO,
    arithmetic: 'testlib',
  });
}
