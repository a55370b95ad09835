import type { Draw, GeneratorFunction, Size } from '../../model/draw.ts';

export type Table = number[][];

/** A generator whose first argument chooses one of these shapes of data. */
export function generatorOf<Data>(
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

/** Integers from -bound to bound. */
export function drawRow(draw: Draw, columns: Size, bound: number): number[] {
  return draw.list(columns, () => draw.integer(-bound, bound));
}

export function drawTable(draw: Draw, rows: Size, columns: Size, bound: number): Table {
  return draw.list(rows, () => drawRow(draw, columns, bound));
}

/** Draws sizes at one end of their range. One time in 16 it leaves them free, which gives shrinking a way out. */
export function extremeSizes(draw: Draw): (min: number, max: number) => Size {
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

/** Points on one line. */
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

/** More rows than there are points to choose from. */
export function drawRepeatedRows(draw: Draw, rows: Size, columns: Size, bound: number): Table {
  const points = drawTable(draw, draw.size(2, Math.min(6, rows.value - 1)), columns, bound);
  return draw.list(rows, () => draw.pick(points));
}

/**
 * The corners of squares around the origin in the first two columns, which gives two equal eigenvalues,
 * moved by up to `jitter` in every column, which parts them a little.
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

/** Rows that each sum to zero, with integer column means. It adds one row and one column to the sizes. */
export function drawZeroSumRows(draw: Draw, rows: Size, columns: Size, bound: number): Table {
  const mean = drawRow(draw, columns, bound);
  return balanceColumns(drawTable(draw, rows, columns, bound)).map((row) => balanceRow(addRows(row, mean)));
}

/** Each quotient prints as the exact decimal. */
export function fromHundredths(table: Table): Table {
  return table.map((row) => row.map((value) => value / 100));
}

export function formatLines(lines: readonly (readonly (number | string)[])[]): string {
  return lines.map((words) => `${words.join(' ')}\n`).join('');
}
