export interface Scale {
  /** From 0 at the low end to 1 at the high end. */
  readonly place: (value: number) => number;
  readonly ticks: readonly number[];
}

const TICK_COUNT = 5;

function findRange(values: readonly number[]): [low: number, high: number] {
  let [low, high] = [Number.POSITIVE_INFINITY, 0];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return [Math.min(low, high), high];
}

/** Ticks are powers of `base`. Anything below `floor`, zero included, is drawn at it. */
export function logScale(values: readonly number[], base: number, floor: number): Scale {
  const toExponent = (value: number): number => Math.log(Math.max(value, floor)) / Math.log(base);
  const [lowest = 0, highest = 0] = findRange(values).map(toExponent);
  const low = Math.floor(lowest + 1e-9);
  const high = Math.max(highest, low + 1);
  const step = Math.ceil((high - low) / TICK_COUNT);
  const ticks = Array.from(
    { length: Math.floor((high - low) / step + 1e-9) + 1 },
    (_, index) => base ** (low + index * step),
  );

  return { place: (value: number): number => (toExponent(value) - low) / (high - low), ticks };
}

/** For whole numbers. */
export function linearScale(values: readonly number[]): Scale {
  const [low, high] = findRange(values);
  const rough = Math.max(1, (high - low) / TICK_COUNT);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((multiple) => multiple * unit >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const ticks = Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, index) => (first + index) * step,
  );

  return { place: (value: number): number => (value - low + 0.5) / (high - low + 1), ticks };
}
