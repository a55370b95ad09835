import { type BulkDraw, createDraw, REJECTION } from './draw.ts';
import type { Cut, DrawRecord, Entry } from './record.ts';
import { FULL_REACH, type Reach } from './search/schedule.ts';
import type { Shape } from './search/shapes.ts';
import { BulkSource } from './sources/bulk.ts';
import { ReplaySource } from './sources/replay.ts';
import { SearchSource, TOO_LARGE } from './sources/search.ts';
import { MOST_SHAPE_ITEMS, Resize, ShapeSource } from './sources/shape.ts';
import type { DrawSource } from './sources/source.ts';

/** Where an input's draws come from. It is plain data, so that it can be sent to a worker. */
export type DrawPlan =
  /** Uniform draws, whose bytes are the same in every release. */
  | { readonly kind: 'seed'; readonly seed: string; readonly isRecorded?: boolean }
  /** Draws that favour edge cases. They may change between releases. */
  | { readonly kind: 'search'; readonly seed: string; readonly reach: Reach; readonly isRecorded?: boolean }
  /** The largest input in a shape. `size` limits how far a size lies above its least. */
  | {
      readonly kind: 'shape';
      readonly seed: string;
      readonly shape: Shape;
      readonly size?: number;
      readonly isRecorded?: boolean;
    }
  /** The draws of a record, perhaps edited. A replay is always recorded. */
  | { readonly kind: 'replay'; readonly record: DrawRecord; readonly cut?: Cut };

/** `Text` is what the generator returns: a string, its bytes, or the arguments of a program that prints it. */
export interface Drawn<Text = string> {
  readonly text: Text;
  readonly record?: DrawRecord;
}

type Generate<Text> = (draw: BulkDraw) => Text;

function drawFrom<Text>(
  generate: Generate<Text>,
  source: DrawSource,
  isRecorded = false,
): Drawn<Text> | null {
  const record: Entry[] | null = isRecorded ? [] : null;
  try {
    const text = generate(createDraw(source, record));
    return record === null ? { text } : { text, record };
  } catch (error) {
    if (error === REJECTION) return null;
    throw error;
  }
}

/** Draws an input for a search, halving the reach until the input is small enough. */
function drawForSearch<Text>(
  generate: Generate<Text>,
  { seed, reach, isRecorded }: Extract<DrawPlan, { kind: 'search' }>,
): Drawn<Text> | null {
  const maxItems = 8 * reach.size + 256;
  for (let { size } = reach; ; size = Math.floor(size / 2)) {
    try {
      return drawFrom(generate, new SearchSource(seed, { ...reach, size }, maxItems), isRecorded);
    } catch (error) {
      if (error !== TOO_LARGE) throw error;
    }
  }
}

/** Draws an input in a shape, again and again until its sizes suit the shape and it fits in memory. */
function drawShape<Text>(
  generate: Generate<Text>,
  { seed, shape, size = FULL_REACH.size, isRecorded }: Extract<DrawPlan, { kind: 'shape' }>,
): Drawn<Text> | null {
  const pins = new Map<number, number>();
  for (let reach = size; ; ) {
    try {
      return drawFrom(generate, new ShapeSource(seed, shape, reach, pins), isRecorded);
    } catch (error) {
      if (error instanceof Resize) pins.set(error.sizeIndex, error.value);
      else if (error !== TOO_LARGE) throw error;
      else if (reach === 0) return null;
      else reach = Math.floor(Math.min(reach, MOST_SHAPE_ITEMS) / 4);
    }
  }
}

/**
 * Runs a generator once. Returns null if it rejects its draws. Any other error that it throws is passed on.
 */
export function drawInput<Text>(generate: Generate<Text>, plan: DrawPlan): Drawn<Text> | null {
  switch (plan.kind) {
    case 'seed':
      return drawFrom(generate, new BulkSource(plan.seed), plan.isRecorded);
    case 'search':
      return drawForSearch(generate, plan);
    case 'shape':
      return drawShape(generate, plan);
    case 'replay':
      return drawFrom(generate, new ReplaySource(plan.record, plan.cut ?? null), true);
  }
}
