import { existsSync } from 'node:fs';
import * as z from 'zod';
import { UserError } from '../model/error.ts';
import { parseJsonWithinLimits } from '../model/json-data.ts';
import { MEBIBYTE } from '../model/limits.ts';
import type { Goal } from '../model/optimization.ts';
import {
  type MutateReport,
  REPORT_SCHEMA,
  type RepositoryReport,
  type ShardStamp,
  type StressReport,
  type TestReport,
} from '../model/report.ts';
import type { CaseResult, Verdict } from '../model/result.ts';
import { readTextFile } from '../model/text-file.ts';
import shapes from './stored-report.schema.json';

/** About half a million cases. Reading them takes several times their size in memory. */
const LARGEST_BYTES = 100 * MEBIBYTE;
const HOW_TO_WRITE = 'Write it again with --json-file FILE.';

/** What a comparison needs of an earlier report. */
export interface Baseline {
  readonly job?: 'test';
  readonly seed?: string;
  readonly optimization?: { readonly goal: Goal };
  readonly solutions: readonly {
    readonly name: string;
    readonly verdict: Verdict;
    readonly cases: readonly (Pick<
      CaseResult,
      'name' | 'verdict' | 'cpuMs' | 'wallMs' | 'points' | 'exactPoints' | 'warm' | 'reused'
    > & { readonly peakBytes?: number | null })[];
  }[];
}

export interface TestShard extends TestReport {
  readonly shard: ShardStamp;
}

export interface StressShard extends StressReport {
  readonly shard: ShardStamp;
}

export interface MutateShard extends MutateReport {
  readonly shard: ShardStamp;
}

export interface RepositoryShard extends RepositoryReport {
  readonly shard: ShardStamp;
}

export type ShardReport = TestShard | StressShard | MutateShard | RepositoryShard;

/** The reports that judgekit reads back. `npm run schema` makes stored-report.schema.json from this type. */
export type StoredReport = Baseline | TestShard | StressShard | MutateShard | RepositoryShard;

type Shape = 'Baseline' | 'TestShard' | 'StressShard' | 'MutateShard' | 'RepositoryShard';

const SHARD_SHAPES: ReadonlyMap<unknown, Shape> = new Map([
  ['stress', 'StressShard'],
  ['mutate', 'MutateShard'],
  ['verify', 'RepositoryShard'],
]);

const envelopeSchema = z.looseObject({ schema: z.number(), error: z.string().optional() });

function parseJson(path: string): unknown {
  const text = readTextFile(path, LARGEST_BYTES, 'Judge fewer solutions or cases in one run.');
  if (text.trim() === '') {
    throw new UserError(
      `${path}: the file is empty; a shell empties the target of > before the command starts.`,
      HOW_TO_WRITE,
    );
  }

  try {
    return parseJsonWithinLimits(text, path);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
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

function assertShape(path: string, shape: Shape, report: unknown): void {
  const schema = z.fromJSONSchema({
    ...shapes,
    $ref: `#/definitions/${shape}`,
  } as z.core.JSONSchema.JSONSchema);
  // Otherwise zod keeps an issue for each of millions of wrong values. Its types leave this setting out.
  const settings = { abortEarly: true } as z.core.ParseContext<z.core.$ZodIssue>;
  const [issue] = schema.safeParse(report, settings).error?.issues ?? [];
  if (issue)
    throw new UserError(
      `${path}: ${z.core.toDotPath(issue.path)} is wrong (${issue.message}).`,
      HOW_TO_WRITE,
    );
}

export function readBaseline(path: string): Baseline {
  if (!existsSync(path)) {
    throw new UserError(
      path === '' ? '--baseline got an empty name.' : `${path}: there is no such baseline.`,
      'Check the path. To make the first one, run once with --json-file in place of --baseline.',
    );
  }

  const report = readEnvelope(path);
  if (report.job === 'stress' || report.job === 'verify' || report.job === 'mutate') {
    throw new UserError(
      `${path}: this is a report of ${report.job}.`,
      'A baseline is a report of judgekit test.',
    );
  }

  assertShape(path, 'Baseline', report);
  // A shard holds only some cases, so old failures elsewhere would count as new and lost cases would be missed.
  if (report.shard !== undefined) {
    throw new UserError(
      `${path}: this report is of one shard.`,
      'Name the report of a whole run, which judgekit merge --json-file FILE writes.',
    );
  }
  return report as unknown as Baseline;
}

export function readShardReport(path: string): ShardReport {
  const report = readEnvelope(path);
  if (report.shard === undefined)
    throw new UserError(`${path}: this report is not of a shard.`, 'Merge reports made with --shard I/N.');
  assertShape(path, SHARD_SHAPES.get(report.job) ?? 'TestShard', report);
  return report as unknown as ShardReport;
}
