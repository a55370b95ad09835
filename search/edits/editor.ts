import { drawInput } from '../../generator/run.ts';
import { joinGrid, splitGrid } from '../../generator/token-grid.ts';
import type { Draw } from '../../model/draw.ts';
import type { Palette } from './grid.ts';
import { SHAPE_EDITS } from './shapes.ts';
import { VALUE_EDITS } from './values.ts';

const EDITS = [...VALUE_EDITS, ...SHAPE_EDITS];
const EDIT_COUNTS = [1, 1, 1, 2, 2, 3, 5];
const MOST_KEPT = 2000;

/**
 * Makes new inputs by changing valid ones. It knows nothing of the format, so many are invalid: each must pass the
 * validators before it is used. Those that do are changed further, which leads far from the tests in small steps.
 */
export class InputEditor {
  readonly #kept: string[] = [];

  /** There must be at least one test. */
  constructor(
    private readonly tests: readonly string[],
    private readonly palette: Palette,
  ) {}

  /** Takes note of a valid input. */
  keep(text: string): void {
    if (this.#kept.length < MOST_KEPT) this.#kept.push(text);
  }

  /** The same seed gives the same input, after the same inputs were kept. */
  edit(seed: string): string {
    const generate = (draw: Draw): string => {
      const grid = splitGrid(this.#pickStart(draw));
      for (let left = draw.pick(EDIT_COUNTS); left > 0; left--) draw.pick(EDITS)(grid, draw, this.palette);
      return joinGrid(grid);
    };
    return drawInput(generate, { kind: 'seed', seed })?.text ?? '';
  }

  /** The shortest of a few, since small inputs cost least and a change matters most in them. */
  #pickStart(draw: Draw): string {
    const texts = this.#kept.length > 0 && draw.integer(0, 2) > 0 ? this.#kept : this.tests;
    return Array.from({ length: draw.integer(1, 3) }, () => draw.pick(texts)).reduce((best, text) =>
      text.length < best.length ? text : best,
    );
  }
}
