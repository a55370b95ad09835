import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { SourcePlace } from '../model/diagnosis.ts';
import { displayPath } from '../model/locations.ts';
import type { Program } from '../model/program.ts';

/** A frame of a stack, as a runtime printed it. */
export interface Frame {
  /** Absolute, or a bare file name where the runtime gives no more, as the JVM does. */
  readonly path: string;
  readonly line: number;
  readonly column?: number;
}

const LONGEST_SOURCE_LINE = 200;

function findSourcePath(path: string, { sourcePaths, copies = [] }: Program): string | undefined {
  const isMeant = (known: string): boolean => known === path || basename(known) === path;
  return copies.find((copy) => isMeant(copy.path))?.origin ?? sourcePaths.find(isMeant);
}

/** A lone CR ends a line in every language but Go and Rust. */
function splitLines(text: string, { language }: Program): string[] {
  return text.split(language?.family === 'go' || language?.family === 'rust' ? /\r?\n/ : /\r\n?|\n/);
}

/** The first of the frames, innermost first, that lies in the program's own sources. */
export function findOwnPlace(frames: Iterable<Frame>, program: Program): SourcePlace | null {
  for (const { path, line, column } of frames) {
    const sourcePath = findSourcePath(path, program);
    if (sourcePath === undefined) continue;

    const text = splitLines(new TextDecoder().decode(readFileSync(sourcePath)), program)[line - 1];
    const sourceLine = text?.trimEnd().slice(0, LONGEST_SOURCE_LINE);
    return {
      file: displayPath(sourcePath),
      line,
      ...(column && { column }),
      ...(sourceLine && { sourceLine }),
    };
  }
  return null;
}

/** The call that makes a recursion: the innermost line that is on the stack at least this often. */
export function findRepeatedPlace(places: readonly SourcePlace[], leastCount: number): SourcePlace | null {
  const countFrames = ({ file, line }: SourcePlace): number =>
    places.filter((place): boolean => place.file === file && place.line === line).length;
  return places.find((place): boolean => countFrames(place) >= leastCount) ?? null;
}
