import { matchFrames, type Trace, type TraceFormat } from './trace.ts';

/** A further panic, from a deferred call, is indented under the first. */
const HEADING = /(?<!\t)(?<title>panic|fatal error): .*/g;
const MESSAGE_END = /(?: \[recovered.*\])?\n(?:\tpanic: |\[signal |\n(?:goroutine \d|runtime stack:))/;
const FRAME = /^\t(?<path>.+):(?<line>\d+)(?: \+0x.*| fp=.*)?$/gm;

function read(stderr: string): Trace[] {
  const heading = [...stderr.matchAll(HEADING)].at(-1);
  if (heading === undefined) return [];

  const { title = '' } = heading.groups ?? {};
  const text = stderr.slice(heading.index + `${title}: `.length);
  const [message = ''] = text.split(MESSAGE_END);
  // Deferred calls lie above the frame of the panic that started them.
  const frames = matchFrames(text.split(/^panic\(/m).at(-1) ?? '', FRAME);
  return frames.length === 0 ? [] : [{ title, message, frames }];
}

export const GO_TRACES: TraceFormat = {
  endings: [2],
  read,
  kinds: [
    [/^panic: runtime error: (index|slice bounds) out of range/, 'out-of-bounds'],
    [/^panic: (runtime error: integer divide|division) by zero/, 'division-by-zero'],
    [/^panic: runtime error: negative shift amount/, 'bad-shift'],
    [/^panic: .*(nil pointer dereference|entry in nil map)/, 'null-pointer'],
    [/^fatal error: stack overflow/, 'recursion'],
  ],
};
