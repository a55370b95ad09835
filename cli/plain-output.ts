import { InterruptedError } from '../model/error.ts';
import type { JobControl } from '../model/event.ts';
import { option } from '../model/option-table.ts';
import { printable } from '../model/printable.ts';
import { interruptedReport, REPORT_SCHEMA } from '../model/report.ts';
import { renderJson } from '../report/json.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { wasInterrupted, withInterrupt } from './interrupt.ts';
import { printError, writeStdout } from './streams.ts';

export const JSON_OPTION = option('switch', '--json', 'Options', 'Print the result as JSON');

/** The result of a command that gives no verdict, such as `gen` or `list`. */
export interface PlainResult {
  /** The fields of its JSON. */
  readonly fields: object;
  /** Printed without --json. Control codes in a string are escaped, and bytes are written as they are. */
  readonly text: string | Uint8Array;
  /** For stderr, and the JSON's `notices`. */
  readonly notices?: readonly string[];
}

/** Prints the result of a command that gives no verdict, and resolves to its exit code. */
export function runPlain(
  json: boolean | undefined,
  work: (control: JobControl) => Promise<PlainResult>,
): Promise<number> {
  return withInterrupt(async (signal: AbortSignal): Promise<number> => {
    try {
      const { fields, text, notices = [] } = await work({ emit: (): void => {}, signal });
      if (await wasInterrupted(signal)) signal.throwIfAborted();
      if (json) await writeStdout(renderJson({ schema: REPORT_SCHEMA, ok: true, ...fields, notices }));
      else {
        notices.forEach(printError);
        await writeStdout(typeof text === 'string' ? printable(text) : text);
      }
      return EXIT_CODES.passed;
    } catch (error) {
      if (!(error instanceof InterruptedError || (await wasInterrupted(signal)))) throw error;
      if (json) await writeStdout(renderJson(interruptedReport()));
      return EXIT_CODES.interrupted;
    }
  });
}
