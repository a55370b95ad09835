import { memoize } from '../../cache/memoize.ts';
import type { SourcePlace } from '../../model/diagnosis.ts';
import type { Program } from '../../model/program.ts';
import { locateFrame } from '../native/report.ts';
import { type Frame, findOwnPlace } from '../source-place.ts';

function findLonePlace(frame: Frame, program: Program): SourcePlace | null {
  return findOwnPlace([frame], program);
}

/** Keeps the frames of each stack that lie in the user's sources. The same line is always the same object. */
export function keepOwnLines(stacks: readonly (readonly Frame[])[], program: Program): SourcePlace[][] {
  const toPlace = program.language?.family === 'native' ? locateFrame : findLonePlace;
  const places = new Map<string, SourcePlace[]>();

  const locate = ({ path, line }: Frame): SourcePlace[] =>
    memoize(places, `${path}:${line}`, (): SourcePlace[] => {
      const place = line > 0 ? toPlace({ path, line }, program) : null;
      return place === null ? [] : [place];
    });

  return stacks.map((frames): SourcePlace[] => frames.flatMap(locate));
}
