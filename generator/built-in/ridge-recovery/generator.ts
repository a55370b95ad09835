import type { Draw, Size } from '../../../model/draw.ts';
import { dot } from '../../../reference/principal-axes.ts';
import { createExtremeSizeDrawer, createGenerator, drawRow, formatLines } from '../shapes.ts';

/** Every number here is in hundredths. */
interface Example {
  readonly x: readonly number[];
  readonly y: number;
}

interface Data {
  readonly penalty: number;
  readonly training: readonly Example[];
  readonly queries: readonly (Example & { readonly missing: number })[];
}

interface Sizes {
  readonly training: Size;
  readonly features: Size;
  readonly queries: Size;
}

const ONE = 100;
const LIMIT = 100 * ONE;
const MAX_PENALTY = 10 * ONE;

export default createGenerator<Data>(
  {
    tiny: (draw) => {
      const sizes = { features: draw.size(1, 2), training: draw.size(2, 4), queries: draw.size(1, 2) };
      return uniform(draw, sizes, draw.integer(0, 2) * ONE, () => draw.integer(-2, 2) * ONE);
    },
    integers: (draw) =>
      uniform(draw, anySizes(draw), draw.integer(0, 10) * ONE, () => draw.integer(-9, 9) * ONE),
    decimals: (draw) => uniform(draw, anySizes(draw), anyPenalty(draw), () => draw.integer(-LIMIT, LIMIT)),
    bounds: (draw) => {
      const size = createExtremeSizeDrawer(draw);
      const sizes = { features: size(1, 6), training: size(2, 30), queries: size(1, 10) };
      const oftenAtLimit = (): number =>
        Math.max(-LIMIT, Math.min(LIMIT, draw.integer(-1.5 * LIMIT, 1.5 * LIMIT)));
      return uniform(draw, sizes, draw.pick([0, MAX_PENALTY]), oftenAtLimit);
    },
    'no-penalty': (draw) => uniform(draw, tallSizes(draw), 0, () => draw.integer(-999, 999)),
    wide: (draw) => {
      const features = draw.size(2, 6);
      const sizes = { features, training: draw.size(2, features.value), queries: draw.size(1, 10) };
      return uniform(draw, sizes, anyPenalty(draw), () => draw.integer(-999, 999));
    },
    'constant-feature': (draw) => {
      const constant = draw.integer(-999, 999);
      return withLastFeature(draw, () => constant);
    },
    'repeated-feature': (draw) => withLastFeature(draw, (x) => x[0] ?? 0),
    'zero-weight': zeroWeight,
    'small-weights': (draw) =>
      build(draw, anySizes(draw), anyPenalty(draw), (features) => ({
        x: drawRow(draw, features, 20 * ONE),
        y: draw.integer(-3, 3),
      })),
    offset: (draw) =>
      uniform(draw, anySizes(draw), anyPenalty(draw), () => 50 * ONE + draw.integer(-999, 999)),
  },
  ({ penalty, training, queries }) =>
    formatLines([
      [training.length, training[0]?.x.length ?? 0, queries.length, penalty / ONE],
      ...training.map(formatExample),
      ...queries.map((query) => formatExample(query).with(query.missing, '?')),
    ]),
);

function formatExample({ x, y }: Example): string[] {
  return [...x, y].map((value) => String(value / ONE));
}

function anySizes(draw: Draw): Sizes {
  return { features: draw.size(1, 6), training: draw.size(2, 30), queries: draw.size(1, 10) };
}

/** Enough rows to fix the weights with no penalty. */
function tallSizes(draw: Draw): Sizes {
  const features = draw.size(1, 6);
  return { features, training: draw.size(features.value + 1, 30), queries: draw.size(1, 10) };
}

function anyPenalty(draw: Draw): number {
  return draw.integer(0, MAX_PENALTY);
}

function build(draw: Draw, sizes: Sizes, penalty: number, drawExample: (features: Size) => Example): Data {
  const { features } = sizes;
  return {
    penalty,
    training: draw.list(sizes.training, () => drawExample(features)),
    queries: draw.list(sizes.queries, () => ({
      ...drawExample(features),
      missing: draw.integer(0, features.value - 1),
    })),
  };
}

function uniform(draw: Draw, sizes: Sizes, penalty: number, drawValue: () => number): Data {
  return build(draw, sizes, penalty, (features) => ({ x: draw.list(features, drawValue), y: drawValue() }));
}

function withLastFeature(draw: Draw, chooseLast: (x: readonly number[]) => number): Data {
  const data = uniform(draw, anySizes(draw), anyPenalty(draw), () => draw.integer(-999, 999));
  return { ...data, training: data.training.map(({ x, y }) => ({ x: x.with(-1, chooseLast(x)), y })) };
}

/** y is exactly linear in x, with no penalty, and the first query asks for a feature whose weight is zero. */
function zeroWeight(draw: Draw): Data {
  const sizes = tallSizes(draw);
  const unused = draw.integer(0, sizes.features.value - 1);
  const weights = drawRow(draw, sizes.features, 3).with(unused, 0);
  const bias = draw.integer(-999, 999);
  const data = build(draw, sizes, 0, (features) => {
    const x = drawRow(draw, features, 5 * ONE);
    return { x, y: bias + dot(weights, x) };
  });
  return {
    ...data,
    queries: data.queries.map((query, index) => (index === 0 ? { ...query, missing: unused } : query)),
  };
}
