import { Cursor, InputMismatch } from './cursor.ts';
import { readItems } from './read.ts';
import { Reading } from './reading.ts';
import { type Description, type Item, listSizeSlots } from './syntax.ts';

/** An input that is a count and then that many blocks. Only running a solution can tell whether they are tests. */
export interface TestSplit {
  readonly countName: string;
  /** Where each block starts, in bytes, and then where the last one ends. */
  readonly offsets: readonly number[];
}

/** Null where the description has another form, or the input does not fit it. */
export function splitTests({ items }: Description, input: Buffer): TestSplit | null {
  const [count, block, ...rest] = items.filter(({ kind }) => kind !== 'line-end');
  if (count?.kind !== 'number' || block?.kind !== 'block' || block.isInline || rest.length > 0) return null;

  const { expression } = block.count;
  if (expression.kind !== 'variable' || expression.slot !== count.slot) return null;

  // Alternatives are kinds of query, and rows as long as their count are a matrix.
  const [body, ...others] = block.alternatives;
  if (body === undefined || others.length > 0 || listSizeSlots(body).includes(count.slot)) return null;

  const cursor = new Cursor(input, 'loose');
  const reading = new Reading(cursor, null);
  const readLines = (part: readonly Item[]): number => {
    readItems(reading, part);
    cursor.endLine();
    return cursor.offset;
  };

  try {
    const offsets = [readLines([count])];
    const testCount = reading.count(block.count);
    if (testCount > input.length) return null;

    while (offsets.length <= testCount) offsets.push(readLines(body));
    cursor.endInput();
    return { countName: count.name, offsets };
  } catch (error) {
    if (error instanceof InputMismatch) return null;
    throw error;
  }
}
