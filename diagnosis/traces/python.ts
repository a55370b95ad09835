import { matchFrames, type Trace, type TraceFormat } from './trace.ts';

const FRAME = /^ {2}File "(?<path>.+)", line (?<line>\d+)/gm;
/** A traceback is known by its frames, since its heading may be lost with the middle of a long standard error. */
const TRACEBACK = /^(?<stack> {2}File ".*\n(?: {2}.*\n)*)(?<title>[\p{L}_][\p{L}\w.<>]*)(?:: ?|$)/gmu;
/** The cut, with the broken line on each side of it. */
const GAP = /^.*\n\[\d+ bytes left out\]\n.*\n(?= {2})/m;
const CHAIN_LINK = /\n(?:During handling of the above|The above exception was).*\n\nTraceback .*\n$/;
const THREAD_HEADING = /Exception in thread .*\nTraceback .*\n$/;
/** Python goes on after a failure in `__del__` or at exit. */
const IGNORED_HEADING = /(?:Exception ignored |Error in atexit).*\nTraceback .*\n$/;
const NEXT_HEADING = /\n(?:Exception ignored |Exception in thread |Error in atexit|Traceback \().*/s;

function read(stderr: string): Trace[] {
  // Each traceback adds its two groups and the text that follows it.
  const parts = stderr.replace(GAP, '').split(TRACEBACK);
  const traces: Trace[] = [];
  for (let index = 0; index + 3 < parts.length; index += 3) {
    const [before = '', stack = '', title = '', after = ''] = parts.slice(index, index + 4);
    if (IGNORED_HEADING.test(before)) continue;

    // Of a chain, only the last exception went uncaught.
    const isInThread = CHAIN_LINK.test(before) ? traces.pop()?.isInThread : THREAD_HEADING.test(before);
    // After a thread's exception, further lines may be another thread's output.
    const message = after.replace(isInThread ? /\n.*/s : NEXT_HEADING, '');
    traces.push({ title, message, frames: matchFrames(stack, FRAME).reverse(), isInThread });
  }
  return traces;
}

export const PYTHON_TRACES: TraceFormat = {
  endings: [1],
  read,
  kinds: [
    [/^(IndexError: .*\bempty|KeyError: '(pop from an empty|popitem\(\)))/, 'empty-container'],
    [/^ValueError: m(ax|in)\(\) .*\bempty/, 'empty-container'],
    [/^IndexError:/, 'out-of-bounds'],
    [/^ZeroDivisionError:/, 'division-by-zero'],
    [/^OverflowError:/, 'overflow'],
    [/^ValueError: negative shift count/, 'bad-shift'],
    [/^(Attribute|Type)Error: .*'NoneType' object/, 'null-pointer'],
    [/^RecursionError:/, 'recursion'],
    [/^AssertionError:/, 'assertion'],
  ],
};
