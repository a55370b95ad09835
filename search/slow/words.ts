import { hashContent } from '../../cache/hash.ts';
import type { Slot } from '../../execution/launcher.ts';
import { HASH_TABLES } from '../../generator/search/collisions.ts';
import type { Shape, ValuePattern } from '../../generator/search/shapes.ts';
import { listTraits, type Trait } from './plans.ts';
import type { Sample, Stopwatch } from './stopwatch.ts';

const VALUE_WORDS: Readonly<Record<ValuePattern, string>> = {
  random: 'random values',
  maximum: 'values at their upper bound',
  minimum: 'values at their lower bound',
  'near-maximum': 'values near their upper bound',
  equal: 'equal values',
  'last-differs': 'equal values but for the last',
  sorted: 'rising values',
  reversed: 'falling values',
  alternating: 'low and high values in turn',
  periodic: 'periodic values',
  mountain: 'values that rise and then fall',
  distinct: 'distinct values in random order',
};

function wordSingle(single: number): string {
  if (single === 0 || single === 1)
    return `single numbers at their ${single === 0 ? 'lower' : 'upper'} bound`;
  return `single numbers ${Number((100 * single).toPrecision(2))}% of the way up their range`;
}

function wordShape(shape: Shape): string {
  const { values, keys, single, firstSize, laterSizes, tests, ranges, queries, tree, isInOrder, graph } =
    shape;
  const words: Record<Trait, string | false | undefined> = {
    tests: tests && (tests === 'many' ? 'many small tests' : 'one large test and then small ones'),
    graph: graph && `a ${graph} graph`,
    tree: tree && `edges that form a ${tree === 'binary' ? 'binary tree' : tree}`,
    isInOrder: isInOrder && 'vertices in order from the root',
    keys: keys && HASH_TABLES[keys].words,
    values: values && VALUE_WORDS[values],
    ranges: ranges && (ranges === 'long' ? 'long ranges' : `the ${ranges} ranges`),
    queries:
      queries !== undefined &&
      (queries === 'in-turn' ? 'each kind of query in turn' : `only queries of kind ${queries + 1}`),
    single: single !== undefined && wordSingle(single),
    firstSize:
      firstSize &&
      `the first size at ${firstSize === 'least' ? 'its least' : 'the square root of its bound'}`,
    laterSizes: laterSizes && 'the later sizes at their least',
  };
  return Object.values(words).filter(Boolean).join(', ') || 'full size, and otherwise random';
}

function wordArguments(args: readonly string[] = []): string {
  return `the generator's output${args.length > 0 ? ` for the arguments ${args.join(' ')}` : ''}`;
}

/** Leaves out each trait without which the input is the same, such as a path where there is no tree. */
export async function wordSample(stopwatch: Stopwatch, slot: Slot, sample: Sample): Promise<string> {
  const { plan } = sample;
  if (plan.kind === 'replay' || sample.args !== undefined) return wordArguments(sample.args);

  const hashShape = async (shape: Shape): Promise<string | null> => {
    const drawn = await stopwatch.draw(slot, sample, { ...plan, shape });
    return drawn && hashContent(drawn.input);
  };

  const hash = hashContent(sample.input);
  let kept: Shape = plan.shape;
  for (const trait of listTraits(plan.shape)) {
    const shape: Shape = { ...kept, [trait]: undefined };
    if ((await hashShape(shape)) === hash) kept = shape;
  }
  if (kept.ranges !== 'long') return wordShape(kept);

  // Long ranges use up random draws, and so change even an input that has none. The longest ones do not.
  const plain: Shape = { ...kept, ranges: undefined };
  const hasRanges = (await hashShape({ ...kept, ranges: 'longest' })) !== (await hashShape(plain));
  return wordShape(hasRanges ? kept : plain);
}
