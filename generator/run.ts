import type { Draw } from '../model/draw.ts';
import { createDraw, REJECTION } from './draw.ts';
import type { Cut, DrawRecord, Entry } from './record.ts';
import { ReplaySource } from './sources/replay.ts';
import type { Source } from './sources/source.ts';
import { UniformSource } from './sources/uniform.ts';

/** Where an input's draws come from. It is plain data, so that it can be sent to a worker. */
export type DrawPlan =
  /** Uniform draws, whose bytes are the same in every release. */
  | { readonly kind: 'seed'; readonly seed: string; readonly isRecorded?: boolean }
  /** The draws of a record, perhaps edited. A replay is always recorded. */
  | { readonly kind: 'replay'; readonly record: DrawRecord; readonly cut?: Cut };

export interface Drawn {
  readonly text: string;
  readonly record?: DrawRecord;
}

function sourceOf(plan: DrawPlan): Source {
  switch (plan.kind) {
    case 'seed':
      return new UniformSource(plan.seed);
    case 'replay':
      return new ReplaySource(plan.record, plan.cut ?? null);
  }
}

/** Null where the generator rejects its draws. Anything else that it throws is its own fault, and is passed on. */
export function drawInput(generate: (draw: Draw) => string, plan: DrawPlan): Drawn | null {
  const record: Entry[] | null = plan.kind === 'replay' || plan.isRecorded ? [] : null;
  try {
    const text = generate(createDraw(sourceOf(plan), record));
    return record === null ? { text } : { text, record };
  } catch (error) {
    if (error === REJECTION) return null;
    throw error;
  }
}
