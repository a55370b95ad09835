import { basename, extname, resolve } from 'node:path';
import { eachConcurrently } from '../../execution/concurrently.ts';
import type { ProblemJudge } from '../../judge/problem-judge.ts';
import { resolveFolderLinks, resolveLinks } from '../../languages/paths.ts';
import { UserError } from '../../model/error.ts';
import type { JobControl } from '../../model/event.ts';
import { displayPath, isWithin } from '../../model/locations.ts';
import type { JudgeOptions } from '../../model/options.ts';
import type { JudgeProgram, Problem, TestCase } from '../../model/problem.ts';
import { isAccepted } from '../../model/problem.ts';
import type { Program } from '../../model/program.ts';
import { requireUnused, writeExport } from '../../problem/export/destination.ts';
import { EXPORT_FORMATS, type ExportWriter } from '../../problem/export/formats.ts';
import {
  type ExportedCase,
  type ExportFormat,
  type ExportSource,
  inexpressible,
  type PortableJudge,
} from '../../problem/export/source.ts';
import { isZipPath } from '../../problem/file-kinds.ts';
import { selectCases } from '../../testdata/select.ts';
import { withProblem } from '../job.ts';
import { portableProgram, standaloneScript } from './portable.ts';
import { gatherValidators, loadInvalidInputs } from './validators.ts';

export interface ExportOptions extends JudgeOptions {
  readonly format: ExportFormat;
  /** A new folder, or a zip. */
  readonly out: string;
}

export interface ExportResult {
  readonly path: string;
  readonly caseCount: number;
  readonly notices: readonly string[];
}

function loadCases(judge: ProblemJudge, cases: readonly TestCase[]): Promise<ExportedCase[]> {
  return judge.machine.pool.map(cases, async (testCase, slot) => ({
    name: testCase.name,
    group: testCase.group,
    ...(await judge.testData.loadCase(slot, testCase)),
  }));
}

async function portableJudge(
  judge: ProblemJudge,
  { source, protocol }: JudgeProgram,
): Promise<PortableJudge> {
  return {
    protocol,
    program: portableProgram(source, (await judge.programs.buildSetterProgram(source)).program),
  };
}

/** The other judge adds the graders itself. */
function withoutGraders({ solutionExtras }: Problem, program: Program): Program {
  const graderPaths = Object.values(solutionExtras).flat().map(resolveLinks);
  return {
    ...program,
    sourcePaths: program.sourcePaths.filter((path) => !graderPaths.includes(resolveLinks(path))),
  };
}

/** A wrong solution that only an opt-in group catches would pass without that group. */
async function gatherSolutions(
  judge: ProblemJudge,
  cases: readonly TestCase[],
  taken: ExportWriter['takesSolutions'],
): Promise<ExportSource['solutions']> {
  if (taken === 'none') return [];
  const solutions = judge.problem.solutions.filter((solution) => taken === 'all' || isAccepted(solution));
  // A format that takes only accepted solutions is whole without them, so a missing toolchain does not stop it.
  const excuse = (error: unknown): null => {
    if (taken === 'all' || !(error instanceof UserError)) throw error;
    return null;
  };

  const groups = new Set(cases.map(({ group }) => group));
  const gathered: ExportSource['solutions'][number][] = [];
  const omitted: string[] = [];
  await eachConcurrently(
    solutions.entries(),
    judge.machine.pool.size,
    async ([index, solution]): Promise<void> => {
      const mustFail = solution.expectations.some(({ required }) => required.length > 0);
      const isCaught = !mustFail || solution.extraGroups.every((group) => groups.has(group));
      const build = isCaught ? await judge.buildSolution(solution.source).catch(excuse) : null;
      if (build?.kind === 'built')
        gathered[index] = {
          ...solution,
          program: portableProgram(solution.source, withoutGraders(judge.problem, build.program)),
        };
      else omitted.push(solution.name);
    },
  );

  if (omitted.length > 0)
    judge.notices.push(
      `Left out, as they do not compile or fail only in a group that was not exported: ${omitted.sort().join(', ')}.`,
    );
  return gathered.filter(Boolean);
}

function refuseInexpressible(
  { problem, options }: ProblemJudge,
  cases: readonly TestCase[],
  format: ExportFormat,
): void {
  const takesExtras = problem.hasGraders && EXPORT_FORMATS[format].takesGraders;
  if (Object.keys(problem.solutionExtras).length > 0 && !takesExtras)
    throw inexpressible(format, 'files that are built into every solution');
  const odd = cases.find(
    ({ settings: { judging = {}, files, solutionArgs } = {} }) =>
      Object.keys(judging).length > 0 || files || solutionArgs,
  );
  if (odd !== undefined) throw inexpressible(format, `the arguments or files of the case ${odd.name}`);
  if (problem.scoring !== null && options.cases?.length)
    throw inexpressible(format, 'the scores of a part of the cases');
}

async function exportIn(judge: ProblemJudge, options: ExportOptions, path: string): Promise<ExportResult> {
  const { problem, limits, notices } = judge;
  const { format } = options;
  if (problem.saveFolder === null && isWithin(resolveFolderLinks(path), problem.folder)) {
    throw new UserError(
      `${displayPath(path)} lies inside the package, which is never written to.`,
      'Name another path with --out.',
    );
  }
  const cases = await selectCases(problem, options, judge.seed);
  refuseInexpressible(judge, cases, format);
  const { checkers, interactor } = problem.judging;
  const writer = EXPORT_FORMATS[format];
  const validators = writer.takesValidators ? await gatherValidators(judge) : [];
  const source: ExportSource = {
    format,
    problem,
    limits,
    cases: await loadCases(judge, cases),
    checkers: await Promise.all(checkers.map((checker) => portableJudge(judge, checker))),
    interactor: interactor === null ? null : await portableJudge(judge, interactor),
    mostPoints: judge.outputChecker.points.mostPoints,
    validators,
    invalidInputs: writer.takesInvalidInputs ? await loadInvalidInputs(judge, validators) : [],
    solutions: await gatherSolutions(judge, cases, writer.takesSolutions),
    comparisonChecker: (protocol, comparison) => standaloneScript('checker', protocol, comparison),
  };

  const isZip = isZipPath(path);
  const written = writer.write(source, { isZip, stem: basename(path, isZip ? extname(path) : '') });
  if (problem.pythonImports !== null)
    notices.push('The rule on what a Python solution may import is not exported.');
  if (problem.compileFlags?.length) notices.push('The compile flags are not exported.');
  await writeExport(path, written.files);
  return { path, caseCount: cases.length, notices: [...notices, ...written.notices] };
}

/** Writes a problem for another judge. */
export function runExport(options: ExportOptions, control: JobControl): Promise<ExportResult> {
  const path = resolve(options.out);
  requireUnused(path);
  return withProblem({ options, control }, (judge) => exportIn(judge, options, path));
}
