import type { LiveStreams, Slot } from '../../execution/launcher.ts';
import { chooseEffort } from '../../judge/diagnosis/effort.ts';
import { adviseOnFailure } from '../../judge/hints.ts';
import { refuseFilesForCommand } from '../../judge/passes.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import type { Solution } from '../../judge/solution.ts';
import { decideVerdict, type Ruling } from '../../judge/verdict.ts';
import { type Content, contentSizeBytes, readContent } from '../../model/content.ts';
import type { Diagnosed } from '../../model/diagnosis.ts';
import { UserError } from '../../model/error.ts';
import type { JobControl } from '../../model/event.ts';
import type { Execution } from '../../model/execution.ts';
import type { Limits } from '../../model/limits.ts';
import type { SingleRunOptions } from '../../model/options.ts';
import { type CaseData, isInteractiveProblem, type Judging, type TestCase } from '../../model/problem.ts';
import { REPORT_SCHEMA } from '../../model/report.ts';
import { isFailure } from '../../model/result.ts';
import type { RunOutcome, RunReport } from '../../model/run-report.ts';
import { resolveJudging } from '../../testdata/case-judging.ts';
import { listCases } from '../../testdata/select.ts';
import { NO_ANSWER } from '../../testdata/solve.ts';
import { describeRun, type ProblemRequest, withProblem } from '../job.ts';
import { chooseSolutions, listSolutionPaths } from '../solution-sources.ts';
import { cleanChunks, type StandardInput } from './input.ts';
import { refuseSaving, saveInput } from './save.ts';

const LISTED_CASES = 5;

/** Where a run's input comes from, and where its output goes. */
export interface RunConsole extends Pick<LiveStreams, 'isShownOnTerminal' | 'write'> {
  readonly input: StandardInput;
  /** Called once the build is done, with what the user should know before the program starts. */
  readonly announce: (remarks: readonly string[]) => void;
  /** Called with the verdict, before its cause is looked for. */
  readonly conclude?: (report: RunReport) => Promise<void>;
}

interface SingleRun {
  readonly judge: ProblemJudge;
  readonly console: RunConsole;
  readonly solution: Solution;
  readonly testCase: TestCase | null;
  readonly limits: Limits;
}

async function chooseCase(judge: ProblemJudge, options: SingleRunOptions): Promise<TestCase | null> {
  if (options.case === undefined) return null;
  if (isInteractiveProblem(judge.problem)) {
    throw new UserError(
      `${judge.problem.name} is interactive, so its cases are for the interactor to read.`,
      'Judge one with `judgekit test --case NAME`, or leave out --case and type the replies yourself.',
    );
  }

  const cases = await listCases(judge.problem, { cases: [options.case] }, judge.seed);
  if (cases.length === 1 && cases[0] !== undefined) return cases[0];

  const names = cases.slice(0, LISTED_CASES).map(({ name }) => name);
  throw new UserError(
    `--case ${options.case} matches ${cases.length} cases, and run takes one.`,
    `Name one, such as ${names.join(', ')}, or judge them all with \`judgekit test\`.`,
  );
}

/** What someone at the keyboard could not tell by looking. */
function describeKeyboardUse({ judge, console: { input }, testCase }: SingleRun): string[] {
  const { inputFileName } = judge.problem.judging;
  if (testCase !== null || input.kind !== 'keyboard' || input.hasEnded) return [];
  if (isInteractiveProblem(judge.problem))
    return ["No interactor is started: type the judge's replies yourself."];
  if (inputFileName !== null) return [`Type the contents of ${inputFileName}, then press Ctrl-D.`];
  return input.kept.length > 0 ? [] : ['Type the input. Ctrl-D ends it.'];
}

/** Null where the input is handed over as it comes. */
async function loadInput({ judge, console, testCase }: SingleRun, slot: Slot): Promise<Content | null> {
  if (testCase !== null) return judge.testData.loadInput(slot, testCase);
  if (console.input.kind !== 'file' && judge.problem.judging.inputFileName === null) return null;
  return judge.testData.cleaner.clean({ kind: 'bytes', bytes: await console.input.readAll(judge.signal) });
}

/** The input once more, as far as the program was given it. */
async function loadReplay({ judge, console, testCase }: SingleRun, slot: Slot): Promise<CaseData> {
  if (testCase === null && !console.input.isReplayable)
    throw new UserError('The input was too large to keep.', 'Put it in a file, and redirect that.');

  const input = await (testCase === null
    ? judge.testData.cleaner.clean({ kind: 'bytes', bytes: console.input.kept })
    : judge.testData.loadInput(slot, testCase));
  return { input, answer: NO_ANSWER, noAnswer: 'marked', settings: testCase?.settings };
}

/** No interactor is started: what the user typed stands for its replies. */
function resolveRunJudging({ judge, testCase }: SingleRun): Judging {
  return { ...resolveJudging(judge.problem, testCase?.settings), interactor: null };
}

interface RuledRun extends Ruling, Diagnosed {
  readonly execution: Execution;
}

function toOutcome({ verdict, message, execution, diagnosis, undiagnosed }: RuledRun): RunOutcome {
  const { ending, cpuMs, wallMs, peakBytes } = execution;
  return {
    verdict,
    message,
    exitCode: ending.kind === 'exited' ? ending.code : null,
    signal: ending.kind === 'signalled' ? ending.signal : null,
    cpuMs: cpuMs && Math.round(cpuMs * 1000) / 1000,
    wallMs: Math.round(wallMs * 1000) / 1000,
    peakBytes,
    ...(diagnosis && { diagnosis }),
    ...(undiagnosed && { undiagnosed }),
  };
}

async function execute(run: SingleRun, slot: Slot): Promise<RuledRun> {
  const { judge, console, solution, testCase, limits } = run;
  const { program } = solution;
  const { solutionArgs: args, files } = testCase?.settings ?? {};
  const judging = resolveJudging(judge.problem, testCase?.settings);
  const { inputFileName, outputFileName } = judging;
  refuseFilesForCommand({ program, files }, judging);

  const input = await loadInput(run, slot);
  const streamed = await slot.run({
    program,
    limits,
    args,
    ...(inputFileName === null || input === null
      ? { input: input ?? undefined, files }
      : { files: { ...files, [inputFileName]: input } }),
    collect: outputFileName === null ? undefined : [outputFileName],
    live: {
      input: input === null ? cleanChunks(console.input.read(), judge.testData.cleaner) : null,
      isTyped: input === null && console.input.kind === 'keyboard',
      isShownOnTerminal: console.isShownOnTerminal,
      write: console.write,
    },
  });

  const written = outputFileName === null ? undefined : streamed.collected[outputFileName];
  const execution = written ? { ...streamed, outputBytes: contentSizeBytes(written) } : streamed;
  if (written) console.write('stdout', readContent(written).subarray(0, limits.outputBytes));

  const isFileMissing = outputFileName !== null && written === undefined;
  const check = isFileMissing
    ? ({ kind: 'rejected', message: `It did not write the file ${outputFileName}.` } as const)
    : ({ kind: 'accepted' } as const);
  const evidence = { execution, limits, check, checkCameFirst: false };
  const ruling = decideVerdict(evidence);
  const message = adviseOnFailure(judge, solution, { ...evidence, ...ruling }, judging, files);
  const plain = { verdict: ruling.verdict === 'AC' ? 'RAN' : ruling.verdict, message, execution } as const;
  if (solution.debugBuilds === null) return plain;

  const { debugCase } = await import('../../judge/diagnosis/debug.ts');
  const scene = { judge, slot, data: await loadReplay(run, slot), judging: resolveRunJudging(run), limits };
  return debugCase(scene, program, solution.debugBuilds, plain);
}

async function diagnoseRun(
  run: SingleRun,
  options: SingleRunOptions,
  solutionName: string,
  ruled: RuledRun,
): Promise<Diagnosed> {
  const effort = chooseEffort(options);
  if (effort === 'none' || !isFailure(ruled)) return {};

  const { diagnose } = await import('../../judge/diagnosis/diagnose.ts');
  const failed = {
    ...ruled.execution,
    verdict: ruled.verdict,
    diagnosis: ruled.diagnosis,
    undiagnosed: ruled.undiagnosed,
    solution: run.solution,
    solutionName,
    caseName: null,
    judging: resolveRunJudging(run),
    loadData: (slot: Slot): Promise<CaseData> => loadReplay(run, slot),
  };
  return diagnose(run.judge, failed, effort);
}

function toCompileError(message: string): RunOutcome {
  return { verdict: 'CE', message, exitCode: null, signal: null, cpuMs: null, wallMs: null, peakBytes: null };
}

/** Builds a solution and runs it once, with its streams passed through. Its output is not checked. */
export async function runSolution(
  given: SingleRunOptions,
  console: RunConsole,
  control: JobControl,
): Promise<RunReport> {
  const startMs = performance.now();
  const { sources, options, notices } = await chooseSolutions(given, 'solution');
  const [{ name, source }, second] = sources;
  if (second !== undefined)
    throw new UserError('run takes one solution.', 'Name one file, or one -c command.');

  const request: ProblemRequest = {
    options: { ...options, cases: options.case === undefined ? [] : [options.case] },
    control,
    solutionPaths: listSolutionPaths(sources),
    skipsStoredCases: options.case === undefined,
    skipsJudging: true,
  };
  return withProblem(request, async (judge): Promise<RunReport> => {
    if (options.save) refuseSaving(judge.problem, options);
    const testCase = await chooseCase(judge, options);
    const limits = judge.findLimits(testCase?.settings);

    const solution = await judge.buildSolution(source);
    const run = solution.kind === 'built' ? { judge, console, solution, testCase, limits } : null;
    console.announce([...notices, ...(run === null ? [] : describeKeyboardUse(run))]);
    const ruled = run && (await judge.machine.pool.use((slot) => execute(run, slot)));
    const outcome = ruled
      ? toOutcome(ruled)
      : toCompileError(solution.kind === 'built' ? '' : solution.message);

    const savedPath = options.save && run !== null ? await saveInput(judge, console.input) : null;
    const report: RunReport = {
      schema: REPORT_SCHEMA,
      ok: outcome.verdict === 'RAN',
      job: 'run',
      ...describeRun(judge, startMs),
      limits,
      solution: name,
      case: testCase?.name ?? null,
      ...outcome,
      savedPath,
    };
    await console.conclude?.(report);
    return run && ruled ? { ...report, ...(await diagnoseRun(run, options, name, ruled)) } : report;
  });
}
