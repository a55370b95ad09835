import * as z from 'zod';
import { COMPARISON_MODES } from '../model/comparison.ts';
import { UserError } from '../model/error.ts';
import { suggestWord } from '../model/suggest.ts';

const text = z.string().optional();
const texts = z.array(z.string()).optional();
const flag = z.boolean().optional();
const count = z.int().nonnegative().optional();
const positive = z.int().positive().optional();
const bound = z.union([z.number(), z.string()]).transform(String);

export const compareSchema = z.strictObject({
  mode: z.enum(COMPARISON_MODES).optional(),
  tolerance: z
    .union([
      bound.transform((both) => ({ absolute: both, relative: both })),
      z.strictObject({ absolute: bound.optional(), relative: bound.optional() }),
    ])
    .optional(),
  ignoreCase: flag,
  negativeZero: z.enum(['equal', 'different']).optional(),
});

const shard = z
  .strictObject({ index: z.int().positive(), count: z.int().positive() })
  .refine((part) => part.index <= part.count, 'the index must be from 1 to the count')
  .optional();

const jobSchema = z.strictObject({
  problem: text,
  seed: text,
  count,
  groups: texts,
  cases: texts,
  limits: z.strictObject({ cpuMs: positive, memoryBytes: positive, outputBytes: positive }).optional(),
  compare: compareSchema.optional(),
  checker: text,
  interactor: text,
  protocol: z.enum(['testlib', 'kattis', 'oj']).optional(),
  jobs: positive,
  cold: flag,
  confine: flag,
  cache: flag,
  allowRead: texts,
  testlib: text,
  compileFlags: text,
  language: text,
  jsonFile: text,
  junit: text,
  html: text,
  csv: text,
});

export const JOB_SCHEMAS = {
  test: jobSchema.extend({
    solutions: texts,
    command: text,
    failFast: flag,
    shard,
    baseline: text,
    maxSlowdown: z.number().optional(),
  }),
  stress: jobSchema.extend({
    solution: text,
    command: text,
    reference: text,
    input: text,
    generator: text,
    generatorArgs: text,
    validator: text,
    runs: count,
    durationMs: positive,
    from: text,
    save: text,
    shard,
  }),
  verify: jobSchema.extend({
    runs: count,
    ignoreGuarantees: flag,
    save: z.union([z.boolean(), z.string()]).optional(),
  }),
};

/** A caller without types can misspell a limit, and ignoring it would give a wrong verdict. */
export function readOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  const { issues } = result.error;
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys' && issue.path.length === 0);
  if (unknown?.code === 'unrecognized_keys') {
    const [key = ''] = unknown.keys;
    throw new UserError(`There is no option "${key}".`, suggestWord(key, Object.keys(schema.shape)));
  }
  throw new UserError(
    issues.map(({ path, message }) => `${z.core.toDotPath(['options', ...path])}: ${message}.`).join('\n'),
  );
}
