import type { Diagnosed, Diagnosis } from '../model/diagnosis.ts';
import { clip, printableName } from './summary.ts';

const MESSAGE_CHARACTERS = 300;

/** A cause as every report words it. Each part is one line, with no control codes. */
export interface CauseWords {
  readonly label: 'Cause' | 'Possible cause' | 'Not diagnosed';
  readonly sentence: string;
  /** The line of the source, after its number. */
  readonly quote: string | null;
}

/** `file:line:column` is the form that terminals and editors turn into a link. */
function formatPlace({ file, line, column }: Diagnosis): string {
  if (file === undefined) return '';
  return ` at ${[file, line, line && column].filter(Boolean).join(':')}`;
}

/** Null where no cause was looked for, or none was found. */
export function wordCause({ diagnosis, undiagnosed }: Diagnosed): CauseWords | null {
  if (diagnosis === undefined)
    return undiagnosed ? { label: 'Not diagnosed', sentence: printableName(undiagnosed), quote: null } : null;

  const { title, message, line, sourceLine, isPossible } = diagnosis;
  const code = sourceLine?.trim().replaceAll('\t', ' ');
  return {
    label: isPossible ? 'Possible cause' : 'Cause',
    sentence: printableName(`${title}${formatPlace(diagnosis)}, ${clip(message.trim(), MESSAGE_CHARACTERS)}`),
    quote: line && code ? `${line} | ${printableName(code)}` : null,
  };
}

/** The cause as plain text, with its line of the source below. Empty where there is none. */
export function describeCause(failure: Diagnosed): string {
  const words = wordCause(failure);
  if (words === null) return '';
  return `${words.label}: ${words.sentence}${words.quote === null ? '' : `\n ${words.quote}`}`;
}
