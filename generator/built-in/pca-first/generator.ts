import type { Draw, Size } from '../../../model/draw.ts';
import {
  addRows,
  balanceColumns,
  createExtremeSizeDrawer,
  createGenerator,
  drawCollinear,
  drawNearSquares,
  drawRepeatedRows,
  drawRow,
  drawTable,
  drawWithConstantColumn,
  drawZeroSumRows,
  fromHundredths,
  type Table,
} from '../shapes.ts';

interface Data {
  readonly train: Table;
  readonly test: Table;
}

// The shapes do not avoid ties or equal eigenvalues. The guarantees filter those out, so that a search can
// turn them off and try such inputs.
export default createGenerator<Data>(
  {
    tiny: (draw) => uniform(draw, draw.size(2, 4), draw.size(2, 3), draw.size(2, 3), 2),
    integers: (draw) => anySize(draw, 9),
    decimals: (draw) => inHundredths(anySize(draw, 9999)),
    bounds: (draw) => {
      const size = createExtremeSizeDrawer(draw);
      return uniform(draw, size(2, 19), size(2, 9), size(2, 19), 99);
    },
    collinear: (draw) => trainedOn(draw, (columns) => drawCollinear(draw, draw.size(2, 19), columns)),
    wide: (draw) => {
      const columns = draw.size(3, 9);
      return uniform(draw, draw.size(2, columns.value - 1), columns, draw.size(2, 19), 20);
    },
    'constant-column': (draw) =>
      trainedOn(draw, (columns) => drawWithConstantColumn(draw, draw.size(2, 19), columns, 20)),
    'repeated-rows': (draw) =>
      trainedOn(draw, (columns) => drawRepeatedRows(draw, draw.size(3, 19), columns, 20)),
    'test-at-mean': testAtMean,
    'close-eigenvalues': (draw) =>
      inHundredths(
        trainedOn(draw, (columns) => drawNearSquares(draw, draw.size(1, 4), columns, 5000, 20), 5000),
      ),
    'zero-sum-rows': zeroSumRows,
    offset,
    'sign-ties': signTies,
  },
  (data) => `${JSON.stringify(data)}\n`,
);

function uniform(draw: Draw, trainRows: Size, columns: Size, testRows: Size, bound: number): Data {
  return {
    train: drawTable(draw, trainRows, columns, bound),
    test: drawTable(draw, testRows, columns, bound),
  };
}

function anySize(draw: Draw, bound: number): Data {
  return uniform(draw, draw.size(2, 19), draw.size(2, 9), draw.size(2, 19), bound);
}

function trainedOn(draw: Draw, drawTrain: (columns: Size) => Table, testBound = 20): Data {
  const columns = draw.size(2, 9);
  return { train: drawTrain(columns), test: drawTable(draw, draw.size(2, 19), columns, testBound) };
}

function inHundredths({ train, test }: Data): Data {
  return { train: fromHundredths(train), test: fromHundredths(test) };
}

function shifted({ train, test }: Data, shift: readonly number[]): Data {
  return { train: train.map((row) => addRows(row, shift)), test: test.map((row) => addRows(row, shift)) };
}

function testAtMean(draw: Draw): Data {
  const columns = draw.size(2, 9);
  const { train, test } = uniform(draw, draw.size(1, 18), columns, draw.size(2, 19), 999);
  const origin = Array<number>(columns.value).fill(0);
  const centred = { train: balanceColumns(train), test: test.with(draw.integer(0, test.length - 1), origin) };
  return inHundredths(shifted(centred, drawRow(draw, columns, 999)));
}

function zeroSumRows(draw: Draw): Data {
  const freeColumns = draw.size(2, 8);
  const train = drawZeroSumRows(draw, draw.size(1, 18), freeColumns, 9);
  const test = draw.list(draw.size(2, 19), () => [...drawRow(draw, freeColumns, 9), draw.integer(-9, 9)]);
  return { train, test };
}

function offset(draw: Draw): Data {
  const columns = draw.size(2, 9);
  const data = uniform(draw, draw.size(2, 19), columns, draw.size(2, 19), 25);
  const shift = drawRow(draw, columns, 10_000).map((hundredths) => hundredths + 1_000_000);
  return inHundredths(shifted(data, shift));
}

/**
 * Makes the largest entries of the component tie with opposite signs. Each row is paired with a copy that has
 * two columns swapped, and those two columns differ far more than the rest.
 */
function signTies(draw: Draw): Data {
  return trainedOn(draw, (columns) => {
    const left = draw.integer(0, columns.value - 2);
    const right = draw.integer(left + 1, columns.value - 1);
    const pairs = draw.list(draw.size(1, 9), () => {
      const row = drawRow(draw, columns, 5);
      const low = (row[left] ?? 0) - draw.integer(0, 30);
      const high = (row[right] ?? 0) + draw.integer(0, 30);
      return [row.with(left, low).with(right, high), row.with(left, high).with(right, low)];
    });
    return pairs.flat();
  });
}
