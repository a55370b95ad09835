import { basename } from 'node:path';
import { isPackaged } from '../../languages/native/includes.ts';
import type { Diagnosis, SourcePlace } from '../../model/diagnosis.ts';
import type { Execution } from '../../model/execution.ts';
import type { Program } from '../../model/program.ts';
import { type Frame, findOwnPlace } from '../source-place.ts';

// Reads the report with which languages/native/checks.h ends a checked run.

/** What happened, without where. */
export type Cause = Pick<Diagnosis, 'kind' | 'title' | 'message'>;

export interface Report {
  readonly text: string;
  /** The program's own frames where the check failed, innermost first. */
  readonly places: readonly SourcePlace[];
  /** Where the memory that it used was freed, if that is the fault. */
  readonly freedPlace: SourcePlace | null;
}

/** Leaves out the functions, since a template's name can fill a report by itself. */
export const STACK_FORMAT = '@%s:%l:%c';

const OPENING = '\n==judgekit: a check failed==\n';
const EXIT_CODE = 113;
const FRAME = /^@(.+):(\d+):(\d+)$/gm;
const STACK = /(?:^@.*\n)+/m;
const ABORT = /ERROR: AddressSanitizer: ABRT/;
/** In a program that is built without our changes to the library's checks, they print this and then abort. */
const LIBRARY_MESSAGE = /include\/c\+\+\/\S+:\d+:[\s\S]*/;
const FREEING_STACK = /^freed by .*\n((?:@.*\n)+)/m;

/** A compiler names a file from the folder of the build, and a cached build may come from a copy in another folder. */
export function locateFrame(frame: Frame, program: Program): SourcePlace | null {
  const moved = isPackaged(frame.path) ? [] : [{ ...frame, path: basename(frame.path) }];
  return findOwnPlace([frame, ...moved], program);
}

function listPlaces(stack: string, program: Program): SourcePlace[] {
  return [...stack.matchAll(FRAME)].flatMap(([, path = '', line, column]) =>
    line === '0' ? [] : (locateFrame({ path, line: Number(line), column: Number(column) }, program) ?? []),
  );
}

/** Null unless a check ended the run, whatever else the program has printed. */
export function readReport({ ending, stderr }: Execution, program: Program): Report | null {
  const start = stderr.lastIndexOf(OPENING);
  if (ending.kind !== 'exited' || ending.code !== EXIT_CODE || start < 0) return null;

  const text = stderr.slice(start + OPENING.length);
  // The check of arithmetic gives its own place, with a column, above its words.
  const checkedAt = text.startsWith('@') ? text.slice(0, text.indexOf('\n') + 1) : '';
  const stack = STACK.exec(text.slice(checkedAt.length))?.[0] ?? '';
  const libraryMessage = ABORT.test(text) ? (LIBRARY_MESSAGE.exec(stderr.slice(0, start))?.[0] ?? '') : '';
  return {
    text: libraryMessage + text,
    places: listPlaces(checkedAt + stack, program),
    freedPlace: listPlaces(FREEING_STACK.exec(text)?.[1] ?? '', program)[0] ?? null,
  };
}

/** The groups of a match, with '' for one that took no part. */
type Words = (...groups: string[]) => string;

export type Rule = readonly [pattern: RegExp, kind: Cause['kind'], title: string, message: Words];

/** The cause that the first matching rule gives. */
export function applyRules(rules: readonly Rule[], text: string): Cause | null {
  for (const [pattern, kind, title, message] of rules) {
    const groups = pattern.exec(text)?.slice(1);
    if (groups) return { kind, title, message: message(...groups.map((group): string => group ?? '')) };
  }
  return null;
}

export function count(amount: number | string, noun: string): string {
  return `${amount} ${noun}${Number(amount) === 1 ? '' : 's'}`;
}
