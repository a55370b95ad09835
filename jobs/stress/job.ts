import { randomBytes } from 'node:crypto';
import { type JudgeContext, runFactsOf, runJob, withContext } from '../../judge/context.ts';
import { UserError } from '../../model/error.ts';
import type { JobControl } from '../../model/event.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import type { StressOptions } from '../../model/options.ts';
import type { Program } from '../../model/program.ts';
import { type ErrorReport, REPORT_SCHEMA, type StressReport } from '../../model/report.ts';
import { hunt, huntFrom } from '../../search/hunt.ts';
import type { HuntRequest, HuntResult, InputSource } from '../../search/request.ts';
import { cleanText } from '../../testdata/load-case.ts';
import { buildSolution, buildTool } from '../../testdata/programs.ts';
import { toolOf } from '../../testdata/tools.ts';
import { runHashOf } from '../run-hash.ts';
import { type NamedSource, solutionSources } from '../solution-sources.ts';
import { keepCounterexample, stressWords } from './counterexample.ts';
import { adaptProblem, chooseInputSources, existingPath } from './problem.ts';

const DEFAULT_DURATION_MS = 10_000;
/** No one input may take more of a search's time than this from a brute-force reference. */
const REFERENCE_SHARE = 0.1;
const LEAST_GENERATOR_MS = 5000;
const SHAPE_HINT =
  "Only the generator's own inputs were tried. To shrink further, describe them with --input.";

function checkOptions({ runs, shard, seed, from, count, cases }: StressOptions): void {
  if (runs === 0) throw new UserError('--runs must be at least 1.');
  if (count !== undefined || cases?.length) {
    throw new UserError(
      '--count and --case choose among the cases of `test`.',
      'To bound a search, use --runs or --duration.',
    );
  }
  if (shard !== undefined && from !== undefined)
    throw new UserError('--from has one input, which shards cannot share.', 'Leave out --shard.');
  if (shard !== undefined && seed === undefined) {
    throw new UserError('Shards must share a seed to share a search.', 'Give every shard the same --seed.');
  }
}

async function solutionOf({ solution, command }: StressOptions): Promise<NamedSource> {
  const [first, second] = await solutionSources({
    solutions: solution === undefined ? [] : [solution],
    command,
  });
  if (first !== undefined && second === undefined) return first;
  throw new UserError('stress takes one solution.', 'Name one file, or one -c command.');
}

/** They compile alongside the solution, and before the search's time starts to run. */
async function prepareTools(context: JudgeContext, inputSources: readonly InputSource[]): Promise<void> {
  const { reference, validators, guarantees, judging } = context.problem;
  const generators = inputSources.map(({ recipe }) => (recipe.kind === 'generator' ? recipe.source : null));
  const sources = [reference, guarantees?.source, ...generators, ...validators.map(({ source }) => source)];
  await Promise.all([
    ...sources.map((source) => source && toolOf(context, source)),
    ...[judging.interactor, ...judging.checkers].map((judge) => judge && buildTool(context, judge.source)),
  ]);
}

function huntWith(
  context: JudgeContext,
  options: StressOptions,
  program: Program,
  inputSources: readonly InputSource[],
): Promise<HuntResult> {
  const { runs, shard, from } = options;
  const durationMs = options.durationMs ?? (runs === undefined ? DEFAULT_DURATION_MS : undefined);
  const mayBeBruteForce = options.reference !== undefined || context.problem.limits.cpuMs === undefined;
  const request: HuntRequest = {
    programs: [program],
    inputSources,
    seed: context.seed,
    runs,
    durationMs,
    shard,
    ...(mayBeBruteForce && {
      referenceMs: Math.min(TOOL_LIMITS.cpuMs, (durationMs ?? DEFAULT_DURATION_MS) * REFERENCE_SHARE),
    }),
    ...(options.generator !== undefined && {
      generatorLimits: { ...TOOL_LIMITS, cpuMs: Math.max(LEAST_GENERATOR_MS, context.limits.cpuMs) },
    }),
  };
  if (from === undefined) return hunt(context, request);
  return huntFrom(
    context,
    request,
    cleanText(context, { kind: 'file', path: existingPath('--from', from) }),
    from,
  );
}

/** A program's output says nothing of which smaller inputs are valid. */
async function isShapeUnknown(context: JudgeContext, [ground]: readonly InputSource[]): Promise<boolean> {
  const { description, validators } = context.problem;
  if (description !== null || validators.length > 0 || ground?.recipe.kind !== 'generator') return false;
  return (await toolOf(context, ground.recipe.source)).kind === 'program';
}

async function stressIn(
  context: JudgeContext,
  options: StressOptions,
  { name, source }: NamedSource,
  startMs: number,
): Promise<StressReport> {
  const { problem, seed, limits, control } = context;
  const inputSources = chooseInputSources(problem, options);
  control.emit({
    type: 'started',
    job: 'stress',
    solutions: [name],
    caseCount: null,
    seed,
    limits,
  });
  const [build] = await Promise.all([buildSolution(context, source), prepareTools(context, inputSources)]);
  const { runs, find } =
    build.kind === 'built'
      ? await huntWith(context, options, build.program, inputSources)
      : { runs: 0, find: null };
  const counterexample = find && (await keepCounterexample(context, options, find));
  if (find !== null && options.from === undefined && (await isShapeUnknown(context, inputSources)))
    context.notices.push(SHAPE_HINT);
  const identity = {
    settings: [options.runs, ...stressWords(options)],
    solutions: [{ name, source }],
    recipes: inputSources.map(({ recipe }) => recipe),
  };
  const { aborted } = control.signal;
  return {
    schema: REPORT_SCHEMA,
    ok: !aborted && build.kind === 'built' && find === null,
    job: 'stress',
    ...runFactsOf(context, startMs),
    solution: name,
    runs,
    counterexample,
    ...(build.kind === 'compile-error' && { compileError: build.message }),
    ...(options.shard && {
      shard: { ...options.shard, runHash: runHashOf(context, identity) },
    }),
  };
}

/** Hunts for an input on which a solution fails, and shrinks it. */
export function runStress(given: StressOptions, control: JobControl): Promise<StressReport | ErrorReport> {
  const startMs = performance.now();
  return runJob(control, async (): Promise<StressReport> => {
    checkOptions(given);
    const options = { ...given, seed: given.seed ?? randomBytes(4).toString('hex') };
    const solution = await solutionOf(options);
    return withContext(
      options,
      control,
      (context) => stressIn(context, options, solution, startMs),
      (problem) => adaptProblem(problem, options),
    );
  });
}
