import type { TextRange } from '../model/comparison.ts';
import { textContent } from '../model/content.ts';
import { makeExcerpt } from '../model/excerpt.ts';
import type { Counterexample } from '../model/report.ts';
import type { Excerpt, FailureDetail } from '../model/result.ts';
import { formatSize } from '../model/units.ts';
import { clip } from './summary.ts';

const EXCERPT_BYTES = 16 * 1024;
const PLAIN_CHARACTERS = 500;

/** A part of a text that a report holds whole. */
export function makeTextExcerpt(text: string, focusOffset?: number, marks?: readonly TextRange[]): Excerpt {
  return makeExcerpt(textContent(text), focusOffset, marks, EXCERPT_BYTES);
}

/** Lets every display show a counterexample as it shows a failed case. */
export function toFailureDetail(counterexample: Counterexample): FailureDetail {
  const { input, expected, actual, stderr, transcript, replay, difference, marks } = counterexample;
  const isInteractive = transcript !== null;
  return {
    input: makeTextExcerpt(input),
    expected:
      expected === null || (isInteractive && expected === '')
        ? null
        : makeTextExcerpt(expected, difference?.offsets?.expected, marks?.expected),
    actual:
      isInteractive && actual === ''
        ? null
        : makeTextExcerpt(actual, difference?.offsets?.actual, marks?.actual),
    stderr,
    transcript,
    replay,
  };
}

export function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** Keeps the start, or the part around the first difference, because a CI server cuts long messages. */
function shortened(excerpt: Excerpt): Excerpt {
  if (excerpt.text.length <= PLAIN_CHARACTERS) return excerpt;
  const start = Math.max(0, (excerpt.focus ?? 0) - PLAIN_CHARACTERS / 4);
  return {
    text: (start > 0 ? '…' : '') + clip(excerpt.text.slice(start), PLAIN_CHARACTERS),
    firstLine: excerpt.firstLine + excerpt.text.slice(0, start).split('\n').length - 1,
    totalBytes: excerpt.totalBytes,
    isWhole: false,
  };
}

export function section(title: string, whole: Excerpt | null): string | null {
  if (whole === null) return null;
  const { text, isWhole, totalBytes, firstLine } = shortened(whole);
  return `${title}${isWhole ? '' : ` (part of ${formatSize(totalBytes)}, from line ${firstLine})`}:\n${text}`;
}

/** A failure as plain text, for readers that show nothing richer. */
export function describeFailure(message: string, detail: FailureDetail | undefined): string {
  if (detail === undefined) return message;
  return [
    message,
    `Run it again: ${detail.replay}`,
    section('Input', detail.input),
    section('Expected', detail.expected),
    section('Output', detail.actual),
    detail.transcript && `Transcript:\n${detail.transcript}`,
    detail.stderr && `Stderr:\n${detail.stderr}`,
  ]
    .flatMap((part) => (part ? [part.trimEnd()] : []))
    .join('\n\n');
}
