import { existsSync, statSync } from 'node:fs';
import * as z from 'zod';
import { readContentText } from '../model/content.ts';
import { UserError } from '../model/error.ts';
import { MEBIBYTE } from '../model/limits.ts';
import { REPORT_SCHEMA, type StressReport, type TestReport } from '../model/report.ts';
import { VERDICTS } from '../model/result.ts';
import type { Scoring } from '../model/scoring.ts';
import { formatSize } from '../model/units.ts';

/** Node cannot hold a much longer string. */
const LARGEST_BYTES = 500 * MEBIBYTE;
const HOW_TO_WRITE = 'Write it again with --json-file FILE.';

const verdict = z.enum(VERDICTS);
const figure = z.number().nonnegative().nullable();
const names = z.array(z.string());
const excerpt = z
  .object({
    text: z.string(),
    firstLine: z.int(),
    totalBytes: z.int(),
    isWhole: z.boolean(),
    focus: z.int().optional(),
  })
  .nullable();
const difference = z.looseObject({ line: z.number() }).optional();
const logs = { stderr: z.string(), transcript: z.string().nullable(), replay: z.string() };

const baselineCase = z.object({ name: z.string(), verdict, cpuMs: figure, wallMs: figure });
const baselineSchema = z.object({
  job: z.literal('test').optional(),
  seed: z.string().optional(),
  solutions: z.array(z.object({ name: z.string(), verdict, cases: z.array(baselineCase) })),
});

/** What a comparison needs of an earlier report. */
export type Baseline = z.infer<typeof baselineSchema>;

const scoring: z.ZodType<Scoring> = z.object({
  name: z.string(),
  maxScore: z.number().nullable(),
  aggregation: z.enum(['sum', 'min', 'all-or-nothing']),
  dependsOn: names,
  groups: names,
  caseNames: names,
  subtasks: z.array(z.lazy(() => scoring)),
});

const shardCase = baselineCase.extend({
  group: z.string(),
  index: z.int().nonnegative(),
  peakBytes: figure,
  inputBytes: figure,
  message: z.string(),
  difference,
  fraction: z.number().optional(),
  points: z.number().optional(),
  detail: z.object({ input: excerpt, expected: excerpt, actual: excerpt, ...logs }).optional(),
});

const shardBase = z.object({
  ok: z.boolean(),
  problem: z.string(),
  seed: z.string(),
  limits: z.object({ cpuMs: z.number(), memoryBytes: z.number(), outputBytes: z.number() }),
  elapsedMs: z.number(),
  notices: names,
  shard: z.object({
    index: z.int().positive(),
    count: z.int().positive(),
    runHash: z.string(),
    failFast: z.literal(true).optional(),
  }),
});

const shardSchema = z.discriminatedUnion('job', [
  shardBase.extend({
    job: z.literal('test'),
    caseCount: z.int(),
    scoring: scoring.optional(),
    solutions: z.array(
      z.object({ name: z.string(), verdict, message: z.string().optional(), cases: z.array(shardCase) }),
    ),
    changes: z
      .array(
        z.object({
          kind: z.enum(['broken', 'missing', 'new-failure', 'slower', 'fixed']),
          solution: z.string(),
          case: z.string().nullable(),
          message: z.string(),
        }),
      )
      .optional(),
  }),
  shardBase.extend({
    job: z.literal('stress'),
    solution: z.string(),
    runs: z.int(),
    compileError: z.string().optional(),
    counterexample: z
      .object({
        verdict,
        input: z.string(),
        expected: z.string(),
        actual: z.string(),
        message: z.string(),
        difference,
        ...logs,
        attempt: z.int(),
        originalBytes: z.int(),
        shrinkRuns: z.int(),
        flaky: z.object({ failures: z.int(), runs: z.int() }).nullable(),
        savedPath: z.string().nullable(),
      })
      .nullable(),
  }),
]);

export type ShardReport = (TestReport | StressReport) & Required<Pick<TestReport, 'shard'>>;

const envelopeSchema = z.looseObject({ schema: z.number(), error: z.string().optional() });

function parseJson(path: string): unknown {
  if (statSync(path).isDirectory()) throw new UserError(`${path}: this is a folder.`, 'Name a JSON report.');
  if (statSync(path).size > LARGEST_BYTES) {
    throw new UserError(
      `${path}: a report may be at most ${formatSize(LARGEST_BYTES)}.`,
      'Judge fewer solutions in one run.',
    );
  }
  const text = readContentText({ kind: 'file', path });
  if (text.trim() === '') {
    throw new UserError(
      `${path}: the file is empty; a shell empties the target of > before the command starts.`,
      HOW_TO_WRITE,
    );
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`${path}: this is not JSON in UTF-8 (${(error as Error).message}).`, HOW_TO_WRITE);
  }
}

function readEnvelope(path: string): z.infer<typeof envelopeSchema> {
  const { data } = envelopeSchema.safeParse(parseJson(path));
  if (data === undefined) throw new UserError(`${path}: this is not a judgekit report.`, HOW_TO_WRITE);
  if (data.schema !== REPORT_SCHEMA) {
    throw new UserError(
      `${path}: its schema is ${data.schema}, and this judgekit reads ${REPORT_SCHEMA}.`,
      HOW_TO_WRITE,
    );
  }
  if (data.error !== undefined)
    throw new UserError(`${path}: that run ended in an error: ${data.error}`, HOW_TO_WRITE);
  if (data.interrupted) throw new UserError(`${path}: that run was interrupted.`, HOW_TO_WRITE);
  return data;
}

function assertShape(path: string, schema: z.ZodType, report: unknown): void {
  const [issue] = schema.safeParse(report).error?.issues ?? [];
  if (issue)
    throw new UserError(
      `${path}: ${z.core.toDotPath(issue.path)} is wrong (${issue.message}).`,
      HOW_TO_WRITE,
    );
}

export function readBaseline(path: string): Baseline {
  if (!existsSync(path)) {
    throw new UserError(
      `${path}: there is no such baseline.`,
      'Check the path. To make the first one, run once with --json-file in place of --baseline.',
    );
  }
  const report = readEnvelope(path);
  if (report.job === 'stress' || report.job === 'verify') {
    throw new UserError(
      `${path}: this is a report of ${report.job}.`,
      'A baseline is a report of judgekit test.',
    );
  }
  assertShape(path, baselineSchema, report);
  // Against one part, a failure that the whole run has would count as new, and a lost case would go unseen.
  if (report.shard !== undefined) {
    throw new UserError(
      `${path}: this report is of one shard.`,
      'Name the report of a whole run, which judgekit merge --json-file FILE writes.',
    );
  }
  return report as unknown as Baseline;
}

/** The report as it was written, with the fields that are not checked. */
export function readShardReport(path: string): ShardReport {
  const report = readEnvelope(path);
  if (report.shard === undefined)
    throw new UserError(`${path}: this report is not of a shard.`, 'Merge reports made with --shard I/N.');
  assertShape(path, shardSchema, report);
  return report as unknown as ShardReport;
}
