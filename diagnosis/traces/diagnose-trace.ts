import { stripVTControlCharacters } from 'node:util';
import type { Diagnosis, SourcePlace } from '../../model/diagnosis.ts';
import type { Ending, Execution } from '../../model/execution.ts';
import type { Family, Language } from '../../model/language.ts';
import { displayPath } from '../../model/locations.ts';
import type { Program } from '../../model/program.ts';
import { type Frame, findOwnPlace } from '../source-place.ts';
import { GO_TRACES } from './go.ts';
import { JVM_TRACES } from './jvm.ts';
import { NODE_TRACES } from './node.ts';
import { PYTHON_TRACES } from './python.ts';
import { RUST_TRACES } from './rust.ts';
import type { TraceFormat } from './trace.ts';

const FORMATS: Readonly<Partial<Record<Family, TraceFormat>>> = {
  python: PYTHON_TRACES,
  java: JVM_TRACES,
  kotlin: JVM_TRACES,
  rust: RUST_TRACES,
  go: GO_TRACES,
  node: NODE_TRACES,
};
const LONGEST_MESSAGE = 200;

function endedAsAfterTrace(ending: Ending, { endings }: TraceFormat): boolean {
  return (
    ending.kind !== 'stopped' && endings.includes(ending.kind === 'exited' ? ending.code : ending.signal)
  );
}

/** One line, since a message may quote a whole input. */
function shortenMessage(message: string): string {
  const characters = [...message.trim().replace(/\s*\n\s*/g, ' ')];
  const shown = characters.slice(0, LONGEST_MESSAGE).join('');
  return characters.length > LONGEST_MESSAGE ? `${shown}…` : shown || 'no message was given';
}

function listRepeated(frames: readonly Frame[]): Frame[] {
  const keys = frames.map(({ path, line, column }): string => `${path}:${line}:${column}`);
  return frames.filter((_, index): boolean => keys.includes(keys[index] ?? '', index + 1));
}

/** The pool shortens the paths in a crashed run's standard error. */
function findPlace(frames: readonly Frame[], program: Program): SourcePlace | null {
  const sourcePaths = new Map(program.sourcePaths.map((path) => [displayPath(path), path]));
  const located = frames.map(
    (frame): Frame => ({ ...frame, path: sourcePaths.get(frame.path) ?? frame.path }),
  );
  return findOwnPlace(located, program);
}

/** The exception or panic that a run died of, at the innermost line of the user's source. Null if it had none. */
export function diagnoseTrace(
  program: Program,
  { family }: Pick<Language, 'family'>,
  { ending, stderr }: Pick<Execution, 'ending' | 'stderr'>,
): Diagnosis | null {
  const format = FORMATS[family];
  if (format === undefined) return null;

  // A runtime colours what it writes to the terminal of `run`.
  // A pattern's dot stops at Unicode's separators too, which a quoted line of the source may hold.
  const text = stripVTControlCharacters(stderr)
    .replaceAll('\r\n', '\n')
    .replace(/[\u2028\u2029]/g, ' ');

  // What fails after a thread has died is most often a consequence.
  const traces = format.read(text, program);
  const trace =
    traces.find(({ isInThread }) => isInThread) ??
    (endedAsAfterTrace(ending, format) ? traces.at(-1) : undefined);
  if (trace === undefined) return null;

  const { title, frames } = trace;
  const message = shortenMessage(trace.message);
  const [, kind = 'exception'] = format.kinds.find(([pattern]) => pattern.test(`${title}: ${message}`)) ?? [];
  if (kind !== 'recursion') return { kind, title, message, ...findPlace(frames, program) };

  // The stack runs out on any line, and the one to show is the call that repeats. One call with a huge list of
  // arguments can fill it too, and is no recursion.
  const repeated = listRepeated(frames);
  const isSingleCall = family === 'node' && repeated.length === 0;
  return {
    kind: isSingleCall ? 'exception' : kind,
    title,
    message,
    ...findPlace([...repeated, ...frames], program),
  };
}
