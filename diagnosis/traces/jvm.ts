import type { Program } from '../../model/program.ts';
import type { Frame } from '../source-place.ts';
import { undoInlining } from './kotlin-inlining.ts';
import type { Trace, TraceFormat } from './trace.ts';

/** A frame in a module, as all of the JDK's are from Java 9, has a slash in its name and does not match. */
const FRAME = /^\tat (?<className>[^/(\n]+)\.[^./(\n]+\((?<path>.+):(?<line>\d+)\)$/gm;
/** A frame gives only a file's name, which a file of the user's may share. */
const LIBRARY_CLASS = /^(javax?|jdk|sun|kotlinx?)\./;
/** The second kind is from a program that prints the exception itself, and then exits with a failure. */
const HEADING = /(?=Exception in thread ".*?" |^(?:\w+\.)+\w*(?:Exception|Error)\b.*\n\tat )/m;
const EXCEPTION =
  /^(?:Exception in thread "(?<thread>.*?)" )?(?:[\w$]+\.)*(?<title>[^\s:]+)(?:: (?<message>.*?(?=\n\tat )|[^\n]*))?/s;
const STARTS_IN_MAIN = /^\tat .*\.(main|<clinit>)\(.*\n(?!\tat )/m;
/** The start of a stack of 1,024 frames is cut out if much was printed before it. */
const HEADLESS_STACK = /\n\[\d+ bytes left out\]\n.*\n(?:\tat .*\n)+$/;

function readFrames(text: string, program: Program): Frame[] {
  const lines = [...text.matchAll(FRAME)];
  return lines.flatMap(({ groups: { className = '', path = '', line } = {} }): Frame[] => {
    if (LIBRARY_CLASS.test(className)) return [];
    return undoInlining({ path, line: Number(line) }, className, program);
  });
}

function readException(text: string, program: Program): Trace {
  const { title = '', message = '' } = EXCEPTION.exec(text)?.groups ?? {};
  return { title, message, frames: readFrames(text.replace(/\n\tSuppressed: .*/s, ''), program) };
}

function read(stderr: string, program: Program): Trace[] {
  const reports = stderr.split(HEADING).filter((text): boolean => text.search(HEADING) === 0);
  const traces = reports.flatMap((text, index): Trace[] => {
    const thread = EXCEPTION.exec(text)?.groups?.thread;
    const endsOutput = index === reports.length - 1 && /\n\t.*\n$/.test(text);
    if (thread === undefined && !endsOutput) return [];

    // A cause leaves out the outer frames that it shares with its wrapper.
    const chain = text.split('\nCaused by: ').map((part): Trace => readException(part, program));
    const frames = chain.toReversed().flatMap((link) => link.frames);
    // A thread that is started for its larger stack is often named "main" too.
    const isInThread = thread !== undefined && !(thread === 'main' && STARTS_IN_MAIN.test(text));
    return chain.slice(-1).map((rootCause): Trace => ({ ...rootCause, frames, isInThread }));
  });
  if (traces.length > 0) return traces;

  const frames = readFrames(HEADLESS_STACK.exec(stderr)?.[0] ?? '', program);
  const message = 'its name was cut from the long standard error, and this line is one of the calls';
  return frames.length === 0 ? [] : [{ title: 'exception deep in nested calls', message, frames }];
}

export const JVM_TRACES: TraceFormat = {
  endings: [1],
  read,
  kinds: [
    [/^EmptyStackException:|^NoSuchElementException: .*\bempty/, 'empty-container'],
    [/^\w*IndexOutOfBoundsException:/, 'out-of-bounds'],
    [/^ArithmeticException: .*(by zero|undefined)/, 'division-by-zero'],
    [/^ArithmeticException: .*overflow/, 'overflow'],
    [/^\w*NullPointerException:/, 'null-pointer'],
    [/^ConcurrentModificationException:/, 'dangling'],
    [/^IllegalArgumentException: Comparison method violates/, 'bad-comparator'],
    [/^StackOverflowError:/, 'recursion'],
    [/^AssertionError:/, 'assertion'],
  ],
};
