import type { Draw, Size } from '../../../model/draw.ts';
import { largestMagnitude } from '../../../reference/principal-axes.ts';
import {
  addRows,
  createExtremeSizeDrawer,
  createGenerator,
  drawCollinear,
  drawNearSquares,
  drawRepeatedRows,
  drawRow,
  drawTable,
  drawWithConstantColumn,
  drawZeroSumRows,
  formatLines,
  type Table,
} from '../shapes.ts';

interface Data {
  readonly rows: Table;
  readonly k: number;
}

export default createGenerator<Data>(
  {
    tiny: (draw) => withAnyK(draw, drawTable(draw, draw.size(2, 4), draw.size(2, 3), 2)),
    small: (draw) => withAnyK(draw, drawTable(draw, ...anySizes(draw), 9)),
    integers: (draw) => withAnyK(draw, drawTable(draw, ...anySizes(draw), 100)),
    bounds,
    'every-component': (draw) => {
      const rows = drawTable(draw, ...anySizes(draw), 100);
      return { rows, k: largestK(rows) };
    },
    collinear: (draw) => ({ rows: drawCollinear(draw, ...anySizes(draw)), k: 1 }),
    wide: (draw) => {
      const columns = draw.size(3, 10);
      return withAnyK(draw, drawTable(draw, draw.size(2, columns.value - 1), columns, 100));
    },
    'constant-column': (draw) => withAnyK(draw, drawWithConstantColumn(draw, ...anySizes(draw), 100)),
    'repeated-rows': (draw) =>
      withAnyK(draw, drawRepeatedRows(draw, draw.size(3, 20), draw.size(2, 10), 100)),
    'close-eigenvalues': (draw) => ({
      rows: drawNearSquares(draw, draw.size(1, 5), draw.size(2, 10), 99, 1),
      k: draw.integer(1, 2),
    }),
    'zero-sum-rows': (draw) => {
      const rows = drawZeroSumRows(draw, draw.size(1, 19), draw.size(2, 9), 5);
      return largestMagnitude(rows) > 100 ? draw.reject() : withAnyK(draw, rows);
    },
    offset: (draw) => {
      const [rows, columns] = anySizes(draw);
      const shift = drawRow(draw, columns, 2).map((value) => value + 96);
      return withAnyK(
        draw,
        drawTable(draw, rows, columns, 2).map((row) => addRows(row, shift)),
      );
    },
  },
  ({ rows, k }) => formatLines([[rows.length, rows[0]?.length ?? 0, k], ...rows]),
);

function anySizes(draw: Draw): [rows: Size, columns: Size] {
  return [draw.size(2, 20), draw.size(2, 10)];
}

function largestK(rows: Table): number {
  return Math.min(rows.length - 1, rows[0]?.length ?? 0);
}

function withAnyK(draw: Draw, rows: Table): Data {
  return { rows, k: draw.integer(1, largestK(rows)) };
}

/** Sizes are at their limits, and so are about a third of the values. */
function bounds(draw: Draw): Data {
  const size = createExtremeSizeDrawer(draw);
  const wide = drawTable(draw, size(2, 20), size(2, 10), 150);
  const rows = wide.map((row) => row.map((value) => Math.max(-100, Math.min(100, value))));
  return { rows, k: draw.pick([1, largestK(rows)]) };
}
