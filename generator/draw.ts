import type { Draw, GraphShape, Size } from '../model/draw.ts';
import { EdgeList, type EdgeRule } from './edges.ts';
import { graphExists } from './graphs.ts';
import { type Choice, END, type Entry, ITEM } from './record.ts';
import { type DrawSource, type GraphSize, LARGEST_SEED } from './sources/source.ts';
import type { Integers, Whole } from './whole.ts';

/**
 * Thrown by `draw.reject()`. There is one instance, because a stack trace costs more than drawing a small
 * input.
 */
export const REJECTION = new Error('The generator rejected this input.');

const MOST_RESERVED_ITEMS = 2 ** 24;

/** Draws whole lists into typed arrays. The values and the record are those of drawing them item by item. */
export interface BulkDraw extends Draw {
  /** A `list` of `integer`s. */
  integers(size: Size, min: number, max: number): Integers;
  /** A `graph` whose edges carry nothing. */
  edges(shape: GraphShape): EdgeList;
  /** A `graph` under another rule for its edges. */
  graph<Item>(shape: GraphShape, drawEdge: (from: number, to: number) => Item, rule?: EdgeRule): Item[];
}

function checkBounds(method: string, min: number, max: number): void {
  if (Number.isSafeInteger(min) && Number.isSafeInteger(max) && min <= max) return;
  throw new RangeError(`draw.${method}(${min}, ${max}) needs two safe integers, the smaller first.`);
}

function readLength(size: Size): number {
  if (Number.isSafeInteger(size?.value) && size.value >= 0) return size.value;
  throw new RangeError(
    `${JSON.stringify(size)} is not a size. Pass what draw.size returns, or { value: 3 }.`,
  );
}

export function shapeTree(vertices: Size): GraphShape {
  return { vertices, edges: { value: Math.max(0, readLength(vertices) - 1) }, connected: true };
}

/** Rejects the input if there is no such graph. */
function readGraphSize({ vertices, edges, connected }: GraphShape, rule?: EdgeRule): GraphSize {
  const graphSize = { vertexCount: readLength(vertices), edgeCount: readLength(edges), connected, rule };
  if (!graphExists(graphSize)) throw REJECTION;
  return graphSize;
}

/**
 * Makes the `Draw` that a generator is given. Values come from `source`, and are added to `record` if there
 * is one.
 */
export function createDraw(source: DrawSource, record: Entry[] | null): BulkDraw {
  const sizePositions = record && new Map<Size | null, number>();

  function note<Value extends Whole>(kind: Choice['kind'], value: Value, min: Value, max: Value): Value {
    if (record === null) return value;

    // A replay mostly repeats its record. Reusing the unchanged entries saves most of the garbage collection.
    const old = source.replayed;
    const isSame = old?.value === value && old.kind === kind && old.min === min && old.max === max;
    record.push(isSame ? old : { kind, value, min, max });
    return value;
  }

  function noteList(size: Size, vertices: Size | null, rule?: EdgeRule): void {
    const sizeAt = sizePositions?.get(size) ?? null;
    record?.push({
      kind: 'list',
      length: size.value,
      sizeAt,
      verticesAt: sizePositions?.get(vertices) ?? null,
      ...(rule !== undefined && { rule }),
    });
  }

  function list<Item>(
    size: Size,
    vertices: Size | null,
    drawItem: (index: number) => Item,
    rule?: EdgeRule,
  ): Item[] {
    const length = readLength(size);
    noteList(size, vertices, rule);
    source.openList(length);

    // Room made in one step saves copying a long list as it grows.
    const items = new Array<Item>(Math.min(length, MOST_RESERVED_ITEMS));
    for (let index = 0; index < length; index++) {
      record?.push(ITEM);
      source.nextItem();
      items[index] = drawItem(index);
    }

    record?.push(END);
    source.closeList();
    return items;
  }

  function graph<Item>(
    shape: GraphShape,
    drawEdge: (from: number, to: number) => Item,
    rule?: EdgeRule,
  ): Item[] {
    const graphSize = readGraphSize(shape, rule);
    const nextEdge = source.edges(graphSize);
    const last = graphSize.vertexCount - 1;
    return list(
      shape.edges,
      shape.vertices,
      (): Item => {
        const edge = nextEdge();
        return drawEdge(note('integer', edge[0], 0, last), note('integer', edge[1], 0, last));
      },
      rule,
    );
  }

  function integer(min: number, max: number): number {
    checkBounds('integer', min, max);
    return note('integer', source.integer(min, max), min, max);
  }

  return {
    integer,
    integers(size: Size, min: number, max: number): Integers {
      if (record !== null || source.integers === undefined)
        return new Float64Array(list(size, null, () => integer(min, max)));

      checkBounds('integer', min, max);
      return source.integers(readLength(size), min, max);
    },
    edges(shape: GraphShape): EdgeList {
      const graphSize = readGraphSize(shape);
      if (record === null && source.edgeList !== undefined) return source.edgeList(graphSize);

      const edges = new EdgeList(graphSize.vertexCount, graphSize.edgeCount);
      graph(shape, (from, to): void => edges.push(from, to));
      return edges;
    },
    bigInteger(min: bigint, max: bigint): bigint {
      if (typeof min !== 'bigint' || typeof max !== 'bigint' || min > max) {
        throw new RangeError(`draw.bigInteger(${min}, ${max}) needs two bigints, the smaller first.`);
      }
      return note('integer', source.bigInteger(min, max), min, max);
    },
    boolean: (): boolean => note('option', source.option(2), 0, 1) === 1,
    pick<Item>(items: readonly Item[]): Item {
      if (items.length === 0) throw new RangeError('draw.pick needs at least one item.');
      return items[note('option', source.option(items.length), 0, items.length - 1)] as Item;
    },
    size(min: number, max: number): Size {
      checkBounds('size', min, max);
      if (min < 0) throw new RangeError(`draw.size(${min}, ${max}) cannot be negative.`);

      const size = { value: note('size', source.size(min, max), min, max) };
      if (record !== null) sizePositions?.set(size, record.length - 1);
      return size;
    },
    list: <Item>(size: Size, drawItem: (index: number) => Item): Item[] => list(size, null, drawItem),
    permutation(size: Size): number[] {
      const ranks = source.permutation(readLength(size));
      if (record === null) return ranks;

      noteList(size, null);
      for (const value of ranks) record.push(ITEM, { kind: 'rank', value, min: 0, max: ranks.length - 1 });
      record.push(END);
      return ranks;
    },
    tree: <Item>(vertices: Size, drawEdge: (from: number, to: number) => Item): Item[] =>
      graph(shapeTree(vertices), drawEdge),
    graph,
    seed: (): number => note('seed', source.seed(), 0, LARGEST_SEED),
    reject(): never {
      throw REJECTION;
    },
  };
}
