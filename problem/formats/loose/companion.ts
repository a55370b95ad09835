import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { contentChunks, textContent } from '../../../model/content.ts';
import { UserError } from '../../../model/error.ts';
import { parseJsonWithinLimits } from '../../../model/json-data.ts';
import { type Limits, MEBIBYTE } from '../../../model/limits.ts';
import { displayPath } from '../../../model/locations.ts';
import type { JudgeOptions } from '../../../model/options.ts';
import { type Judging, SAMPLE_GROUP, type TestCase } from '../../../model/problem.ts';
import { readTextFile } from '../../../model/text-file.ts';

/** What Competitive Companion sends, and cph saves as `.prob`. */
export interface CompanionFile {
  readonly name?: unknown;
  readonly url?: unknown;
  readonly languages?: { readonly java?: { readonly mainClass?: unknown } };
  readonly batch?: { readonly id?: unknown; readonly size?: unknown };
  readonly tests?: readonly ({ readonly input?: unknown; readonly output?: unknown } | null)[];
  readonly timeLimit?: unknown;
  readonly memoryLimit?: unknown;
  readonly interactive?: unknown;
  readonly customCheckerPath?: unknown;
  readonly input?: { readonly type?: unknown; readonly pattern?: unknown; readonly fileName?: unknown };
  readonly output?: { readonly fileName?: unknown };
}

export interface Sample {
  readonly input: string;
  readonly output: string;
}

export interface CompanionProblem {
  readonly cases: readonly TestCase[];
  readonly limits: Partial<Limits>;
  readonly judging: Partial<Judging>;
}

export const COMPANION_EXTENSION = /\.(json|prob)$/i;
export const LARGEST_COMPANION_BYTES = 16 * MEBIBYTE;
const SEARCHED_BYTES = 256 * MEBIBYTE;
/** What is kept of one piece of a file, for a match that ends in the next. */
const OVERLAP_BYTES = 64 * 1024;

function holdsTests(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;

  // A file that is too large, or in UTF-16, is found too, so that it is refused by name and not passed over.
  let [text, searchedBytes] = ['', 0];
  for (const chunk of contentChunks({ kind: 'file', path })) {
    text = text.slice(-OVERLAP_BYTES) + Buffer.from(chunk).toString('latin1').replaceAll('\0', '');
    if (/"tests"\s*:\s*\[\s*\{[^{}]*?"(input|output)"\s*:/.test(text)) return true;
    // A large list of data is not worth reading through.
    if (searchedBytes === 0 && /^\s*\[/.test(text)) break;
    searchedBytes += chunk.length;
    if (searchedBytes >= SEARCHED_BYTES) break;
  }
  return false;
}

/** Returns the absolute paths of the files, among `paths` and in `.cph/`, that hold a problem. */
export function findCompanionFiles(folder: string, paths: readonly string[]): string[] {
  const cphFolder = join(folder, '.cph');
  const saved = existsSync(cphFolder) ? readdirSync(cphFolder).map((name) => `.cph/${name}`) : [];
  return [...paths, ...saved]
    .filter((path) => COMPANION_EXTENSION.test(path) && !basename(path).startsWith('._'))
    .map((path) => join(folder, path))
    .filter(holdsTests);
}

function parseCompanion(path: string): CompanionFile {
  try {
    return parseJsonWithinLimits(readTextFile(path, LARGEST_COMPANION_BYTES), path) ?? {};
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new UserError(
      `${displayPath(path)} is not valid JSON: ${error.message}`,
      'Save the problem again.',
    );
  }
}

function endLine(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

function readFileName(stream: CompanionFile['input']): string | null {
  return typeof stream?.fileName === 'string' ? basename(stream.fileName) : null;
}

/** Returns 0 if the site gave no limit. */
function parseLimit(path: string, file: CompanionFile, key: 'timeLimit' | 'memoryLimit'): number {
  const value = file[key] ?? 0;
  const limit = typeof value === 'string' || typeof value === 'number' ? Number(value) : Number.NaN;
  if (Number.isFinite(limit) && limit >= 0) return limit;

  throw new UserError(
    `${displayPath(path)}: "${key}" is not a number of ${key === 'timeLimit' ? 'milliseconds' : 'megabytes'}.`,
    'Write it as a plain number, or remove it.',
  );
}

/** Refuses what the file asks for and judgekit cannot do by itself, unless the options stand in for it. */
function refuseUnread(path: string, file: CompanionFile, { checker, compare, files }: JudgeOptions): void {
  const { customCheckerPath, input, output } = file;
  if (typeof customCheckerPath === 'string' && customCheckerPath.trim() !== '' && !(checker ?? compare)) {
    const shown = displayPath(customCheckerPath);
    throw new UserError(
      `${displayPath(path)} names the checker ${shown}, which judgekit does not run unasked.`,
      `Add --checker ${shown} --protocol oj, which passes the answer's path after the two that cph passes. To judge without it, add --mode lines.`,
    );
  }

  if (input?.type === 'regex' && files === undefined) {
    throw new UserError(
      `${displayPath(path)} gives its input file as the pattern ${input.pattern}, not by name.`,
      `Add --files NAME,${readFileName(output) ?? '-'} with the name that the solution opens, or --files=-,- if it uses stdin and stdout.`,
    );
  }
}

/** `path` is the file that it came from, or what else messages should call it. */
export function readSamples(path: string, { tests }: CompanionFile): Sample[] {
  if (!Array.isArray(tests)) {
    throw new UserError(
      `${displayPath(path)} has no list of "tests".`,
      'Name a file that Competitive Companion or cph saved, or a folder of cases.',
    );
  }

  return tests.map((test, index): Sample => {
    if (typeof test?.input === 'string' && typeof test.output === 'string')
      return { input: endLine(test.input), output: endLine(test.output) };
    throw new UserError(
      `${displayPath(path)}: test ${index + 1} lacks the text of its "input" or its "output".`,
      'Add it, or remove the test.',
    );
  });
}

export function readLimits(path: string, file: CompanionFile): Partial<Limits> {
  const cpuMs = parseLimit(path, file, 'timeLimit');
  const memoryMebibytes = parseLimit(path, file, 'memoryLimit');
  return {
    ...(cpuMs > 0 && { cpuMs }),
    ...(memoryMebibytes > 0 && { memoryBytes: Math.round(memoryMebibytes * MEBIBYTE) }),
  };
}

export function readCompanion(path: string, options: JudgeOptions = {}): CompanionProblem {
  const file = parseCompanion(path);
  const samples = readSamples(path, file);
  if (file.interactive === true) {
    throw new UserError(
      `${displayPath(path)} is an interactive problem, whose samples cannot be judged as cases.`,
      "Put the interactor's inputs in another folder, and use -p FOLDER --interactor FILE.",
    );
  }
  refuseUnread(path, file, options);

  return {
    cases: samples.map(
      ({ input, output }, index): TestCase => ({
        name: `${SAMPLE_GROUP}/${index + 1}`,
        group: SAMPLE_GROUP,
        origin: { kind: 'stored', input: textContent(input), answer: textContent(output) },
      }),
    ),
    limits: readLimits(path, file),
    judging: { inputFileName: readFileName(file.input), outputFileName: readFileName(file.output) },
  };
}
