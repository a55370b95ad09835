import type { Diagnosis, SourcePlace } from '../../model/diagnosis.ts';
import type { Program } from '../../model/program.ts';
import type { Frame } from '../source-place.ts';
import { keepOwnLines } from './own-lines.ts';
import type { Profile, Sample } from './sampler.ts';

/** Fewer samples than this say nothing. */
const LEAST_SAMPLES = 10;

function takeLaterHalf<T>(items: readonly T[]): readonly T[] {
  return items.slice(Math.floor(items.length / 2));
}

/** Whether the later half of a run still went largely into reading the input. */
export function isStillReading(samples: readonly Sample[]): boolean {
  const marks = takeLaterHalf(samples).map(({ inputMark }): number => inputMark);
  return new Set(marks).size > Math.max(1, marks.length / 4);
}

function findCommonest(places: readonly SourcePlace[]): { place: SourcePlace; count: number } | null {
  const counts = new Map<SourcePlace, number>();
  for (const place of places) counts.set(place, (counts.get(place) ?? 0) + 1);

  const [commonest] = [...counts].sort(([, left], [, right]): number => right - left);
  return commonest === undefined ? null : { place: commonest[0], count: commonest[1] };
}

/** Each stack is charged to its innermost line of the user's. */
function findHotLine(
  stacks: readonly (readonly Frame[])[],
  program: Program,
): (Omit<Diagnosis, 'title' | 'message'> & { readonly percent: number }) | null {
  const innermost = keepOwnLines(stacks, program).flatMap((places) => places.slice(0, 1));
  const hottest = findCommonest(innermost);
  if (hottest === null || innermost.length < LEAST_SAMPLES) return null;
  return { kind: 'slow', ...hottest.place, percent: Math.round((100 * hottest.count) / innermost.length) };
}

/** Of a run that was cut short only the later half counts, as the earlier one holds the reading and the set-up. */
export function findSlowLine(profile: Profile, program: Program, wasCutShort: boolean): Diagnosis | null {
  const stacks = profile.exactStacks ?? profile.samples.map(({ frames }) => frames);
  const hot = findHotLine(wasCutShort ? takeLaterHalf(stacks) : stacks, program);
  if (hot === null) return null;

  const { percent, ...diagnosis } = hot;
  const where = profile.isCoarse ? 'on this line or in its loop' : 'on this line';
  const when = wasCutShort && isStillReading(profile.samples) ? ', while the input was still being read' : '';
  return { ...diagnosis, title: 'slow code', message: `${percent}% of the samples fell ${where}${when}` };
}

export function findWaitingLine({ samples }: Profile, program: Program): Diagnosis | null {
  const later = takeLaterHalf(samples);
  const stacks = later.filter(({ isWaiting }): boolean => isWaiting).map(({ frames }) => frames);
  const hot = stacks.length > later.length / 2 ? findHotLine(stacks, program) : null;
  if (hot === null) return null;

  const { percent, ...diagnosis } = hot;
  return { ...diagnosis, title: 'waiting', message: `${percent}% of the idle samples fell on this line` };
}
