import { normalize, sep } from 'node:path';
import type { Program } from '../../model/program.ts';
import type { Frame } from '../source-place.ts';
import { matchFrames, type Trace, type TraceFormat } from './trace.ts';

const HEADING = /(?=thread '.*' (?:\(\d+\) )?(?:panicked at |has overflowed its stack))/;
const PANICS = [
  // Before Rust 1.73, the message came first.
  /^[^\n]*? panicked at '(?<message>.*?)', (?<path>[^\n]+):(?<line>\d+):(?<column>\d+)$/ms,
  /^[^\n]*? panicked at (?<path>[^\n]+):(?<line>\d+):(?<column>\d+):\n(?<message>.*?)(?:\nnote: run with|\nstack backtrace:|$)/s,
];
const FRAME = /^ +at (?<path>.+):(?<line>\d+):(?<column>\d+)$/gm;
const STACK_OVERFLOW = /^thread .* has overflowed its stack(?=\nfatal runtime error)/;
const FAILED_ALLOCATION = /memory allocation of \d+ bytes failed/;

/** rustc names the user's files from the program's folder, as `./a.rs`. */
export function locateRustFrame(frame: Frame, { sourcePaths, copies = [] }: Program): Frame[] {
  if (!frame.path.startsWith('.')) return [frame];

  const tail = sep + normalize(frame.path).replace(/^(\.\.[\\/])+/, '');
  return [...copies.map(({ path }): string => path), ...sourcePaths]
    .filter((path): boolean => path.endsWith(tail))
    .sort((left, right): number => left.length - right.length)
    .map((path): Frame => ({ ...frame, path }));
}

function read(stderr: string, program: Program): Trace[] {
  const findFrames = (text: string, ...first: Frame[]): Frame[] =>
    [...first, ...matchFrames(text, FRAME)].flatMap((frame) => locateRustFrame(frame, program));

  return stderr.split(HEADING).flatMap((text): Trace[] => {
    const overflow = STACK_OVERFLOW.exec(text);
    if (overflow !== null)
      return [{ title: 'stack overflow', message: overflow[0].replace(/ \(\d+\)/, ''), frames: [] }];

    const panic = PANICS.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
    if (panic !== undefined) {
      const { message = '', path = '', line, column } = panic;
      const frames = findFrames(text, { path, line: Number(line), column: Number(column) });
      return [{ title: 'panic', message, frames, isInThread: !text.startsWith("thread 'main'") }];
    }

    const allocation = FAILED_ALLOCATION.exec(text);
    return allocation === null ? [] : [{ title: 'abort', message: allocation[0], frames: findFrames(text) }];
  });
}

export const RUST_TRACES: TraceFormat = {
  endings: [101, 'SIGABRT'],
  read,
  kinds: [
    [/^panic: attempt to shift \w+ with overflow/, 'bad-shift'],
    [/^panic: attempt to .* with overflow/, 'overflow'],
    [/^panic: attempt to .* (by|of) zero/, 'division-by-zero'],
    [/^panic: assertion\b/, 'assertion'],
    [/out of (bounds|range)|index starts at|index \(is \d+\) should be/i, 'out-of-bounds'],
    [/does not correctly implement a total order/, 'bad-comparator'],
    [/^stack overflow:/, 'recursion'],
  ],
};
