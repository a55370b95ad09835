import type { Marks, TextRange } from '../../model/comparison.ts';
import { lowerCaseInPlace } from '../engine/bytes.ts';
import type { Texts } from '../engine/decide.ts';
import type { Mismatch, UnorderedDifferences } from '../engine/findings.ts';
import type { Rules } from '../engine/rules.ts';
import { measureCommonPrefix, readSpan, type Span } from '../engine/source.ts';
import type { Steps } from '../engine/steps.ts';
import { findComparedGaps } from './first-difference.ts';

/** A token up to this long, such as a number, is marked whole. In a longer one, only the wrong characters are. */
const WHOLE_TOKEN_BYTES = 24;
/** How far past its first wrong byte a long token is looked at. */
const EXAMINED_BYTES = 4096;
const RUNS_PER_TOKEN = 50;

const measure = ({ start, end }: TextRange): number => end - start;

function toMarks(expected: TextRange | null, actual: TextRange | null): Marks {
  const list = (range: TextRange | null): TextRange[] =>
    range !== null && measure(range) > 0 ? [{ start: range.start, end: range.end }] : [];
  return { expected: list(expected), actual: list(actual) };
}

/** The runs of bytes that differ between two texts of one length. */
function findWrongRuns(wanted: Buffer, got: Buffer): TextRange[] {
  const runs: TextRange[] = [];
  for (let index = 0; index < wanted.length && runs.length < RUNS_PER_TOKEN; index += 1) {
    const start = index;
    while (index < wanted.length && wanted[index] !== got[index]) index += 1;
    if (index > start) runs.push({ start, end: index });
  }
  return runs;
}

function measureCommonSuffix(wanted: Buffer, got: Buffer): number {
  const most = Math.min(wanted.length, got.length);
  let length = 0;
  while (length < most && wanted.at(-1 - length) === got.at(-1 - length)) length += 1;
  return length;
}

/** Leaves out of the marks what the two spans share. */
function* markWrongBytes(expected: Span, actual: Span, ignoresCase: boolean): Steps<Marks> {
  const sharedBytes = yield* measureCommonPrefix(expected, actual, ignoresCase);
  const wanted = { ...expected, start: expected.start + sharedBytes };
  const got = { ...actual, start: actual.start + sharedBytes };
  const read = (span: Span): Buffer => {
    const bytes = readSpan(span, EXAMINED_BYTES);
    if (ignoresCase) lowerCaseInPlace(bytes);
    return bytes;
  };

  if (measure(wanted) === measure(got)) {
    const runs = findWrongRuns(read(wanted), read(got));
    const place = (span: Span): TextRange[] =>
      runs.map(({ start, end }) => ({ start: span.start + start, end: span.start + end }));
    return { expected: place(wanted), actual: place(got) };
  }

  const isShort = Math.max(measure(wanted), measure(got)) <= EXAMINED_BYTES;
  const suffixBytes = isShort ? measureCommonSuffix(read(wanted), read(got)) : 0;
  return toMarks({ ...wanted, end: wanted.end - suffixBytes }, { ...got, end: got.end - suffixBytes });
}

function* markMismatch(mismatch: Mismatch, rules: Rules): Steps<Marks> {
  const [wanted, got] = [mismatch.expected.token, mismatch.actual.token];
  if (mismatch.part === 'line-end-in-answer') return toMarks(null, got);
  if (mismatch.part === 'line-end-in-output') return toMarks(wanted, null);
  if (mismatch.part === 'gap')
    return yield* markWrongBytes(...(yield* findComparedGaps(mismatch, rules)), false);

  if (Math.min(measure(wanted), measure(got)) <= WHOLE_TOKEN_BYTES) return toMarks(wanted, got);
  return yield* markWrongBytes(wanted, got, rules.ignoresCase);
}

/** The bytes of each text that a display should mark for these mismatches. */
export function* markMismatches(mismatches: readonly Mismatch[], rules: Rules): Steps<Marks> {
  const all: Marks[] = [];
  for (const mismatch of mismatches) all.push(yield* markMismatch(mismatch, rules));
  return { expected: all.flatMap(({ expected }) => expected), actual: all.flatMap(({ actual }) => actual) };
}

/** An empty line has no byte of its own, so its line end is marked. */
export function markUnmatched({ missing, extra }: UnorderedDifferences, texts: Texts): Marks {
  const widen = (line: Span | null, text: Span): TextRange | null =>
    line && { start: line.start, end: Math.max(line.end, Math.min(line.start + 1, text.end)) };
  return toMarks(widen(missing, texts.expected), widen(extra, texts.actual));
}
