import type { SourcePlace } from '../../model/diagnosis.ts';
import type { Program } from '../../model/program.ts';
import { type Frame, findOwnPlace } from '../source-place.ts';

/** Keeps the frames of each stack that lie in the user's sources. The same line is always the same object. */
export function keepOwnLines(stacks: readonly (readonly Frame[])[], program: Program): SourcePlace[][] {
  const places = new Map<string, SourcePlace[]>();

  function locate(frame: Frame): SourcePlace[] {
    const key = `${frame.path}:${frame.line}`;
    const known = places.get(key);
    if (known !== undefined) return known;

    // Kotlin numbers the lines of inlined library code past the end of the file.
    const place = findOwnPlace([frame], program);
    const found = place?.sourceLine === undefined ? [] : [place];
    places.set(key, found);
    return found;
  }

  return stacks.map((frames): SourcePlace[] => frames.flatMap(locate));
}

export function findCommonest(places: readonly SourcePlace[]): { place: SourcePlace; count: number } | null {
  const counts = new Map<SourcePlace, number>();
  for (const place of places) counts.set(place, (counts.get(place) ?? 0) + 1);

  const [commonest] = [...counts].sort(([, left], [, right]): number => right - left);
  return commonest === undefined ? null : { place: commonest[0], count: commonest[1] };
}
