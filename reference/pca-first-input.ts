import type { Rows } from './principal-axes.ts';

export interface PcaFirstInput {
  readonly train: Rows;
  readonly test: Rows;
}

const FORM = 'Write it as {"train":[[1,2],[3,5]],"test":[[0,0],[1,1]]}.';

/** Throws if the text is malformed. The validator checks the limits. */
export function parsePcaFirst(text: string): PcaFirstInput {
  const input = parseJson(text.trim());
  if (typeof input !== 'object' || input === null || !('train' in input) || !('test' in input)) {
    throw new Error(`The input must be an object with the keys "train" and "test". ${FORM}`);
  }

  const { train, test } = input;
  const columns = Array.isArray(train) && Array.isArray(train[0]) ? train[0].length : 0;
  assertRows('train', train, columns);
  assertRows('test', test, columns);
  if (columns === 0) throw new Error(`"train" holds no numbers. ${FORM}`);

  return input as PcaFirstInput;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`The input is not JSON (${(error as Error).message}). ${FORM}`);
  }
}

function assertRows(key: string, rows: unknown, columns: number): void {
  if (!Array.isArray(rows)) throw new Error(`"${key}" must be a list of rows. ${FORM}`);
  rows.forEach((row: unknown, index) => {
    if (!Array.isArray(row) || !row.every(Number.isFinite)) {
      throw new Error(`${key}[${index}] must be a list of finite numbers. ${FORM}`);
    }
    if (row.length !== columns) {
      throw new Error(`${key}[${index}] has length ${row.length}, but train[0] has length ${columns}.`);
    }
  });
}
