import { basename, extname, resolve } from 'node:path';
import { eachConcurrently } from '../../execution/concurrently.ts';
import { mostPointsOf } from '../../judge/checker-points.ts';
import { type JudgeContext, withContext } from '../../judge/context.ts';
import { resolveFolderLinks } from '../../languages/reach.ts';
import { UserError } from '../../model/error.ts';
import type { JobControl } from '../../model/event.ts';
import { displayPath, isWithin } from '../../model/locations.ts';
import type { JudgeOptions } from '../../model/options.ts';
import type { JudgeProgram, TestCase } from '../../model/problem.ts';
import { isZipPath, requireUnused, writeExport } from '../../problem/export/destination.ts';
import {
  type ExportedCase,
  type ExportFormat,
  type ExportSource,
  inexpressible,
  inFolder,
  type PortableJudge,
  type PortableValidator,
  plainName,
  type Written,
} from '../../problem/export/source.ts';
import { writeHydro } from '../../problem/formats/hydro/write.ts';
import { writeKattis } from '../../problem/formats/kattis/write.ts';
import { writeOj } from '../../problem/formats/oj/write.ts';
import { loadCase } from '../../testdata/load-case.ts';
import { buildSolution, buildTool } from '../../testdata/programs.ts';
import { selectCases } from '../../testdata/select.ts';
import { toolOf } from '../../testdata/tools.ts';
import { javascriptProgram, moduleValidator, portableProgram, standaloneScript } from './portable.ts';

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

const WRITERS: Readonly<Record<ExportFormat, (source: ExportSource) => Written>> = {
  kattis: writeKattis,
  hydro: writeHydro,
  oj: writeOj,
};

async function loadCases(context: JudgeContext, cases: readonly TestCase[]): Promise<ExportedCase[]> {
  const loaded: ExportedCase[] = [];
  await context.pool.each(cases.entries(), async ([index, testCase], slot): Promise<void> => {
    loaded[index] = {
      name: testCase.name,
      group: testCase.group,
      ...(await loadCase(context, slot, testCase)),
    };
  });
  return loaded;
}

async function portableJudge(
  context: JudgeContext,
  { source, protocol }: JudgeProgram,
): Promise<PortableJudge> {
  return { protocol, program: portableProgram(source, (await buildTool(context, source)).program) };
}

async function gatherValidators(context: JudgeContext): Promise<PortableValidator[]> {
  const { description, validators } = context.problem;
  const gathered: PortableValidator[] = [];
  if (description !== null) {
    gathered.push({
      program: javascriptProgram('description.cjs', standaloneScript('validator', description)),
      args: [],
      validExitCodes: [0],
    });
  }
  for (const { source, args, validExitCodes } of validators) {
    const tool = await toolOf(context, source);
    if (tool.kind === 'module')
      gathered.push({ program: moduleValidator(tool.bundlePath), args: [], validExitCodes: [0] });
    else gathered.push({ program: portableProgram(source, tool.program), args, validExitCodes });
  }
  return gathered;
}

/** A wrong solution that only an opt-in group catches would pass without that group. */
async function gatherSolutions(
  context: JudgeContext,
  cases: readonly TestCase[],
): Promise<ExportSource['solutions']> {
  const groups = new Set(cases.map(({ group }) => group));
  const gathered: ExportSource['solutions'][number][] = [];
  const omitted: string[] = [];
  await eachConcurrently(
    context.problem.solutions.entries(),
    context.pool.size,
    async ([index, solution]): Promise<void> => {
      const mustFail = solution.expectations.some(({ required }) => required.length > 0);
      const isCaught = !mustFail || solution.extraGroups.every((group) => groups.has(group));
      const build = isCaught ? await buildSolution(context, solution.source) : null;
      if (build?.kind === 'built')
        gathered[index] = { ...solution, program: portableProgram(solution.source, build.program) };
      else omitted.push(solution.name);
    },
  );
  if (omitted.length > 0)
    context.notices.push(
      `Left out, as they do not compile or fail only in a group that was not exported: ${omitted.sort().join(', ')}.`,
    );
  return gathered.filter(Boolean);
}

function refuseInexpressible(
  { problem, options }: JudgeContext,
  cases: readonly TestCase[],
  format: ExportFormat,
): void {
  if (Object.keys(problem.solutionExtras).length > 0)
    throw inexpressible(format, 'files that are built into every solution');
  const odd = cases.find(
    ({ settings: { judging = {}, files, solutionArgs } = {} }) =>
      Object.keys(judging).length > 0 || files || solutionArgs,
  );
  if (odd !== undefined) throw inexpressible(format, `the arguments or files of the case ${odd.name}`);
  if (problem.scoring !== null && options.cases?.length)
    throw inexpressible(format, 'the scores of a part of the cases');
}

async function exportIn(context: JudgeContext, options: ExportOptions, path: string): Promise<ExportResult> {
  const { problem, limits, notices } = context;
  const { format } = options;
  if (problem.saveFolder === null && isWithin(resolveFolderLinks(path), problem.folder)) {
    throw new UserError(
      `${displayPath(path)} lies inside the package, which is never written to.`,
      'Name another path with --out.',
    );
  }
  const cases = await selectCases(problem, options, context.seed);
  refuseInexpressible(context, cases, format);
  const { checkers, interactor } = problem.judging;
  const written = WRITERS[format]({
    problem,
    limits,
    cases: await loadCases(context, cases),
    checkers: await Promise.all(checkers.map((checker) => portableJudge(context, checker))),
    interactor: interactor === null ? null : await portableJudge(context, interactor),
    mostPoints: mostPointsOf(problem),
    validators: format === 'kattis' ? await gatherValidators(context) : [],
    solutions: format === 'kattis' ? await gatherSolutions(context, cases) : [],
    comparisonChecker: (protocol, comparison) => standaloneScript('checker', protocol, comparison),
  });
  const stem = isZipPath(path) ? basename(path, extname(path)) : basename(path);
  if (format === 'kattis' && !/^[a-z0-9]+$/.test(stem))
    notices.push(`Kattis wants a name of lower-case letters and digits only, unlike ${stem}.`);
  if (problem.pythonImports !== null)
    notices.push('The rule on what a Python solution may import is not exported.');
  // Hydro imports each folder of a zip as a problem.
  await writeExport(
    path,
    format === 'hydro' && isZipPath(path) ? inFolder(plainName(stem), written.files) : written.files,
  );
  return { path, caseCount: cases.length, notices: [...notices, ...written.notices] };
}

/** Writes a problem for another judge. */
export function runExport(options: ExportOptions, control: JobControl): Promise<ExportResult> {
  const path = resolve(options.out);
  requireUnused(path);
  return withContext(options, control, (context) => exportIn(context, options, path));
}
