import { split } from 'shlex';
import { UserError } from '../model/error.ts';

/** Words as the platform's shell would split them. `source` names the flag or key that the text came from. */
export function splitWords(text: string, source: string): string[] {
  try {
    // On Windows a backslash parts folders and escapes nothing.
    return split(process.platform === 'win32' ? text.replaceAll('\\', '\\\\') : text);
  } catch {
    throw new UserError(`${source}: a quote or an escape is left open in: ${text}`, 'Close it.');
  }
}
