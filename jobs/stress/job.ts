import { randomBytes } from 'node:crypto';
import { fingerprintSettings } from '../../cache/fingerprint.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Solution } from '../../judge/solution.ts';
import { UserError } from '../../model/error.ts';
import type { JobControl } from '../../model/event.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import type { StressOptions } from '../../model/options.ts';
import type { Problem } from '../../model/problem.ts';
import type { CompileError } from '../../model/program.ts';
import { type ErrorReport, REPORT_SCHEMA, type StressReport } from '../../model/report.ts';
import { HuntFault } from '../../search/fault.ts';
import { hunt, huntFrom } from '../../search/hunt.ts';
import type { HuntRequest } from '../../search/request.ts';
import type { SlowHuntResult } from '../../search/slow/hunt.ts';
import { listJudgePrograms } from '../../testdata/case-judging.ts';
import type { InputSource } from '../../testdata/draw.ts';
import { findSilentReference } from '../../testdata/silent-reference.ts';
import { needsReference } from '../../testdata/solve.ts';
import { describeRun, type ProblemRequest, runJob, withProblem } from '../job.ts';
import { isOwnReference } from '../own-reference.ts';
import { stressWords } from '../replay.ts';
import { hashRun } from '../shard-stamp.ts';
import { chooseSolutions, listSolutionPaths, type NamedSource } from '../solution-sources.ts';
import { checkOptions } from './check-options.ts';
import { diagnoseCounterexample, keepCounterexample } from './counterexample.ts';
import { announceGuess, guessInput, mayGuess } from './guess.ts';
import { adaptProblem, chooseInputSources, existingPath } from './problem.ts';
import { findSlowest, keepSlowest } from './slow.ts';
import { lacksReference, planUnanswered } from './unanswered.ts';

const DEFAULT_DURATION_MS = 10_000;
/** On one input, a brute-force reference may take this share of the whole search's time. */
const REFERENCE_SHARE = 0.1;
const LEAST_GENERATOR_MS = 5000;
const SHAPE_HINT =
  "Only the generator's own inputs were tried. To shrink further, describe them with --input.";
const REFERENCE_HINT = 'To find wrong answers too, name a brute force with --reference FILE.';

function refuseOwnReference({ problem, tools }: ProblemJudge, solution: NamedSource): void {
  if (!needsReference(tools) || !isOwnReference(problem, listSolutionPaths([solution]))) return;
  throw new UserError(
    `${solution.name} is its own reference, so the two could never differ.`,
    'Name another solution, or another program with --reference.',
  );
}

/** The setter's programs compile alongside the solution, and before the search's time starts to run. */
async function prepareTools(judge: ProblemJudge, inputSources: readonly InputSource[]): Promise<void> {
  const { reference, validators, guarantees, judging } = judge.problem;
  const generators = inputSources.map(({ recipe }) => (recipe.kind === 'generator' ? recipe.source : null));
  const sources = [reference, guarantees?.source, ...generators, ...validators.map(({ source }) => source)];
  await Promise.all([
    ...sources.map((source) => source && judge.programs.loadTool(source)),
    ...listJudgePrograms(judging).map(({ source }) => judge.programs.buildSetterProgram(source)),
  ]);
}

async function huntWith(
  judge: ProblemJudge,
  options: StressOptions,
  solution: Solution,
  inputSources: readonly InputSource[],
): Promise<SlowHuntResult> {
  const { runs, shard, from } = options;
  const durationMs = options.durationMs ?? (runs === undefined ? DEFAULT_DURATION_MS : undefined);
  const mayBeBruteForce = options.reference !== undefined || judge.problem.limits.cpuMs === undefined;
  const plain: HuntRequest = {
    solutions: [solution],
    inputSources,
    seed: judge.seed,
    runs,
    durationMs,
    shard,
    excusesLargeInputs: true,
    dropsInvalid: options.guess,
    ...(mayBeBruteForce && {
      referenceMs: Math.min(TOOL_LIMITS.cpuMs, (durationMs ?? DEFAULT_DURATION_MS) * REFERENCE_SHARE),
    }),
    ...(options.generator !== undefined && {
      generatorLimits: { ...TOOL_LIMITS, cpuMs: Math.max(LEAST_GENERATOR_MS, judge.limits.cpuMs) },
    }),
  };
  if (options.find === 'slow') return findSlowest(judge, plain);

  const request = { ...plain, ...(await planUnanswered(judge, options, solution)) };
  if (from === undefined) return hunt(judge, request);

  return huntFrom(
    judge,
    request,
    judge.testData.cleaner.clean({ kind: 'file', path: existingPath('--from', from) }),
    from,
  );
}

/** With only a generator program to go by, we cannot tell which smaller inputs are valid. */
async function isShapeUnknown(judge: ProblemJudge, [inputSource]: readonly InputSource[]): Promise<boolean> {
  const { description, validators } = judge.problem;
  if (description !== null || validators.length > 0 || inputSource?.recipe.kind !== 'generator') return false;
  return (await judge.programs.loadTool(inputSource.recipe.source)).kind !== 'module';
}

function stampShard(
  judge: ProblemJudge,
  options: StressOptions,
  build: Solution | CompileError,
  inputSources: readonly InputSource[],
): Promise<string> {
  const { fingerprints } = judge.testData;
  return hashRun(judge, {
    builds: [build],
    listFingerprints: () =>
      Promise.all([
        fingerprintSettings(options.solution, options.runs, ...stressWords(options)),
        ...inputSources.map(({ recipe }) => fingerprints.recipe(recipe)),
        fingerprints.answering(),
        fingerprints.judging(),
      ]),
  });
}

async function stressProblem(
  judge: ProblemJudge,
  options: StressOptions,
  { name, source }: NamedSource,
  startMs: number,
): Promise<StressReport> {
  const { problem, seed, limits } = judge;
  const inputSources = chooseInputSources(problem, options);
  judge.emit({ type: 'started', job: 'stress', solutions: [name], caseCount: null, seed, limits });

  const [build] = await Promise.all([judge.buildSolution(source), prepareTools(judge, inputSources)]);
  const {
    runs,
    counterexample: found,
    slowest,
  }: SlowHuntResult = build.kind === 'built'
    ? await huntWith(judge, options, build, inputSources)
    : { runs: 0, counterexample: null };
  const mayAllBeEmpty =
    found !== null || slowest !== undefined || options.from !== undefined || judge.signal.aborted;
  const silence = await findSilentReference(judge.tools, mayAllBeEmpty);
  if (silence !== null) throw silence;

  const shard = options.shard && {
    ...options.shard,
    runHash: await stampShard(judge, options, build, inputSources),
  };

  const counterexample = found && (await keepCounterexample(judge, options, found));
  if (found !== null && !slowest && options.from === undefined && (await isShapeUnknown(judge, inputSources)))
    judge.notices.push(SHAPE_HINT);
  if (runs > 0 && found === null && !slowest && lacksReference(judge)) judge.notices.push(REFERENCE_HINT);
  const report: StressReport = {
    schema: REPORT_SCHEMA,
    ok: !judge.signal.aborted && build.kind === 'built' && found === null,
    job: 'stress',
    ...describeRun(judge, startMs),
    solution: name,
    runs,
    counterexample,
    ...(lacksReference(judge) && { noAnswer: true }),
    ...(options.guess && problem.description !== null && { guessedDescription: problem.description }),
    ...(slowest && { slowest: keepSlowest(judge, options, slowest, counterexample) }),
    ...(build.kind === 'compile-error' && { compileError: build.message }),
    ...(shard && { shard }),
  };
  return found === null ? report : diagnoseCounterexample(judge, options, report, found.failure);
}

async function stressOnGuess(
  judge: ProblemJudge,
  options: StressOptions & { readonly input: string },
  solution: NamedSource,
  startMs: number,
): Promise<StressReport> {
  const notice = announceGuess(options.input);
  judge.notices.push(notice);
  try {
    return await stressProblem(judge, options, solution, startMs);
  } catch (error) {
    // The setter's program may be sound, and the input one that the statement rules out.
    throw error instanceof HuntFault ? new UserError(error.message, notice) : error;
  }
}

/** Hunts for an input on which a solution fails, and shrinks it. */
export function runStress(given: StressOptions, control: JobControl): Promise<StressReport | ErrorReport> {
  const startMs = performance.now();
  return runJob(control, async (): Promise<StressReport> => {
    checkOptions(given);
    const seeded = { ...given, seed: given.seed ?? randomBytes(4).toString('hex') };
    const { sources, options, notices } = await chooseSolutions(seeded, 'solution');
    const [solution, second] = sources;
    if (second !== undefined)
      throw new UserError('stress takes one solution.', 'Name one file, or one -c command.');

    let guess: string | null = null;
    const request: ProblemRequest = {
      options,
      control,
      solutionPaths: listSolutionPaths([solution]),
      skipsStoredCases: !mayGuess(options),
      adaptProblem: async (problem): Promise<Problem> => {
        guess = await guessInput(problem, options);
        return adaptProblem({ ...problem, description: guess ?? problem.description }, options);
      },
    };
    return withProblem(request, (judge) => {
      refuseOwnReference(judge, solution);
      judge.notices.unshift(...notices);
      return guess === null
        ? stressProblem(judge, options, solution, startMs)
        : stressOnGuess(judge, { ...options, input: guess, guess: true }, solution, startMs);
    });
  });
}
