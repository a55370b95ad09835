import { assertDecimals, type Line, readBody, readCount, readHeader, splitLines } from './lines.ts';

/** `1 x1 … xd y`, each times the input's scale. */
export type ScaledRow = readonly bigint[];

export interface Query {
  /** Holds zero in place of the missing feature. */
  readonly row: ScaledRow;
  /** The missing feature's place in the row, so the first feature is 1. */
  readonly missing: number;
}

export interface RidgeInput {
  readonly featureCount: number;
  /** The power of ten that makes every number of the input an integer. */
  readonly scale: bigint;
  /** λ times the scale. */
  readonly penalty: bigint;
  readonly training: readonly ScaledRow[];
  readonly queries: readonly Query[];
}

/** Throws if the text is malformed. The validator checks the limits. */
export function parseRidge(text: string): RidgeInput {
  const lines = splitLines(text);
  const [n, d, m, penalty = ''] = readHeader(lines, ['n', 'd', 'm', 'λ']);
  const trainingCount = readCount('n', n);
  const featureCount = readCount('d', d);
  const body = readBody(lines, trainingCount + readCount('m', m), featureCount + 1);

  const trainingLines = body.slice(0, trainingCount);
  const queryLines = body.slice(trainingCount).map(fillGap);
  [...trainingLines, ...queryLines].forEach(assertDecimals);

  const places = lines
    .flatMap(({ words }) => words)
    .reduce((most, word) => Math.max(most, countPlaces(word)), 0);
  const scale = 10n ** BigInt(places);
  const scaledRow = ({ words }: Line): ScaledRow => [scale, ...words.map((word) => scaleWord(word, places))];

  return {
    featureCount,
    scale,
    penalty: scaleWord(penalty, places),
    training: trainingLines.map(scaledRow),
    queries: queryLines.map((line) => ({ row: scaledRow(line), missing: line.gap + 1 })),
  };
}

function fillGap({ number, words }: Line): Line & { readonly gap: number } {
  const gap = words.indexOf('?');
  if (gap < 0 || gap === words.length - 1 || gap !== words.lastIndexOf('?')) {
    throw new Error(`Line ${number} is a query, so exactly one x must be "?", and y must be a number.`);
  }
  return { number, words: words.with(gap, '0'), gap };
}

function countPlaces(word: string): number {
  const point = word.indexOf('.');
  return point < 0 ? 0 : word.length - point - 1;
}

function scaleWord(word: string, places: number): bigint {
  return BigInt(word.replace('.', '') + '0'.repeat(places - countPlaces(word)));
}
