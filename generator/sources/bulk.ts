import type { EdgeList } from '../edges.ts';
import { drawEdgeList } from '../graphs.ts';
import { allocateIntegers, type Integers } from '../whole.ts';
import type { GraphSize } from './source.ts';
import { UNIFORM_STYLE, UniformSource } from './uniform.ts';

/** Gives the same uniform draws, and can also give a whole list of them at once. */
export class BulkSource extends UniformSource {
  integers(length: number, min: number, max: number): Integers {
    const values = allocateIntegers(length, Math.max(-min, max));
    this.random.fill(values, min, max);
    return values;
  }

  edgeList(graphSize: GraphSize): EdgeList {
    const edges = drawEdgeList(this.random, graphSize, UNIFORM_STYLE);
    edges.turnAll(this.random);
    return edges;
  }
}
