import { Decimal } from 'decimal.js';
import type { ComparisonSettings } from '../../model/comparison.ts';

// The rules of docs/comparison.md in the plainest way, on strings with one character for each byte.

const Exact = Decimal.clone({ precision: 5000 });
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?0*\d{1,15})?$/;
const INTEGER = /^[-+]?\d+$/;
const TOKEN = /[[\]{},:]|[^[\]{},: \t\n\r\v\f]+/g;

export function oracleAccepts(expected: string, actual: string, settings: ComparisonSettings) {
  if (acceptsAsWritten(expected, actual, settings)) return true;
  const mayHaveCrLines = settings.mode !== 'exact' && !expected.includes('\n');
  return mayHaveCrLines && acceptsAsWritten(expected.replaceAll('\r', '\n'), actual, settings);
}

function acceptsAsWritten(expected: string, actual: string, settings: ComparisonSettings) {
  const { tolerance, mode = tolerance ? 'tokens' : 'lines' } = settings;
  const [wanted, got] = [expected, actual].map((text) => normalise(text, mode, settings));
  if (mode === 'exact') return wanted === got;
  if (mode === 'unordered') return haveSameLines(wanted, got);
  const [wantedUnits, gotUnits] = [wanted, got].map((text) => {
    if (tolerance === undefined && mode === 'tokens') return text.match(/[^ \t\n\r\v\f]+/g) ?? [];
    if (tolerance === undefined) return withoutPadding(splitLines(text));
    const splitTokens = (part: string): string[] => part.match(TOKEN) ?? [];
    if (mode === 'tokens') return splitTokens(text);
    return withoutPadding(splitLines(text)).flatMap((line) => [...splitTokens(line), '\n']);
  });
  return (
    wantedUnits.length === gotUnits.length &&
    wantedUnits.every((unit, index) => unitsMatch(unit, gotUnits[index], settings))
  );
}

function normalise(text: string, mode: string, { ignoreCase, negativeZero }: ComparisonSettings) {
  const folded = ignoreCase ? text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : text;
  if (mode === 'exact') return folded;
  const body = folded.replace(/^\xef\xbb\xbf/, '');
  if (negativeZero !== 'equal') return body;
  return body.replace(TOKEN, (token) =>
    NUMBER.test(token) && new Exact(token).isZero() ? token.replace(/^-/, '') : token,
  );
}

function splitLines(text: string) {
  const lines = text.split('\n').map((line) => line.replace(/[ \t\r\v\f]+$/, ''));
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

function withoutPadding(lines: string[]) {
  return lines.slice(0, lines.findLastIndex((line) => line !== '') + 1);
}

/** Any of the empty lines at the end of either text may count as lines. */
function haveSameLines(wanted: string, got: string) {
  const [wantedReadings, gotReadings] = [wanted, got].map((text) => {
    const lines = splitLines(text);
    const least = withoutPadding(lines).length;
    return Array.from({ length: lines.length - least + 1 }, (_, kept) =>
      JSON.stringify(lines.slice(0, least + kept).sort()),
    );
  });
  return wantedReadings.some((reading) => gotReadings.includes(reading));
}

function unitsMatch(wanted: string, got: string, { tolerance }: ComparisonSettings) {
  if (tolerance === undefined || !NUMBER.test(wanted) || !NUMBER.test(got)) return wanted === got;
  const error = new Exact(wanted).minus(got).abs();
  if (INTEGER.test(wanted) && INTEGER.test(got)) return error.isZero();
  return (
    error.lte(tolerance.absolute ?? 0) || error.lte(new Exact(wanted).abs().times(tolerance.relative ?? 0))
  );
}
