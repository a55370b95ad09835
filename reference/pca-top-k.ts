import { formatFixed } from './fixed.ts';
import { assertDecimals, readBody, readCount, readHeader, splitLines } from './lines.ts';
import { createCentring, dot, findPrincipalAxes, type PrincipalAxes, type Rows } from './principal-axes.ts';

export interface PcaTopKInput {
  readonly rows: Rows;
  readonly k: number;
}

export interface Reduction {
  readonly axes: PrincipalAxes;
  readonly centred: Rows;
  /** The k largest eigenvalues of the sample covariance. */
  readonly variances: readonly number[];
  readonly ratios: readonly number[];
  readonly projections: Rows;
}

export default function solvePcaTopK(text: string): string {
  const { variances, ratios, axes, projections } = reduce(parsePcaTopK(text));
  return [variances, ratios, ...axes.directions, ...projections]
    .map((line) => `${line.map((value) => formatFixed(value, 6)).join(' ')}\n`)
    .join('');
}

/** Throws if the text is malformed. The validator checks the limits. */
export function parsePcaTopK(text: string): PcaTopKInput {
  const lines = splitLines(text);
  const [n, d, k] = readHeader(lines, ['n', 'd', 'k']);
  const body = readBody(lines, readCount('n', n), readCount('d', d));

  body.forEach(assertDecimals);
  if (readCount('k', k) > Number(d)) throw new Error(`k is ${k}, but there are only ${d} columns.`);
  return { rows: body.map(({ words }) => words.map(Number)), k: Number(k) };
}

export function reduce({ rows, k }: PcaTopKInput): Reduction {
  const centred = rows.map(createCentring(rows));
  const axes = findPrincipalAxes(centred, k);
  const largest = axes.eigenvalues.slice(0, k);
  return {
    axes,
    centred,
    variances: largest.map((eigenvalue) => eigenvalue / (rows.length - 1)),
    ratios: largest.map((eigenvalue) => eigenvalue / axes.trace),
    projections: centred.map((row) => axes.directions.map((direction) => dot(row, direction))),
  };
}
