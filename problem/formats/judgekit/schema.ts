import * as z from 'zod/mini';
import { COMPARISON_MODES } from '../../../model/comparison.ts';
import { MOST_GENERATED_CASES } from '../../../model/problem.ts';
import { IGNORABLE_CHECKS } from '../../../model/verify-check.ts';

/** Attaches a description, which editors show and which an error message gives as what was expected. */
function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.check(z.describe(description));
}

function optional<Schema extends z.ZodMiniType>(
  schema: Schema,
  description: string,
): z.ZodMiniOptional<Schema> {
  return z.optional(described(schema, description));
}

const path = z.string().check(z.minLength(1));
const text = z.union([z.string(), z.number()]);

const judgeProgram = z.union([
  path,
  z.strictObject({
    file: described(path, 'The path of the program'),
    protocol: optional(z.enum(['testlib', 'kattis', 'oj']), 'How it is called: testlib, kattis or oj'),
  }),
]);

const compare = z.strictObject({
  mode: optional(z.enum(COMPARISON_MODES), `One of ${COMPARISON_MODES.join(', ')}`),
  tolerance: optional(
    z.union([
      text,
      z.strictObject({
        absolute: optional(text, 'A number, such as 1e-6'),
        relative: optional(text, 'A number below 1, such as 1e-6'),
      }),
    ]),
    'A number such as 1e-6, or { absolute: E, relative: E }',
  ),
  ignoreCase: optional(z.boolean(), 'Whether letter case is ignored: true or false'),
  negativeZero: optional(z.enum(['equal', 'different']), 'Whether -0.0 is equal to 0.0, or different'),
});

const group = z.strictObject({
  count: optional(
    z.int().check(z.gte(0), z.lte(MOST_GENERATED_CASES)),
    `The number of cases to generate, for each line of args, from 0 to ${MOST_GENERATED_CASES}`,
  ),
  input: optional(
    z.record(z.string(), text),
    'Tighter ranges for names of the description, such as { n: 1..8 }',
  ),
  args: optional(
    z.union([text, z.array(text).check(z.minLength(1))]),
    'The arguments of the generator, in quotes, such as "{seed} {1..50}", or a list of such lines',
  ),
  generator: optional(path, "The path of this group's own generator"),
  shapes: optional(
    z.enum(['uniform', 'varied']),
    'uniform draws, or varied for the bounds and special shapes too',
  ),
  default: optional(z.boolean(), 'Whether the group runs without being named: true or false'),
  score: optional(z.number().check(z.gte(0)), 'The points that the group is worth, 0 or more'),
  aggregation: optional(
    z.enum(['min', 'sum', 'all-or-nothing']),
    'How its cases give its score: min, sum or all-or-nothing',
  ),
  dependsOn: optional(
    z.array(text),
    'A list of the groups that must pass before this one scores, such as [small]',
  ),
});

const validator = z.union([
  path,
  z.strictObject({
    file: described(path, 'The path of the program or module'),
    args: optional(text, 'Its arguments, in quotes, such as "{group}"'),
  }),
]);

const STATED_VERDICTS = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE'] as const;
const verdict = z.enum(STATED_VERDICTS);

const solution = z.strictObject({
  score: optional(z.number().check(z.gte(0)), 'The points that it must get, 0 or more'),
  groups: optional(
    z.record(
      z.string(),
      described(
        z.union([verdict, z.array(verdict).check(z.minLength(1))]),
        `One of ${STATED_VERDICTS.join(', ')}, or a list of them`,
      ),
    ),
    'The verdict that it must get on each group, such as { small: AC, large: TLE }',
  ),
});

export const problemFileSchema = described(
  z.strictObject({
    name: optional(text, 'The title of the problem'),
    url: optional(z.string(), 'The address of the problem on its judge'),
    reference: optional(path, 'The path of the program or module that gives the answers'),
    input: optional(
      z.string(),
      'An input description, such as "n:1..100; a[n]:1..9", or its lines below "input: |"',
    ),
    generator: optional(path, 'The path of the program or module that makes inputs'),
    validator: optional(
      validator,
      'The path of the program or module that accepts valid inputs, or { file: PATH, args: "{group}" }',
    ),
    guarantees: optional(path, 'The path of a program or module; an input that it turns away is drawn again'),
    imports: optional(
      z.strictObject({ python: optional(z.array(z.string()), 'A list of packages, such as [numpy]') }),
      'What a solution may import beside the standard library, such as { python: [numpy] }',
    ),
    compileFlags: optional(
      z.string(),
      'Flags for C and C++ solutions and the reference, such as -DLOCAL -I../lib',
    ),
    grader: optional(
      z.record(
        z.string(),
        described(
          z.union([path, z.array(path).check(z.minLength(1))]),
          'A list of paths, such as [grader.cpp, task.h]',
        ),
      ),
      'The files that are built with a solution, by language, such as { cpp: [grader.cpp, task.h] }',
    ),
    checker: optional(judgeProgram, 'The path of a checker, or { file: PATH, protocol: testlib }'),
    interactor: optional(judgeProgram, 'The path of an interactor, or { file: PATH, protocol: testlib }'),
    interactive: optional(z.boolean(), 'Whether it can be judged only with an interactor: true or false'),
    compare: optional(compare, 'How outputs are compared, such as { mode: tokens, tolerance: 1e-6 }'),
    limits: optional(
      z.strictObject({
        time: optional(text, 'CPU time, such as 2s or 500ms'),
        memory: optional(text, 'A size, such as 256MB'),
        output: optional(text, 'A size, such as 64MB'),
      }),
      'The limits of a solution, such as { time: 2s, memory: 256MB }',
    ),
    files: optional(
      z.strictObject({
        input: optional(path, 'The name of the file that a solution reads in place of standard input'),
        output: optional(path, 'The name of the file that a solution writes in place of standard output'),
      }),
      'Files in place of the standard streams, such as { input: sum.in, output: sum.out }',
    ),
    groups: optional(
      z.record(z.string(), described(z.nullable(group), 'The settings of a group, such as { count: 20 }')),
      'Groups of cases by name, such as { small: { count: 20 } }',
    ),
    ignore: optional(
      z.array(z.enum(IGNORABLE_CHECKS)),
      `A list of the checks that verify leaves out, from ${IGNORABLE_CHECKS.join(', ')}`,
    ),
    solutions: optional(
      z.record(
        z.string(),
        described(solution, 'What it must get, such as { score: 30, groups: { small: AC } }'),
      ),
      'What solutions must get, by their paths under solutions/, such as { partial/brute.py: { score: 30 } }',
    ),
  }),
  'The keys of a problem, one a line, such as "reference: sol.cpp"',
);

export type ProblemSettings = z.infer<typeof problemFileSchema>;
export type GroupSettings = z.infer<typeof group>;

/** The fields of JSON Schema that error messages look at. */
export interface JsonSchema {
  readonly description?: string;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly anyOf?: readonly JsonSchema[];
}

export function problemJsonSchema(): JsonSchema {
  return z.toJSONSchema(problemFileSchema, { target: 'draft-7' }) as JsonSchema;
}
