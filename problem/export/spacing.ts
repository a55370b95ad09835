import type { Comparison } from '../../model/comparison.ts';
import { readContentHead } from '../../model/content.ts';
import type { ExportSource } from './source.ts';

/** A comparison that takes the answer's words as they are written, and so differs from others only over whitespace. */
export interface WordComparison {
  /** What must agree beside the words: every byte, all but line endings, the lines, or nothing. */
  readonly spacing: 'exact' | 'strict' | 'lines' | 'tokens';
  readonly ignoresCase: boolean;
}

const BOM = Buffer.from('\uFEFF');
const STOCK_SPACINGS: ReadonlyMap<string, WordComparison['spacing']> = new Map([
  ['wcmp', 'tokens'],
  ['ncmp', 'tokens'],
  ['lcmp', 'lines'],
  ['fcmp', 'lines'],
]);

export const LENIENCY_NOTICE =
  "The judge's own comparison is used, so that it needs no Node.js. It accepts some differences in whitespace that this problem rejects.";

function classify(comparison: Comparison): WordComparison | null {
  if (comparison.rules === 'hydro-default') return { spacing: 'lines', ignoresCase: false };
  if (comparison.rules === 'hydro-strict') return { spacing: 'strict', ignoresCase: false };
  if (comparison.rules === 'testlib') {
    const spacing = STOCK_SPACINGS.get(comparison.name);
    return spacing === undefined ? null : { spacing, ignoresCase: false };
  }
  if (comparison.rules === 'kattis') {
    const { args } = comparison;
    if (args.some((arg) => arg !== 'case_sensitive' && arg !== 'space_change_sensitive')) return null;
    const spacing = args.includes('space_change_sensitive') ? 'exact' : 'tokens';
    return { spacing, ignoresCase: !args.includes('case_sensitive') };
  }

  const { mode = 'lines', tolerance, ignoreCase = false, negativeZero } = comparison;
  if (tolerance !== undefined || negativeZero === 'equal' || mode === 'unordered') return null;
  return { spacing: mode, ignoresCase: ignoreCase };
}

/** Null if the problem's comparison forgives more than whitespace and letter case. */
export function findWordComparison({ problem, cases }: ExportSource): WordComparison | null {
  const words = classify(problem.judging.comparison);
  // Judges disagree on whether an answer's BOM is part of its first word.
  const hasBom = cases.some(({ answer }) => BOM.equals(readContentHead(answer, BOM.length)));
  return hasBom ? null : words;
}
