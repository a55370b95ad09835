import { type Document, isMap, isScalar } from 'yaml';
import type * as z from 'zod/mini';
import { UserError } from '../../../model/error.ts';
import { MEBIBYTE } from '../../../model/limits.ts';
import { suggestWord } from '../../../model/suggest.ts';
import { readTextFile } from '../../../model/text-file.ts';
import { formatCount } from '../../../model/units.ts';
import { parseYaml } from '../../yaml/parse.ts';
import { type JsonSchema, type ProblemSettings, problemFileSchema, problemJsonSchema } from './schema.ts';

export type KeyPath = readonly string[];

/** A judgekit.yaml whose keys and types are right. */
export interface ProblemFile {
  readonly settings: ProblemSettings;
  /** In the file's order. The keys of `settings.groups` lose that order for names such as `2`. */
  readonly groupNames: readonly string[];
  /** Says where a key is, for a message: "judgekit.yaml, line 3: limits.time". */
  describePlace(keys: KeyPath): string;
}

const LARGEST_BYTES = MEBIBYTE;
const MOST_UNKNOWN_KEYS = 20;
const NUMERIC_KEYS: readonly unknown[] = ['count', 'score'];
/** Other tools' names for our keys, used to suggest the right one. */
const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['title', 'name'],
  ['solution', 'reference'],
  ['subtasks', 'groups'],
  ['points', 'score'],
]);

function listBranches(schema: JsonSchema): JsonSchema[] {
  return [schema, ...(schema.anyOf ?? []).flatMap(listBranches)];
}

function schemaAt(schema: JsonSchema, [key, ...rest]: KeyPath): JsonSchema {
  if (key === undefined) return schema;
  const child = listBranches(schema)
    .map(({ properties, additionalProperties }) => properties?.[key] ?? additionalProperties)
    .find((found) => typeof found === 'object');
  return child?.description === undefined ? schema : schemaAt(child, rest);
}

function listKeys(schema: JsonSchema): string[] {
  return listBranches(schema).flatMap(({ properties = {} }) => Object.keys(properties));
}

function suggestKey(key: string, parent: KeyPath): string {
  const root = problemJsonSchema();
  const known = listKeys(schemaAt(root, parent));
  if (parent.length > 0 && listKeys(root).includes(key))
    return 'It belongs at the top level, with no indentation.';

  // `timeLimit` and `time_limit` are other judges' names for `limits.time`.
  const stem = key.replace(/[-_]?limit$/i, '');
  const home = parent.length === 0 && known.find((name) => listKeys(schemaAt(root, [name])).includes(stem));

  return home
    ? `Write it as ${home}: { ${stem}: ... }.`
    : suggestWord(SYNONYMS.get(key) ?? (stem || key), known);
}

function issueError(
  issue: z.core.$ZodIssue,
  parent: KeyPath,
  describePlace: ProblemFile['describePlace'],
): UserError {
  const keys = [...parent, ...issue.path.map(String)];

  // Report the branch of the union that the user meant, which is the one that fails inside the value.
  const inner =
    issue.code === 'invalid_union' ? issue.errors.flat().find(({ path }) => path.length > 0) : undefined;
  if (inner !== undefined) return issueError(inner, keys, describePlace);

  const { description = '' } = schemaAt(problemJsonSchema(), keys);
  const fault =
    issue.input === undefined || issue.input === null
      ? 'has no value'
      : `cannot be ${JSON.stringify(issue.input).slice(0, 60)}`;

  return new UserError(`${describePlace(keys)} ${fault}.`, `Expected: ${description}.`);
}

function listUnknownKeys(issues: readonly z.core.$ZodIssue[], parent: KeyPath): KeyPath[] {
  return issues.flatMap((issue): KeyPath[] => {
    const keys = [...parent, ...issue.path.map(String)];
    if (issue.code === 'invalid_union') return listUnknownKeys(issue.errors.flat(), keys);
    return issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...keys, key]) : [];
  });
}

/**
 * Unknown keys come first, because a misspelt key is also reported as a missing one, which helps less. They are named
 * together, as a file written for another judge has several.
 */
function refuseUnknownKeys(paths: readonly KeyPath[], describePlace: ProblemFile['describePlace']): void {
  if (paths.length === 0) return;

  // A place starts with its line number, so this gives the file's order.
  const shown = paths
    .slice(0, MOST_UNKNOWN_KEYS)
    .map((keys) => ({ place: describePlace(keys), advice: suggestKey(keys.at(-1) ?? '', keys.slice(0, -1)) }))
    .sort((left, right) => left.place.localeCompare(right.place, 'en', { numeric: true }));
  const lines = shown.flatMap(({ place, advice }, index) => [
    `${place} is not a known key.`,
    ...(advice === shown[index + 1]?.advice ? [] : [advice]),
  ]);
  const rest =
    paths.length > shown.length
      ? `${formatCount(paths.length - shown.length, 'more unknown key')} not shown.`
      : undefined;
  throw new UserError(lines.join('\n'), rest);
}

/** Without `|`, YAML joins a value's lines with spaces, and the description would put a whole input on one line. */
function hasFoldedInput(document: Document, text: string): boolean {
  const node = document.get('input', true);
  if (!isScalar(node) || node.type === 'BLOCK_LITERAL' || !node.range) return false;
  const written = text.slice(node.range[0], node.range[1]).replace(/^>.*/, '');
  return /[^;\s] *\n *[^;\s]/.test(written);
}

export function readProblemFile(path: string): ProblemFile {
  const text = readTextFile(path, LARGEST_BYTES, 'Keep cases in files of their own, in tests/.');
  const { document, data, describePlace } = parseYaml(path, { text, numericKeys: NUMERIC_KEYS });
  const parsed = problemFileSchema.safeParse(data, {
    reportInput: true,
    jitless: true,
  });
  if (!parsed.success) {
    refuseUnknownKeys(listUnknownKeys(parsed.error.issues, []), describePlace);
    throw issueError(parsed.error.issues[0] as z.core.$ZodIssue, [], describePlace);
  }
  if (hasFoldedInput(document, text))
    throw new UserError(
      `${describePlace(['input'])} has several lines, which YAML would join into one.`,
      'Write "input: |" above them.',
    );

  const groups = document.get('groups');
  const groupNames = isMap(groups)
    ? groups.items.map(({ key }) => String(key))
    : Object.keys(parsed.data.groups ?? {});

  return { settings: parsed.data, groupNames, describePlace };
}
