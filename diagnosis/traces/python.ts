import { matchFrames, type Trace, type TraceFormat } from './trace.ts';

const FRAME = /^ {2}File "(?<path>.+)", line (?<line>\d+)/gm;
/** The heading may be lost with the middle of a long standard error, so a traceback is known by its frames. */
const TRACEBACK =
  /(?<thread>Exception in thread .*\n(?:Traceback .*\n)?)?(?<stack>^ {2}File ".*\n(?: {2}.*\n)*)(?<title>[\w.<>]+)(?:: (?<message>.*))?$/gm;

function read(stderr: string): Trace[] {
  return [...stderr.matchAll(TRACEBACK)].map(
    ({ groups: { thread, stack = '', title = '', message = '' } = {} }): Trace => ({
      title,
      message,
      frames: matchFrames(stack, FRAME).reverse(),
      isInThread: thread !== undefined,
    }),
  );
}

export const PYTHON_TRACES: TraceFormat = {
  endings: [1],
  read,
  kinds: [
    [/^IndexError: .*\bempty\b/, 'empty-container'],
    [/^IndexError:/, 'out-of-bounds'],
    [/^ZeroDivisionError:/, 'division-by-zero'],
    [/^RecursionError:/, 'recursion'],
    [/^AssertionError:/, 'assertion'],
  ],
};
