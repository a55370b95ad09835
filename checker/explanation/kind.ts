import type { DifferenceKind } from '../../model/comparison.ts';
import { formatCount } from '../../model/units.ts';
import type { OrderedDifferences } from '../engine/findings.ts';

export interface NamedKind {
  readonly kind: DifferenceKind;
  /** Empty where the differences have nothing in common. */
  readonly sentence: string;
}

const SENTENCES: Readonly<Record<Exclude<DifferenceKind, 'last-digit'>, string>> = {
  value: '',
  whitespace: 'Only whitespace differs.',
  'line-endings': 'Only the line endings differ (LF, CRLF or CR).',
  'letter-case': 'Only letter case differs: --ignore-case allows that.',
  'number-format': 'Every differing number is the same value in another format.',
  'opposite-sign': 'Every differing number has the opposite sign.',
  'cut-short': 'The output is cut short.',
  'extra-output': 'There is extra output after the answer.',
};

/**
 * Names the kind that all the differences share. Differences in whitespace count only if there are no others.
 */
export function nameKind(findings: OrderedDifferences): NamedKind {
  const { kinds, count, examinedCount } = findings;
  const kind = findSharedKind(kinds);
  if (kind === 'value') return { kind, sentence: '' };

  let sentence = describeKind(kind, findings);
  if (kinds.size > 1 && kind !== 'whitespace') sentence = `Whitespace aside, ${uncapitalise(sentence)}`;
  // Only the first differences were classified, so say so. That is needless if a text has ended, because
  // every later difference is then of the same kind.
  if (count > examinedCount && kind !== 'cut-short' && kind !== 'extra-output')
    sentence = `In the first ${formatCount(examinedCount, 'difference')}, ${uncapitalise(sentence)}`;
  return { kind, sentence };
}

function describeKind(
  kind: DifferenceKind,
  { passingTolerance, reachesOtherDigits, splitsWord }: OrderedDifferences,
): string {
  if (kind === 'last-digit') {
    const finding = reachesOtherDigits ? 'The numbers are close' : 'Only the last digit differs';
    return `${finding}: a tolerance of ${passingTolerance} would pass (-e ${passingTolerance}).`;
  }
  // The mode tokens keeps `a,b` and `a, b` apart.
  if (kind === 'whitespace' && !splitsWord) return 'Only whitespace differs: --mode tokens allows that.';
  return SENTENCES[kind];
}

function findSharedKind(kinds: ReadonlySet<DifferenceKind>): DifferenceKind {
  const inTokens = [...kinds].filter((kind) => kind !== 'whitespace' && kind !== 'line-endings');
  const [kind, otherKind] = inTokens;
  if (kind === undefined) return kinds.has('whitespace') ? 'whitespace' : 'line-endings';
  // A token missing from the middle of a line can look like moved whitespace plus an early end, so that mix
  // is reported as a plain wrong value.
  const isInLength = kind === 'cut-short' || kind === 'extra-output';
  return otherKind !== undefined || (isInLength && kinds.has('whitespace')) ? 'value' : kind;
}

function uncapitalise(sentence: string): string {
  return sentence.charAt(0).toLowerCase() + sentence.slice(1);
}
