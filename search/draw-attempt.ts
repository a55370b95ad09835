import { hash } from 'node:crypto';
import type { Slot } from '../execution/launcher.ts';
import type { DrawPlan } from '../generator/run.ts';
import { chooseReach, chooseShapeTurn, FULL_REACH, type Reach } from '../generator/search/schedule.ts';
import { SHAPES, type Shape } from '../generator/search/shapes.ts';
import { deriveSeed } from '../generator/seed.ts';
import { type DrawnInput, drawUntilValid, type InputSource } from '../testdata/draw.ts';
import type { Examiner } from './examiner.ts';
import type { Fault } from './fault.ts';

export type SearchPlan = Extract<DrawPlan, { kind: 'search' | 'shape' }>;

export type DrawnAttempt = DrawnInput<SearchPlan>;

/** Guarantees may hold only for larger inputs, so the allowed size doubles after this many rejected draws. */
const DRAWS_PER_DOUBLING = 16;
/** A shape's sizes are fixed, so after this many rejected draws another seed is unlikely to help. */
const DRAWS_OF_SHAPE = 2;

/**
 * Which of `count` input sources or shards gets an attempt, from 0. They take turns, and each round starts at another
 * one: the large attempts come at powers of two, and would otherwise all go to the same one.
 */
export function chooseTurn(attempt: number, count: number): number {
  const round = Math.floor((attempt - 1) / count);
  const shift = round === 0 || count === 1 ? 0 : hash('sha1', String(round), 'buffer').readUInt32BE();
  return (attempt - 1 + shift) % count;
}

/** The input at `index` in an endless round of the shapes, each from every input source. */
export function drawShape(
  { judge, request }: Examiner,
  slot: Slot,
  index: number,
): Promise<DrawnAttempt | Fault> {
  const { inputSources } = request;
  const source = inputSources[index % inputSources.length] as InputSource;
  const shape = SHAPES[Math.floor(index / inputSources.length) % SHAPES.length] as Shape;

  const planDraw = (drawCount: number): SearchPlan => {
    const seed = deriveSeed(request.seed, 'shape', index, drawCount);
    if (drawCount < DRAWS_OF_SHAPE) return { kind: 'shape', seed, shape };
    return { kind: 'search', seed, reach: chooseReach(2 ** (drawCount % 8), FULL_REACH) };
  };
  return drawUntilValid(judge.tools, slot, source, planDraw, request);
}

/** The input of an attempt, which depends on nothing but the seed, the attempt's number and the ceiling. */
export function drawAttempt(
  examiner: Examiner,
  slot: Slot,
  attempt: number,
  ceiling: Reach,
): Promise<DrawnAttempt | Fault> {
  const { judge, request } = examiner;
  const { inputSources, seed } = request;
  const turn = request.lacksReference ? chooseShapeTurn(attempt, SHAPES.length * inputSources.length) : null;
  if (turn !== null) return drawShape(examiner, slot, turn);

  const source = inputSources[chooseTurn(attempt, inputSources.length)] as InputSource;
  const reach = chooseReach(attempt, ceiling);

  const planDraw = (drawCount: number): SearchPlan => {
    const size = Math.min(ceiling.size, reach.size * 2 ** Math.floor(drawCount / DRAWS_PER_DOUBLING));
    return { kind: 'search', seed: deriveSeed(seed, attempt, drawCount), reach: { ...reach, size } };
  };
  return drawUntilValid(judge.tools, slot, source, planDraw, request);
}
