import * as z from 'zod/mini';
import type { Expectation } from '../../../model/problem.ts';
import type { Verdict } from '../../../model/result.ts';
import type { Scoring } from '../../../model/scoring.ts';
import { number, oneOrMany, settings, text } from '../../yaml/settings.ts';

const KATTIS_VERDICTS = ['AC', 'WA', 'TLE', 'RTE'] as const;
type KattisVerdict = (typeof KATTIS_VERDICTS)[number];

/** Kattis has no verdict for too much memory or output. Its judges call too much output either WA or RTE. */
const OUR_VERDICTS: Readonly<Record<KattisVerdict, readonly Verdict[]>> = {
  AC: ['AC'],
  WA: ['WA', 'OLE'],
  TLE: ['TLE'],
  RTE: ['RE', 'MLE', 'OLE'],
};

const RULE_KEYS = {
  permitted: oneOrMany(z.enum(KATTIS_VERDICTS)),
  required: oneOrMany(z.enum(KATTIS_VERDICTS)),
  score: oneOrMany(number),
  message: text,
  use_for_time_limit: z.pipe(text, z.enum(['true', 'false', 'lower', 'upper'])),
};
const RULE = settings(RULE_KEYS);
export type Rule = z.output<typeof RULE>;

const ENTRY_KEYS = {
  ...RULE_KEYS,
  language: text,
  entrypoint: text,
  model_solution: text,
  authors: z.unknown(),
};
export type Entry = z.output<ReturnType<typeof settings<typeof ENTRY_KEYS>>>;

/** The shape of submissions.yaml. In an entry, any key outside `ENTRY_KEYS` is a glob over cases. */
export const SUBMISSIONS_FILE: z.ZodMiniType<Readonly<Record<string, Entry>>> = z.record(
  z.string(),
  settings(ENTRY_KEYS, RULE),
);

export const DEFAULT_ENTRIES: Readonly<Record<string, Entry>> = {
  accepted: { permitted: ['AC'] },
  rejected: { required: ['RTE', 'TLE', 'WA'] },
  wrong_answer: { permitted: ['AC', 'WA'], required: ['WA'] },
  time_limit_exceeded: { permitted: ['AC', 'TLE'], required: ['TLE'] },
  run_time_error: { permitted: ['AC', 'RTE'], required: ['RTE'] },
  brute_force: { permitted: ['AC', 'RTE', 'TLE'], required: ['RTE', 'TLE'] },
};

export const LEGACY_ENTRIES: Readonly<Record<string, Entry>> = {
  accepted: { permitted: ['AC'] },
  wrong_answer: { permitted: ['AC', 'WA'], required: ['WA'], use_for_time_limit: 'false' },
  time_limit_exceeded: { permitted: ['AC', 'WA', 'TLE'], required: ['TLE'] },
  run_time_error: { required: ['RTE'] },
};

/** What a legacy package's grader must make of the submissions in each folder. */
const GRADED_VERDICTS: Readonly<Record<string, KattisVerdict>> = {
  accepted: 'AC',
  partially_accepted: 'AC',
  wrong_answer: 'WA',
  time_limit_exceeded: 'TLE',
  run_time_error: 'RTE',
};

export const ANY_VERDICTS: Entry = { permitted: [...KATTIS_VERDICTS] };

/**
 * Rewrites a Kattis glob for minimatch. Kattis allows spaces in braces, and braces around a single choice,
 * and treats `?` and `[` as plain characters.
 */
function plainGlob(glob: string): string {
  return glob
    .replace(/\s+/g, '')
    .replace(/\{([^{},]*)\}/g, '$1')
    .replace(/[?[\]()!]/g, '\\$&');
}

/** Rewrites a Kattis glob so that it also matches everything below the folders that it matches. */
export function globWithDescendants(glob: string): string {
  return `${plainGlob(glob)}{,/**}`;
}

/** Lists an entry's rule for all cases, whose glob is null, and then its rules for some of the cases. */
export function listRules(entry: Entry): [glob: string | null, rule: Rule][] {
  const forCases = Object.entries(entry).filter(([key]) => !(key in ENTRY_KEYS)) as [string, Rule][];
  return [[null, entry], ...forCases];
}

function ourVerdicts(verdicts: readonly KattisVerdict[]): Verdict[] {
  return [...new Set(verdicts.flatMap((verdict) => OUR_VERDICTS[verdict]))];
}

export function translateRule(glob: string | null, rule: Rule): Expectation[] {
  const { permitted, required, message, score: [min, max = min] = [], use_for_time_limit: use } = rule;
  const anything = { permitted: ourVerdicts(KATTIS_VERDICTS), required: [] };
  const cases = glob === null ? null : globWithDescendants(glob);
  const candidates: (Expectation | false | undefined)[] = [
    (permitted ?? required) && {
      cases,
      permitted: ourVerdicts(permitted ?? KATTIS_VERDICTS),
      required: ourVerdicts(required ?? []),
      ...(required?.join() === 'TLE' && { outputLimitHidesTimeout: true }),
      ...(use === 'false' && { isUntimed: true }),
    },
    use === 'lower' && { cases, permitted: ourVerdicts(['AC', 'WA', 'RTE']), required: [] },
    use === 'upper' && { cases, ...anything, required: ['TLE'], outputLimitHidesTimeout: true },
    message !== undefined && { cases, ...anything, message },
    min !== undefined &&
      max !== undefined && { cases: glob && plainGlob(glob), ...anything, score: { min, max } },
  ];

  return candidates.flatMap((candidate) => candidate || []);
}

export function expectOverall(overall: readonly Verdict[]): Expectation {
  return { cases: null, permitted: ourVerdicts(KATTIS_VERDICTS), required: [], overall };
}

/** What a folder of a scoring problem asks of a submission as a whole, beside its rule on cases. */
export function expectOfScored(
  folder: string,
  { grader, maxScore }: Scoring,
  objective: 'min' | 'max',
): Pick<Expectation, 'overall' | 'score' | 'fullScore'> {
  const verdict = GRADED_VERDICTS[folder];
  const points = objective === 'max' ? maxScore : (grader?.minScore ?? null);
  const isPartial = folder === 'partially_accepted';

  return {
    ...(verdict !== undefined &&
      grader !== undefined && { overall: verdict === 'TLE' ? ['TLE', 'OLE'] : OUR_VERDICTS[verdict] }),
    // Without a grader there is no verdict for the whole, and any score above 0 stands for one.
    ...(isPartial && grader === undefined && { score: { min: Number.MIN_VALUE, max: Number.MAX_VALUE } }),
    ...(verdict === 'AC' && points !== null && { fullScore: { points, isExpected: !isPartial } }),
  };
}

/** Whether the time limit must leave room for the runs that this rule covers. */
export function boundsTimeLimit({ permitted, use_for_time_limit: use }: Rule): boolean {
  return use === 'lower' || (use !== 'false' && permitted !== undefined && !permitted.includes('TLE'));
}
