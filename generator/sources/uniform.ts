import { drawEdges, type GraphStyle, uniformParent } from '../graphs.ts';
import { Random } from '../random.ts';
import { type DrawSource, type Edge, type GraphSize, LARGEST_SEED } from './source.ts';

export const UNIFORM_STYLE: GraphStyle = { chooseParent: uniformParent, isShuffled: true };

/** The draws of `test` and `gen`. Their bytes are promised for every release, so nothing here may change. */
export class UniformSource implements DrawSource {
  protected readonly random: Random;

  constructor(seed: string) {
    this.random = new Random(seed);
  }

  integer(min: number, max: number): number {
    return this.random.integer(min, max);
  }

  bigInteger(min: bigint, max: bigint): bigint {
    return this.random.bigInteger(min, max);
  }

  size(min: number, max: number): number {
    return this.random.integer(min, max);
  }

  option(count: number): number {
    return this.random.integer(0, count - 1);
  }

  seed(): number {
    return this.random.integer(0, LARGEST_SEED);
  }

  permutation(length: number): number[] {
    const shuffled = this.random.permutation(length);
    // Array.from goes through an iterator, and would take longer than the shuffle.
    const ranks = new Array<number>(length);
    for (let index = 0; index < length; index++) ranks[index] = shuffled[index] as number;
    return ranks;
  }

  edges(graphSize: GraphSize): () => Edge {
    return drawEdges(this.random, graphSize, UNIFORM_STYLE);
  }

  openList(_length: number): void {}

  nextItem(): void {}

  closeList(): void {}
}
