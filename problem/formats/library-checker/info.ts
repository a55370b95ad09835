import { parse, TomlError } from 'smol-toml';
import * as z from 'zod/mini';
import { UserError } from '../../../model/error.ts';
import { displayPath } from '../../../model/locations.ts';
import { readTextFile } from '../../../model/text-file.ts';
import { refuseUnknownKeys } from '../../package/folder.ts';
import { checkSettings } from '../../yaml/settings.ts';

const MOST_CASES_OF_A_GENERATOR = 10_000;

/** Integers are parsed as bigints, because a parameter such as 10^18 must keep every digit. */
const number = z.pipe(
  z.transform((value) => (typeof value === 'bigint' ? Number(value) : value)),
  z.number('a number'),
);
const flag = z.optional(z.boolean('true or false'));

const testSchema = z.looseObject({
  name: z.string().check(z.regex(/.\.(cpp|in)$/, 'a name that ends in .cpp or .in')),
  number: number.check(
    z.refine(
      (count) => Number.isInteger(count) && count >= 0 && count <= MOST_CASES_OF_A_GENERATOR,
      `a whole number up to ${MOST_CASES_OF_A_GENERATOR}`,
    ),
  ),
});

const solutionSchema = z.looseObject({
  name: z.string(),
  expect: z.optional(z.enum(['AC', 'WA', 'RE', 'TLE'])),
  allow_wa: flag,
  allow_re: flag,
  allow_tle: flag,
  /** The older way to write `expect = "WA"`. */
  wrong: flag,
  function: flag,
});

const infoSchema = z.looseObject({
  title: z.optional(z.string()),
  forum: z.optional(z.string()),
  timelimit: number.check(z.refine((seconds) => seconds > 0, 'seconds above 0')),
  checker: z.optional(z.string()),
  verifier: z.optional(z.string()),
  tests: z.array(testSchema),
  solutions: z.optional(z.array(solutionSchema)),
  params: z.optional(
    z.record(z.string(), z.union([z.bigint(), z.number(), z.string(), z.boolean()], 'a number or text')),
  ),
});

export type Info = z.output<typeof infoSchema>;
export type ListedSolution = z.output<typeof solutionSchema>;

function parseToml(path: string): unknown {
  try {
    return parse(readTextFile(path), { integersAsBigInt: true });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [cause] = error.message.split('\n');
    throw new UserError(`${displayPath(path)}:${error.line}: ${cause}.`, 'Mend that line.');
  }
}

export function readInfo(path: string): Info {
  const describePlace = (keys: readonly string[]): string => `${displayPath(path)}: ${keys.join('.')}`;
  const info = checkSettings(parseToml(path), infoSchema, describePlace);

  refuseUnknownKeys(path, info, Object.keys(infoSchema.shape));
  for (const test of info.tests)
    refuseUnknownKeys(path, test, Object.keys(testSchema.shape), ' in [[tests]]');
  return info;
}
