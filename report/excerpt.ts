import type { Counterexample } from '../model/report.ts';
import type { Excerpt, FailureDetail } from '../model/result.ts';

const EXCERPT_CHARACTERS = 16 * 1024;

/** The start of a text that a report holds whole. */
export function excerptOfText(text: string): Excerpt {
  return {
    text: text.slice(0, EXCERPT_CHARACTERS),
    firstLine: 1,
    totalBytes: Buffer.byteLength(text),
    isWhole: text.length <= EXCERPT_CHARACTERS,
  };
}

/** Lets every display show a counterexample as it shows a failed case. */
export function detailOfCounterexample(counterexample: Counterexample): FailureDetail {
  const { input, expected, actual, stderr, transcript, replay } = counterexample;
  const isInteractive = transcript !== null;
  return {
    input: excerptOfText(input),
    expected: isInteractive && expected === '' ? null : excerptOfText(expected),
    actual: isInteractive && actual === '' ? null : excerptOfText(actual),
    stderr,
    transcript,
    replay,
  };
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}
