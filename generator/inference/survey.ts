import { Column } from './column.ts';
import { GraphEvidence } from './graph-evidence.ts';
import { listFieldSlots, type Row, type Rows, type Step } from './layout.ts';
import type { Tokens } from './tokens.ts';
import { type Observer, type QueryKinds, Walk } from './walk.ts';

export interface RowColumns {
  readonly fields: readonly Column[];
  /** The list or text that ends the row. */
  readonly rest: Column;
}

/** Each column is compared with at most this many of the single numbers before it. */
const MOST_RELATIONS = 8;

/** Gathers what the inputs hold at each place of a layout, one input at a time. */
export class Survey implements Observer {
  readonly kinds: QueryKinds = new Map();
  /** The single tokens outside repeated rows, by slot. */
  readonly singles: Map<number, Column> = new Map();
  readonly #columns = new Map<Row, RowColumns>();
  readonly #graphs = new Map<Rows, GraphEvidence[]>();

  constructor(readonly steps: readonly Step[]) {
    for (const step of steps.flatMap((outer) => (outer.kind === 'tests' ? outer.steps : outer))) {
      if (step.kind === 'row') {
        const { fields } = this.findColumns(step);
        for (const [index, column] of fields.entries()) this.singles.set(step.firstSlot + index, column);
      } else if (step.kind === 'rows' && step.row.fieldCount >= 2 && step.row.rest === null) {
        const slots = [...this.singles.keys()].slice(-MOST_RELATIONS);
        this.#graphs.set(
          step,
          slots.flatMap((slot) => [1, 0].map((firstVertex) => new GraphEvidence(slot, firstVertex))),
        );
      }
    }
  }

  /** Null if the input has the layout, or else the line, from 1, where it departs from it. */
  add(tokens: Tokens): number | null {
    for (const { fields } of this.#columns.values()) for (const column of fields) column.restartTotals();
    const walk = new Walk(tokens, this.kinds, this);
    return walk.readAll(this.steps) ? null : tokens.findLine(walk.position);
  }

  findColumns(row: Row): RowColumns {
    const known = this.#columns.get(row);
    if (known !== undefined) return known;

    const earlier = new Map(
      [...this.singles].filter(([slot]) => slot < row.firstSlot).slice(-MOST_RELATIONS),
    );
    const fields = listFieldSlots(row).map((slot): Column => {
      const column = new Column(earlier);
      earlier.set(slot, column);
      return column;
    });
    const columns = { fields, rest: new Column(earlier) };
    this.#columns.set(row, columns);
    return columns;
  }

  listGraphs(rows: Rows): readonly GraphEvidence[] {
    return this.#graphs.get(rows) ?? [];
  }

  noteRow({ tokens, values }: Walk, row: Row, start: number, end: number): void {
    const { fields, rest } = this.findColumns(row);
    for (let index = 0; index < fields.length; index++)
      (fields[index] as Column).noteToken(tokens, start + index, values, end - start === 1);

    if (row.rest === 'text') rest.noteText(tokens, start, end - 1, values);
    else if (row.hasWordList)
      for (let token = start + fields.length; token < end; token++)
        rest.noteText(tokens, token, token, values);
    else if (row.rest !== null) rest.noteList(tokens, start + fields.length, end, values);
  }

  noteRows({ tokens, values }: Walk, rows: Rows, start: number, count: number): void {
    const graphs = this.#graphs.get(rows);
    if (graphs === undefined || graphs.length === 0) return;

    const stillHolds = (graph: GraphEvidence): boolean =>
      graph.noteEdges(tokens.values.subarray(start), rows, count, values[graph.slot] as number);
    this.#graphs.set(rows, graphs.filter(stillHolds));
  }
}
