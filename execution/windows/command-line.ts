import { win32 } from 'node:path';
import which from 'which';
import type { ProcessRequest } from '../driver.ts';

export interface Command {
  readonly executablePath: string;
  readonly line: string;
}

/** Quotes a word so that the C runtime reads it back. Backslashes are special only before a quote. */
export function quoteWord(word: string): string {
  // MinGW's runtime expands a pattern that is not in quotes, and a batch file splits at `=` and `,`.
  if (/^[\w+./:@\\-]+$/.test(word)) return word;
  return `"${word.replace(/(\\*)("|$)/g, (_, slashes, quote): string => `${slashes}${slashes}${quote && '\\"'}`)}"`;
}

/** cmd.exe reads the line first, and a caret keeps each of its special characters plain. */
function quoteBatchWord(word: string): string {
  // A doubled quote leaves the word inside quotes when the script passes it on.
  return quoteWord(word)
    .replace(/\\"(?!$)/g, '""')
    .replace(/["%&()<>^|]/g, '^$&');
}

function readVariable(environment: ProcessRequest['environment'], name: string): string | undefined {
  return Object.entries(environment).findLast(([key]) => key.toUpperCase() === name)?.[1];
}

function findExecutable(name: string, { environment, workingFolder }: ProcessRequest): string | null {
  const path = /[\\/]/.test(name) ? win32.resolve(workingFolder, name) : name;
  // The aliases of the Microsoft Store can be started, but not looked at.
  if (win32.isAbsolute(path) && /\.exe$/i.test(path)) return path;

  const options = { path: readVariable(environment, 'PATH'), pathExt: '.COM;.EXE;.BAT;.CMD' };
  const found = which.sync(path, { ...options, nothrow: true });
  return found && win32.resolve(found);
}

/** Windows gives a program one line, which the program splits by itself. */
export function buildCommand(request: ProcessRequest): Command | { readonly startFailure: string } {
  const [name = '', ...args] = request.words;
  const path = findExecutable(name, request);
  if (path === null) return { startFailure: `${name} was not found, or is no Windows program.` };
  if (!/\.(bat|cmd)$/i.test(path))
    return { executablePath: path, line: [path, ...args].map(quoteWord).join(' ') };

  if (args.some((word) => /[\r\n]/.test(word)))
    return { startFailure: 'a batch file cannot take an argument that holds a line break.' };
  const shellPath = process.env.COMSPEC ?? 'C:\\Windows\\System32\\cmd.exe';
  const script = [`"${path}"`, ...args.map(quoteBatchWord)].join(' ');
  return { executablePath: shellPath, line: `${quoteWord(shellPath)} /d /v:off /s /c "${script}"` };
}

/** Windows wants the names sorted, and ignores their case, so a later `PATH` replaces an earlier `Path`. */
export function buildEnvironmentBlock(environment: ProcessRequest['environment']): Buffer {
  const entries = new Map(
    Object.entries(environment).map(([name, value]) => [name.toUpperCase(), `${name}=${value}\0`]),
  );
  const sorted = [...entries.keys()].sort().map((name) => entries.get(name));
  return Buffer.from(`${sorted.join('')}\0\0`, 'utf16le');
}
