import { win32 } from 'node:path';
import { UserError } from '../../model/error.ts';
import { parseJsonWithinLimits } from '../../model/json-data.ts';
import type { Limits } from '../../model/limits.ts';
import { printable } from '../../model/printable.ts';
import { parseDurationMs, parseSizeBytes } from '../../model/units.ts';
import {
  type CompanionFile,
  readLimits,
  readSamples,
  type Sample,
} from '../../problem/formats/loose/companion.ts';
import { isClassName } from './names.ts';

/** A problem from Competitive Companion, with every field checked. */
export interface ReceivedProblem {
  readonly name: string;
  readonly url: string;
  readonly isInteractive: boolean;
  readonly samples: readonly Sample[];
  readonly limits: Partial<Limits>;
  readonly files: { readonly input?: string; readonly output?: string };
  /** Set where the judge gives a pattern in place of the input file's name. `files` is empty then. */
  readonly inputPattern: string | null;
  readonly javaClass: string;
}

/** The problems of one click. */
export interface Batch {
  readonly id: string;
  readonly size: number;
}

const REQUEST = 'The request';
const MOST_SAMPLES = 1000;
const LONGEST_NAME = 200;
const LONGEST_URL = 4000;
const LONGEST_FILE_NAME_BYTES = 255;

export function parseRequest(body: Uint8Array): CompanionFile {
  try {
    return parseJsonWithinLimits(new TextDecoder().decode(body), REQUEST) ?? {};
  } catch (error) {
    throw error instanceof SyntaxError ? new UserError(`${REQUEST} is not valid JSON.`) : error;
  }
}

/** Null for a problem that comes alone. */
export function readBatch({ batch }: CompanionFile): Batch | null {
  const { id, size } = batch ?? {};
  const isSeveral = typeof size === 'number' && Number.isSafeInteger(size) && size > 1;
  return typeof id === 'string' && isSeveral ? { id: id.slice(0, LONGEST_NAME), size } : null;
}

function flatten(text: string, length: number): string {
  return printable(text.replace(/\s+/g, ' ').trim().slice(0, length));
}

/** A folder in the name is the judge's own, and means nothing here. */
function readFileName(stream: CompanionFile['input']): string | undefined {
  const given = stream?.fileName ?? '';
  if (given === '') return undefined;

  const name = typeof given === 'string' ? win32.basename(given).trim() : '';
  const isPlain = !/^\.*$|\p{Cc}/u.test(name) && printable(name) === name;
  if (isPlain && Buffer.byteLength(name) <= LONGEST_FILE_NAME_BYTES) return name;
  throw new UserError(`${REQUEST} has a "fileName" that no file can have.`);
}

function readFiles(file: CompanionFile): ReceivedProblem['files'] {
  const [input, output] = [readFileName(file.input), readFileName(file.output)];
  if (input === undefined || input !== output) return { input, output };
  throw new UserError(`${REQUEST} names ${input} as both the input and the output file.`);
}

/** Holds the limits to the ranges that a problem file may have. */
function checkLimits({ cpuMs, memoryBytes }: Partial<Limits>): Partial<Limits> {
  return {
    ...(cpuMs !== undefined && { cpuMs: parseDurationMs(`${cpuMs}ms`, 'timeLimit') }),
    ...(memoryBytes !== undefined && { memoryBytes: parseSizeBytes(`${memoryBytes}B`, 'memoryLimit') }),
  };
}

export function readReceivedProblem(file: CompanionFile): ReceivedProblem {
  const { name, url, interactive = false, input, languages } = file;
  if (typeof name !== 'string' || typeof url !== 'string')
    throw new UserError(
      `${REQUEST} is not a problem from Competitive Companion: it lacks a "name" or a "url".`,
    );
  if (url.length > LONGEST_URL)
    throw new UserError(`${REQUEST} has a "url" of more than ${LONGEST_URL} characters.`);
  if (typeof interactive !== 'boolean')
    throw new UserError(`${REQUEST}: "interactive" is neither true nor false.`);

  const samples = readSamples(REQUEST, file);
  if (samples.length > MOST_SAMPLES) throw new UserError(`${REQUEST} has more than ${MOST_SAMPLES} samples.`);

  const pattern = typeof input?.pattern === 'string' ? input.pattern : '';
  const inputPattern = input?.type === 'regex' ? flatten(pattern, LONGEST_NAME) : null;
  const mainClass = languages?.java?.mainClass;

  return {
    name: flatten(name, LONGEST_NAME),
    url: flatten(url, LONGEST_URL),
    isInteractive: interactive,
    samples,
    limits: checkLimits(readLimits(REQUEST, file)),
    files: interactive || inputPattern !== null ? {} : readFiles(file),
    inputPattern,
    javaClass: typeof mainClass === 'string' && isClassName(mainClass) ? mainClass : 'Main',
  };
}
