import * as z from 'zod';
import { UserError } from '../model/error.ts';
import {
  isTable,
  type Option,
  type OptionKind,
  type OptionTable,
  type OptionValues,
  type ValueByKind,
} from '../model/option-table.ts';
import { suggestWord } from '../model/suggest.ts';

const KIND_SCHEMAS: { readonly [Kind in OptionKind]: z.ZodType<ValueByKind[Kind]> } = {
  text: z.string(),
  texts: z.array(z.string()),
  textOrTexts: z.union([z.string(), z.array(z.string())]),
  switch: z.boolean(),
  switchOrText: z.union([z.boolean(), z.string()]),
  count: z.int().nonnegative(),
  number: z.number(),
  decimal: z.union([z.number(), z.string()]).transform(String),
  durationMs: z.int().positive(),
  sizeBytes: z.int().positive(),
  shard: z
    .strictObject({ index: z.int().positive(), count: z.int().positive() })
    .refine((part) => part.index <= part.count, 'the index must be from 1 to the count'),
};

function makeOptionSchema({ type, flags }: Option): z.ZodType {
  if (typeof type === 'string') return KIND_SCHEMAS[type];
  if (!isTable(type)) return z.enum(type);

  const [first] = Object.values(type);
  if (flags.length === 0 || first === undefined) return makeTableSchema(type);

  // One value may stand for all the nested options, as it does on the command line.
  const setAll = (value: unknown): object =>
    Object.fromEntries(Object.keys(type).map((name) => [name, value]));
  return z.union([makeOptionSchema(first).transform(setAll), makeTableSchema(type)]);
}

function makeTableSchema(table: OptionTable): z.ZodType {
  const fields = Object.entries(table).map(([name, row]) => [name, makeOptionSchema(row).optional()]);
  return z.strictObject(Object.fromEntries(fields));
}

/** Checks a caller's options. Without types one can misspell a limit, and ignoring it would give a wrong verdict. */
export function readOptions<Table extends OptionTable>(table: Table, options: unknown): OptionValues<Table> {
  const result = makeTableSchema(table).safeParse(options);
  if (result.success) return result.data as OptionValues<Table>;

  const { issues } = result.error;
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys' && issue.path.length === 0);
  if (unknown?.code === 'unrecognized_keys') {
    const [key = ''] = unknown.keys;
    throw new UserError(`There is no option "${key}".`, suggestWord(key, Object.keys(table)));
  }

  throw new UserError(
    issues.map(({ path, message }) => `${z.core.toDotPath(['options', ...path])}: ${message}.`).join('\n'),
  );
}
