import { resolve } from 'node:path';
import { validateComparison } from '../checker/rules.ts';
import type { Comparison, ComparisonSettings } from '../model/comparison.ts';
import { UserError, withPlace } from '../model/error.ts';
import type { JudgeOptions } from '../model/options.ts';
import type { CaseSettings, JudgeProgram, Judging, Problem } from '../model/problem.ts';

function overlayComparison(base: Comparison, settings: ComparisonSettings): Comparison {
  if (base.rules === 'hydro-default')
    return overlayComparison({ rules: 'judgekit', mode: 'lines' }, settings);
  if (base.rules !== 'judgekit') return { rules: 'judgekit', mode: 'tokens', ...settings };
  // A tolerance that is asked for brings its own default mode, and a mode that has none drops the problem's.
  const takesNoTolerance = settings.mode === 'exact' || settings.mode === 'unordered';
  return {
    ...base,
    ...(settings.tolerance !== undefined && { mode: undefined }),
    ...(takesNoTolerance && { tolerance: undefined }),
    ...(settings.mode === 'exact' && { ignoreCase: undefined, negativeZero: undefined }),
    ...settings,
  };
}

function parseFileNames(text: string): Pick<Judging, 'inputFileName' | 'outputFileName'> {
  const names = text.split(',').map((name) => name.trim());
  const [inputFileName = null, outputFileName = null] = names.map((name) => (name === '-' ? null : name));
  const arePlain = names.length === 2 && names.every((name) => !/[/\\\0]|^\.{0,2}$/.test(name));
  if (arePlain && (inputFileName === null || inputFileName !== outputFileName))
    return { inputFileName, outputFileName };

  throw new UserError(
    `--files: "${text}" is not two different file names with no folder.`,
    'Write it like --files sum.in,sum.out. A dash in place of a name keeps that stream.',
  );
}

/** What the options say about judging, which wins over the problem and its cases. */
function judgingOverrides({ judging }: Problem, options: JudgeOptions): Partial<Judging> {
  const programAt = (path: string): JudgeProgram => ({
    source: { kind: 'path', path: resolve(path) },
    protocol: options.protocol ?? 'testlib',
  });
  const { compare, checker, interactor, files } = options;
  return {
    ...(compare !== undefined && { comparison: overlayComparison(judging.comparison, compare) }),
    ...(compare !== undefined && judging.interactor === null && { checkers: [] }),
    ...(checker !== undefined && { checkers: [programAt(checker)], args: [] }),
    ...(interactor !== undefined && { interactor: programAt(interactor) }),
    ...(files !== undefined && parseFileNames(files)),
  };
}

/** The problem as the options change it. */
export function applyOptions(problem: Problem, options: JudgeOptions): Problem {
  if (problem.comparisonPlace !== undefined)
    withPlace(problem.comparisonPlace, () => validateComparison(problem.judging.comparison));
  const overrides = judgingOverrides(problem, options);
  const judging = { ...problem.judging, ...overrides };
  validateComparison(judging.comparison);
  if (judging.interactor !== null && (overrides.inputFileName ?? overrides.outputFileName)) {
    throw new UserError(
      'A solution talks to an interactor through its streams, not files.',
      'Leave out --files.',
    );
  }

  const limits = Object.fromEntries(
    Object.entries(options.limits ?? {}).filter(([, value]) => value !== undefined),
  );

  const overlay = (settings: CaseSettings): CaseSettings => ({
    ...settings,
    limits: { ...settings.limits, ...limits },
    judging: { ...settings.judging, ...overrides },
  });

  return {
    ...problem,
    judging,
    limits: { ...problem.limits, ...limits },
    timeLimitRule: limits.cpuMs === undefined ? problem.timeLimitRule : null,
    // The package is not to blame for a limit that the user chose.
    ...(problem.timeMargins &&
      limits.cpuMs !== undefined && { timeMargins: { ...problem.timeMargins, severity: 'warning' } }),
    groups: problem.groups.map((group) => ({
      ...group,
      cases: group.cases.map((testCase) =>
        testCase.settings ? { ...testCase, settings: overlay(testCase.settings) } : testCase,
      ),
    })),
    secretPaths: [
      ...problem.secretPaths,
      ...[options.checker, options.interactor].flatMap((path) => (path ? [resolve(path)] : [])),
    ],
  };
}
