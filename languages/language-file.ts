import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { isMap, isScalar, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { UserError } from '../model/error.ts';
import type { Language } from '../model/language.ts';
import { adviseOnSyntax, checkYamlLimits, toPlainData } from '../model/yaml-data.ts';
import { BUILT_IN_LANGUAGES, completeRow } from './languages.ts';
import { splitWords } from './words.ts';

const COMMAND = z.string().trim().min(1);
const ROW = z
  .strictObject({
    like: z.enum(BUILT_IN_LANGUAGES.map(({ name }): string => name)),
    extensions: z.array(z.string().min(1)),
    program: COMMAND,
    flags: z.string(),
    runFlags: z.string(),
    compile: COMMAND,
    run: COMMAND,
    readable: z.array(z.string()),
  })
  .partial();
const FILE = z.record(z.string(), ROW).nullable();

/** `place` is the file and line, for messages. */
function layRow(name: string, row: z.infer<typeof ROW>, path: string, place: string): Language {
  const own = BUILT_IN_LANGUAGES.find((language): boolean => language.name === name);
  const like = BUILT_IN_LANGUAGES.find((language): boolean => language.name === row.like);
  const variant = like && {
    ...like,
    name,
    title: name,
    like: like.like ?? like.name,
    aliases: [],
    extensions: [],
  };
  if (row.run === undefined && (row.compile !== undefined || (own ?? variant) === undefined)) {
    throw new UserError(
      `${place}: "${name}" does not say how its programs run.`,
      'Give it `run`, or `like`.',
    );
  }
  if (row.run !== undefined && (row.program ?? row.flags ?? row.runFlags) !== undefined) {
    throw new UserError(
      `${place}: "${name}" has \`run\`, so \`program\`, \`flags\` and \`runFlags\` would do nothing.`,
      'Write them into `compile` and `run`.',
    );
  }
  const base = own ?? variant ?? completeRow({ name, title: name, family: 'plain' });
  const locate = (text: string): string => resolve(dirname(path), text.replace(/^~(?=[\\/])/, homedir));
  const splitField = (text: string | undefined): string[] | null =>
    text === undefined ? null : splitWords(text, place);
  const run = splitField(row.run);
  return {
    ...base,
    ...(run && {
      family: 'plain',
      flags: [],
      habits: undefined,
      commands: { compile: splitField(row.compile), run },
    }),
    ...(row.program && { programs: [/[\\/]/.test(row.program) ? locate(row.program) : row.program] }),
    extensions: row.extensions?.map((text): string => text.replace(/^\*?\.?/, '.')) ?? base.extensions,
    flags: splitField(row.flags) ?? (run ? [] : base.flags),
    runFlags: splitField(row.runFlags) ?? base.runFlags,
    readablePaths: row.readable?.map(locate) ?? [],
  };
}

/** The whole table: the built-in rows that the file leaves alone, then the file's. */
export function parseLanguageFile(text: string, path: string): Language[] {
  checkYamlLimits(text, path);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const placeAt = (offset: number): string => `${path}:${lineCounter.linePos(offset).line}`;
  function placeKey(keys: readonly PropertyKey[]): string {
    const parent = document.getIn(keys.slice(0, -1), true);
    const key = isMap(parent) && parent.items.find((pair) => String(pair.key) === keys.at(-1))?.key;
    if (isScalar(key) && key.range) return placeAt(key.range[0]);
    return keys.length > 1 ? placeKey(keys.slice(0, -1)) : placeAt(0);
  }

  const [syntaxError] = document.errors;
  if (syntaxError !== undefined) {
    throw new UserError(
      `${placeAt(syntaxError.pos[0])}: ${syntaxError.message}.`,
      adviseOnSyntax(syntaxError, text),
    );
  }
  const { data, error } = FILE.safeParse(toPlainData(document, path));
  const issue = error?.issues[0];
  if (issue?.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    const advice = `Did you mean "${closest(key, Object.keys(ROW.shape))}"?`;
    throw new UserError(`${placeKey([...issue.path, key])}: unknown key "${key}".`, advice);
  }
  if (issue !== undefined) {
    throw new UserError(
      `${placeKey(issue.path)}: ${[issue.path.join('.'), issue.message].filter(Boolean).join(': ')}.`,
      'A row looks like `cpp: { program: clang++, flags: -O2 -std=c++17, extensions: [.cpp] }`.',
    );
  }
  const rows = Object.entries(data ?? {}).map(
    ([name, row]): Language => layRow(name.toLowerCase(), row, path, placeKey([name])),
  );
  return [
    ...BUILT_IN_LANGUAGES.filter(({ name }) => !rows.some((row): boolean => row.name === name)),
    ...rows,
  ];
}
