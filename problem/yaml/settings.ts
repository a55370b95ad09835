import * as z from 'zod/mini';
import { UserError } from '../../model/error.ts';
import { parseYaml } from './parse.ts';

const TYPE_NAMES: Readonly<Record<string, string>> = {
  object: 'a map',
  record: 'a map',
  array: 'a list',
  string: 'text',
};

function prepared<Schema extends z.ZodMiniType>(
  prepare: (value: unknown) => unknown,
  schema: Schema,
): z.ZodMiniType<z.output<Schema>> {
  return z.pipe(z.transform(prepare), schema as z.ZodMiniType<z.output<Schema>>);
}

/** Any scalar, as text. Numbers need no conversion, as `parseYaml` keeps them as they were written. */
export const text = prepared((value) => (typeof value === 'boolean' ? String(value) : value), z.string());

export const number = prepared(
  (value) =>
    typeof value === 'string' && /\d/.test(value) && Number.isFinite(Number(value)) ? Number(value) : value,
  z.number('a number'),
);

export const positive = number.check(z.refine((value) => value > 0, 'a number above 0'));

/** A list, which may be written as a single item. */
export function oneOrMany<Item extends z.ZodMiniType>(item: Item): z.ZodMiniType<z.output<Item>[]> {
  return prepared((value) => [value].flat(), z.array(item));
}

/** A list of words, or one text with spaces between them. */
export const words = prepared(
  (value) => (typeof value === 'string' ? (value.match(/\S+/g) ?? []) : value),
  z.array(text),
);

export function isMap(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * A map in which every key is optional, and a key with no value counts as absent. The values of keys outside
 * `shape` must match `others`.
 */
export function settings<Shape extends Readonly<Record<string, z.ZodMiniType>>>(
  shape: Shape,
  others: z.ZodMiniType = z.unknown(),
): z.ZodMiniType<{ readonly [Key in keyof Shape]?: z.output<Shape[Key]> }> {
  const withoutBlanks = (value: unknown): unknown =>
    isMap(value)
      ? Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null))
      : (value ?? {});
  return prepared(withoutBlanks, z.catchall(z.partial(z.object(shape)), others)) as never;
}

function expectedBy(issue: z.core.$ZodIssue): string {
  if (issue.message !== '') return issue.message;
  if (issue.code === 'invalid_value') return issue.values.join(' or ');
  if (issue.code === 'invalid_union') return [...new Set(issue.errors.flat().map(expectedBy))].join(' or ');
  return issue.code === 'invalid_type' ? (TYPE_NAMES[issue.expected] ?? issue.expected) : 'another value';
}

/** Checks the data of another judge's file against `schema`. */
export function checkSettings<Output>(
  data: unknown,
  schema: z.ZodMiniType<Output>,
  describePlace: (keys: string[]) => string,
): Output {
  const parsed = schema.safeParse(data, { reportInput: true, jitless: true, error: () => ({ message: '' }) });
  if (parsed.success) return parsed.data;

  const issue = parsed.error.issues[0] as z.core.$ZodIssue;
  const shown = JSON.stringify(issue.input, (_, value) =>
    typeof value === 'bigint' ? Number(value) : value,
  );
  const fault = shown === undefined ? 'is missing' : `cannot be ${shown.slice(0, 60)}`;

  throw new UserError(
    `${describePlace(issue.path.map(String))} ${fault}.`,
    `Expected: ${expectedBy(issue)}.`,
  );
}

/**
 * Reads another judge's YAML file and checks it against `schema`. If `substituted` is given, it is parsed in
 * place of the file's text.
 */
export function readSettings<Output>(
  path: string,
  schema: z.ZodMiniType<Output>,
  substituted?: string,
): Output {
  const { data, describePlace } = parseYaml(path, { text: substituted, isForeign: true });
  return checkSettings(data, schema, describePlace);
}
