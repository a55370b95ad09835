import type { Family, Language } from '../../languages/languages.ts';
import type { Diagnosis } from '../../model/diagnosis.ts';
import type { Execution } from '../../model/execution.ts';
import type { Program } from '../../model/program.ts';
import { findOwnPlace } from '../source-place.ts';
import { PYTHON_TRACES } from './python.ts';
import type { TraceFormat } from './trace.ts';

const FORMATS: Readonly<Partial<Record<Family, TraceFormat>>> = { python: PYTHON_TRACES };

/** The exception or panic that a run died of, at the innermost line of the user's source. Null if it had none. */
export function diagnoseTrace(
  program: Program,
  { family }: Pick<Language, 'family'>,
  { ending, stderr }: Pick<Execution, 'ending' | 'stderr'>,
): Diagnosis | null {
  const format = FORMATS[family];
  if (format === undefined) return null;

  const traces = format.read(stderr.replaceAll('\r\n', '\n'));
  const hasDied =
    ending.kind !== 'stopped' &&
    format.endings.includes(ending.kind === 'exited' ? ending.code : ending.signal);
  const trace = traces.find(({ isInThread }) => isInThread) ?? (hasDied ? traces.at(-1) : undefined);
  if (trace === undefined) return null;

  const { title, message, frames } = trace;
  const [, kind = 'exception'] = format.kinds.find(([pattern]) => pattern.test(`${title}: ${message}`)) ?? [];
  return { kind, title, message: message || 'nothing caught it', ...findOwnPlace(frames, program) };
}
