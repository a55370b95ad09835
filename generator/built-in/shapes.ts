import type { Draw, GeneratorFunction, Size } from '../../model/draw.ts';

export type Table = number[][];

/** Makes a generator whose first argument names the shape of data to draw. */
export function createGenerator<Data>(
  shapes: Readonly<Record<string, (draw: Draw) => Data>>,
  format: (data: Data) => string,
): GeneratorFunction {
  return (draw, [name = '']) => {
    const shape = Object.hasOwn(shapes, name) ? shapes[name] : undefined;
    if (shape === undefined) {
      throw new Error(`There is no shape "${name}". Set args to one of: ${Object.keys(shapes).join(', ')}.`);
    }
    return format(shape(draw));
  };
}

/** Draws a row of integers from -bound to bound. */
export function drawRow(draw: Draw, columns: Size, bound: number): number[] {
  return draw.list(columns, () => draw.integer(-bound, bound));
}

export function drawTable(draw: Draw, rows: Size, columns: Size, bound: number): Table {
  return draw.list(rows, () => drawRow(draw, columns, bound));
}

/**
 * Returns a function that draws a size at either end of its range. One input in 16 gets any sizes instead,
 * which lets the shrinker reach the sizes in between.
 */
export function createExtremeSizeDrawer(draw: Draw): (min: number, max: number) => Size {
  const isFree = draw.integer(0, 15) === 0;
  return (min, max) => {
    const end = draw.pick([min, max]);
    return isFree ? draw.size(min, max) : draw.size(end, end);
  };
}

export function addRows(left: readonly number[], right: readonly number[]): number[] {
  return left.map((value, column) => value + (right[column] ?? 0));
}

/** Adds the row that makes every column sum to zero. */
export function balanceColumns(table: Table): Table {
  return [...table, table.reduce(addRows).map((sum) => -sum)];
}

/** Adds the entry that makes the row sum to zero. */
function balanceRow(row: readonly number[]): number[] {
  return [...row, -row.reduce((sum, value) => sum + value)];
}

/** Draws rows that are points on one straight line. */
export function drawCollinear(draw: Draw, rows: Size, columns: Size): Table {
  const origin = drawRow(draw, columns, 9);
  const step = drawRow(draw, columns, 9);
  return draw.list(rows, () => {
    const distance = draw.integer(-9, 9);
    return origin.map((start, column) => start + distance * (step[column] ?? 0));
  });
}

export function drawWithConstantColumn(draw: Draw, rows: Size, columns: Size, bound: number): Table {
  const constantColumn = draw.integer(0, columns.value - 1);
  const constant = draw.integer(-bound, bound);
  return drawTable(draw, rows, columns, bound).map((row) => row.with(constantColumn, constant));
}

/** Draws more rows than there are distinct points, so that some repeat. */
export function drawRepeatedRows(draw: Draw, rows: Size, columns: Size, bound: number): Table {
  const points = drawTable(draw, draw.size(2, Math.min(6, rows.value - 1)), columns, bound);
  return draw.list(rows, () => draw.pick(points));
}

/**
 * Draws data whose two largest eigenvalues are nearly equal. The first two columns hold the corners of
 * squares around the origin, which makes them equal, and noise of up to `jitter` then separates them a
 * little.
 */
export function drawNearSquares(
  draw: Draw,
  squares: Size,
  columns: Size,
  radius: number,
  jitter: number,
): Table {
  const corners = draw.list(squares, () => {
    const x = draw.integer(-radius, radius);
    const y = draw.integer(-radius, radius);
    return [
      [x, y],
      [-y, x],
      [-x, -y],
      [y, -x],
    ].map((corner) => addRows(drawRow(draw, columns, jitter), corner));
  });
  return corners.flat();
}

/**
 * Draws rows that each sum to zero, with integer column means. There is one more row and column than asked
 * for.
 */
export function drawZeroSumRows(draw: Draw, rows: Size, columns: Size, bound: number): Table {
  const mean = drawRow(draw, columns, bound);
  return balanceColumns(drawTable(draw, rows, columns, bound)).map((row) => balanceRow(addRows(row, mean)));
}

/** Divides by 100. Each result prints as the exact decimal, with at most two places. */
export function fromHundredths(table: Table): Table {
  return table.map((row) => row.map((value) => value / 100));
}

export function formatLines(lines: readonly (readonly (number | string)[])[]): string {
  return lines.map((words) => `${words.join(' ')}\n`).join('');
}
