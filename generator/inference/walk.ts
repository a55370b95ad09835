import {
  computeCount,
  MOST_FIELDS,
  type Queries,
  type Row,
  type Rows,
  SLOT_COUNT,
  type Step,
} from './layout.ts';
import type { Tokens } from './tokens.ts';

const MOST_QUERY_KINDS = 10;

/** For each block of queries, the row that follows each first token. Walks add to it as they meet new kinds. */
export type QueryKinds = Map<Queries, Map<number | string, Row>>;

export interface Observer {
  /** The row's tokens are those from `start` up to `end`. */
  noteRow(walk: Walk, row: Row, start: number, end: number): void;
  /** Called after the rows, of which the first starts at the token `start`. */
  noteRows(walk: Walk, rows: Rows, start: number, count: number): void;
}

/** Follows a layout through one input. */
export class Walk {
  /** The next row to read; after a mismatch, the row at fault. */
  position = 0;
  readonly values: Float64Array = new Float64Array(SLOT_COUNT);

  constructor(
    readonly tokens: Tokens,
    private readonly kinds: QueryKinds,
    private readonly observer: Observer | null = null,
  ) {}

  fork(kinds: QueryKinds): Walk {
    const copy = new Walk(this.tokens, kinds);
    copy.position = this.position;
    copy.values.set(this.values);
    return copy;
  }

  get isAtEnd(): boolean {
    return this.position === this.tokens.rowCount;
  }

  readAll(steps: readonly Step[]): boolean {
    return steps.every((step) => this.read(step)) && this.isAtEnd;
  }

  read(step: Step): boolean {
    if (step.kind === 'row') return this.#readRow(step, 0);

    const count = computeCount(step.count, this.values);
    // Rows of empty lists take no line, so only this ends a huge count of them.
    if (!(count <= this.tokens.bytes.length)) return false;

    const start = this.tokens.rowStarts[this.position] as number;
    for (let index = 0; index < count; index++) {
      if (step.kind === 'rows') {
        if (!this.#readRow(step.row, 0)) return false;
      } else if (step.kind === 'queries') {
        if (!this.#readQuery(step)) return false;
      } else for (const inner of step.steps) if (!this.read(inner)) return false;
    }
    if (step.kind === 'rows') this.observer?.noteRows(this, step, start, count);
    return true;
  }

  #readQuery(step: Queries): boolean {
    const fieldCount = this.tokens.countTokens(this.position) - 1;
    if (fieldCount < 0 || fieldCount > MOST_FIELDS) return false;

    const rows = this.kinds.get(step) ?? new Map<number | string, Row>();
    if (rows.size === 0) this.kinds.set(step, rows);
    const key = this.tokens.readKey(this.tokens.rowStarts[this.position] as number);
    const row = rows.get(key) ?? { kind: 'row', firstSlot: step.firstSlot, fieldCount, rest: null };
    if (!rows.has(key)) rows.set(key, row);
    return rows.size <= MOST_QUERY_KINDS && this.#readRow(row, 1);
  }

  #readRow(row: Row, skipped: number): boolean {
    const { tokens, values } = this;
    const { fieldCount, firstSlot, rest } = row;
    const start = (tokens.rowStarts[this.position] as number) + skipped;
    const width = tokens.countTokens(this.position) - skipped;
    if (width < fieldCount) return false;
    for (let index = 0; index < fieldCount; index++)
      values[firstSlot + index] = tokens.values[start + index] as number;

    const isOpen = typeof rest === 'string';
    const length = isOpen ? Math.max(1, width) : rest === null ? 0 : computeCount(rest, values);
    if (skipped + fieldCount + length === 0) return true;
    if (width !== fieldCount + length) return false;
    const hasNumberList = length > 0 && rest !== 'text' && !row.hasWordList;
    if (hasNumberList && Number.isNaN(tokens.values[start + fieldCount])) return false;

    this.observer?.noteRow(this, row, start, start + width);
    this.position++;
    return true;
  }
}
