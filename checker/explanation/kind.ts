import type { DifferenceKind } from '../../model/comparison.ts';
import { formatCount } from '../../model/units.ts';
import type { OrderedDifferences } from '../engine/findings.ts';

export interface NamedKind {
  readonly kind: DifferenceKind;
  /** Empty where the differences have nothing in common. */
  readonly sentence: string;
}

const SENTENCES: Readonly<Record<DifferenceKind, string>> = {
  value: '',
  whitespace: 'Only whitespace differs.',
  'line-endings': 'Only the line endings differ (LF, CRLF or CR).',
  'letter-case': 'Only letter case differs.',
  'number-format': 'Every differing number is the same value in another format.',
  'opposite-sign': 'Every differing number has the opposite sign.',
  'last-digit': 'Only the last digit differs.',
  'cut-short': 'The output is cut short.',
  'extra-output': 'There is extra output after the answer.',
};

/**
 * Names the kind that all the differences share. Differences in whitespace count only if there are no others.
 */
export function nameKind({ kinds, count, examinedCount, passingTolerance }: OrderedDifferences): NamedKind {
  const kind = findSharedKind(kinds);
  if (kind === 'value') return { kind, sentence: '' };

  let sentence = SENTENCES[kind];
  if (kind === 'last-digit')
    sentence = `${sentence.slice(0, -1)}: a tolerance of ${passingTolerance} would pass.`;
  if (kinds.size > 1 && kind !== 'whitespace') sentence = `Whitespace aside, ${uncapitalise(sentence)}`;
  // Only the first differences were classified, so say so. That is needless if a text has ended, because
  // every later difference is then of the same kind.
  if (count > examinedCount && kind !== 'cut-short' && kind !== 'extra-output')
    sentence = `In the first ${formatCount(examinedCount, 'difference')}, ${uncapitalise(sentence)}`;
  return { kind, sentence };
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
