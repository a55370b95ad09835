import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { deriveSeed } from '../generator/seed.ts';
import { UserError } from '../model/error.ts';
import { displayPath } from '../model/locations.ts';
import type { JudgeOptions } from '../model/options.ts';
import {
  type Group,
  MOST_GENERATED_CASES,
  type Problem,
  REGRESSIONS_FOLDER,
  type Recipe,
  type TestCase,
} from '../model/problem.ts';
import { suggestWord } from '../model/suggest.ts';
import { formatCount } from '../model/units.ts';
import { findNoAnswer } from './no-answer.ts';

/** Naming `secret` also names `secret/easy`. */
function isNamedBy(group: Group, name: string): boolean {
  return group.name === name || group.name.startsWith(`${name}/`);
}

/** All of the group if it is named. Naming `regressions` also takes the saved cases that have joined a group. */
function takeNamed(group: Group, names: readonly string[]): Group[] {
  if (names.some((name) => isNamedBy(group, name))) return [group];

  const folders = names.filter((name) => name.split('/')[0]?.toLowerCase() === REGRESSIONS_FOLDER);
  const cases = group.cases.filter(({ name }) => folders.some((folder) => name.startsWith(`${folder}/`)));
  return cases.length > 0 ? [{ ...group, cases, generated: null }] : [];
}

export function chooseGroups(problem: Problem, { groups = [], cases = [] }: JudgeOptions): Group[] {
  const unknown = groups.find((name) =>
    problem.groups.every((group) => takeNamed(group, [name]).length === 0),
  );
  if (unknown !== undefined) {
    const known = problem.groups.map(({ name }) => name);
    throw new UserError(`${problem.name} has no group "${unknown}".`, suggestWord(unknown, known));
  }

  if (groups.length > 0) return problem.groups.flatMap((group) => takeNamed(group, groups));
  return problem.groups.filter(
    (group) =>
      group.isDefault ||
      cases.some(
        (pattern) => pattern.startsWith(`${group.name}/`) || group.cases.some(({ name }) => name === pattern),
      ),
  );
}

/** `total` in proportion to the groups' own counts, with the remainder going to the first ones. */
function shareCounts(groups: readonly Group[], total: number | undefined): number[] {
  const weights = groups.map(({ generated }) => generated?.count ?? 0);
  if (total === undefined) return weights;
  if (!Number.isInteger(total) || total < 0 || total > MOST_GENERATED_CASES) {
    throw new UserError(
      `--count must be a whole number, for at most ${formatCount(MOST_GENERATED_CASES, 'case')}.`,
    );
  }

  const weightSum = weights.reduce((sum, weight) => sum + weight, 0);
  if (weightSum === 0) {
    if (total === 0) return weights;
    throw new UserError(
      '--count sets how many cases are generated, and none of these is.',
      'Leave it out, or pick cases with --case.',
    );
  }

  const shares = weights.map((weight) => Math.floor((total * weight) / weightSum));
  let remainder = total - shares.reduce((sum, share) => sum + share, 0);
  return shares.map((share, index) => (weights[index] !== 0 && remainder-- > 0 ? share + 1 : share));
}

function listGeneratedCases({ name, generated }: Group, count: number, seed: string): TestCase[] {
  if (generated === null) return [];
  const { recipes, isVaried } = generated;
  const countEach = generated.count / recipes.length;

  return Array.from({ length: count }, (_, index): TestCase => {
    // --count may ask for more than the group's own count. The recipes then start over.
    const recipe = recipes[Math.floor(index / countEach) % recipes.length] as Recipe;
    const shapeIndex = Math.floor(index / generated.count) * countEach + (index % countEach);
    const ownSeed = deriveSeed(seed, name, index + 1);
    return {
      name: `${name}/${index + 1}`,
      group: name,
      origin: isVaried
        ? { kind: 'generated', recipe, seed: deriveSeed(ownSeed, 'shape', shapeIndex), shapeIndex }
        : { kind: 'generated', recipe, seed: ownSeed },
    };
  });
}

async function matchNames(names: string[], pattern: string): Promise<string[]> {
  // A plain word, as in --case 2, is not worth loading the library for.
  if (/^\w[\w-]*$/.test(pattern)) return names.filter((name) => name.endsWith(`/${pattern}`));

  const { match } = await import('minimatch');
  return match(names, pattern, { matchBase: true, nocomment: true, dot: true });
}

async function keepMatching(cases: readonly TestCase[], given: readonly string[]): Promise<TestCase[]> {
  // Names have slashes on every system, while PowerShell completes a path as `.\test\1`.
  const patterns =
    process.platform === 'win32' ? given.map((one) => posix.normalize(one.replaceAll('\\', '/'))) : given;
  const names = new Set(cases.map(({ name }) => name));
  // A case's own name is never read as a pattern, whatever signs it holds.
  const wanted = new Set(patterns.filter((pattern) => names.has(pattern)));
  for (const pattern of patterns.filter((one) => !names.has(one))) {
    const matches = await matchNames([...names], pattern);
    if (matches.length === 0)
      throw new UserError(`No case matches "${pattern}".`, suggestWord(pattern, [...names]));
    for (const name of matches) wanted.add(name);
  }
  return cases.filter(({ name }) => wanted.has(name));
}

function makeNoCasesError(problem: Problem, { problem: named }: JudgeOptions): UserError {
  if (problem.groups.length > 0) {
    const names = problem.groups.map(({ name }) => name);
    return new UserError(
      `No case of ${problem.name} was chosen.`,
      `Raise --count, or name a group with --group: ${names.join(', ')}.`,
    );
  }
  if (problem.howToAddCases !== null)
    return new UserError(`${problem.name} has no cases.`, problem.howToAddCases);

  const places =
    named === undefined ? `${problem.folder}, nor in test/ or tests/ there` : `${named} or below it`;
  return new UserError(
    `No cases were found in ${places}.`,
    existsSync(join(problem.folder, 'solutions', 'accepted'))
      ? 'It has solutions/accepted/ but no judgekit.yaml. Check the name of that file, and that it is committed.'
      : 'Add pairs such as 1.in and 1.out, or name a problem with -p.',
  );
}

function requireAnswers(problem: Problem, cases: readonly TestCase[]): void {
  const [first, ...rest] = cases.filter((testCase) => findNoAnswer(problem, testCase) !== null);
  if (first?.origin.kind !== 'stored') return;

  const { origin } = first;
  const place = origin.input.kind === 'file' ? displayPath(origin.input.path) : first.name;
  const others = rest.length > 0 ? ` (nor for ${formatCount(rest.length, 'other input')})` : '';
  throw new UserError(
    `There is no answer for ${place}${others}, and no reference to give one.`,
    'Put the answer beside it, such as NAME.out for NAME.in, or move the input away.',
  );
}

/** The cases that the options ask for, in order, whether or not they can be answered. */
export async function listCases(problem: Problem, options: JudgeOptions, seed: string): Promise<TestCase[]> {
  if (problem.groups.length === 0) throw makeNoCasesError(problem, options);
  const groups = chooseGroups(problem, options);
  const counts = shareCounts(groups, options.count);
  const all = groups.flatMap((group, index) => [
    ...group.cases,
    ...listGeneratedCases(group, counts[index] ?? 0, seed),
  ]);
  if (all.length === 0) throw makeNoCasesError(problem, options);
  return options.cases?.length ? keepMatching(all, options.cases) : all;
}

/** The cases that the options ask for, in order. A stored one may have no answer; a generated one can be judged. */
export async function selectRunnableCases(
  problem: Problem,
  options: JudgeOptions,
  seed: string,
): Promise<TestCase[]> {
  const cases = await listCases(problem, options, seed);
  const isInteractive = problem.judging.interactor !== null || options.interactor !== undefined;
  if (
    problem.reference !== null ||
    problem.goal !== undefined ||
    isInteractive ||
    cases.every(({ origin }) => origin.kind !== 'generated')
  )
    return cases;

  throw new UserError(
    `${problem.name} has no reference to answer its generated cases.`,
    'Add "reference: FILE" to judgekit.yaml.',
  );
}

/** Leaves out the cases that are marked as having no answer, unless there are no others. */
export function dropMarkedCases(problem: Problem, cases: TestCase[]): TestCase[] {
  const kept = cases.filter((testCase) => findNoAnswer(problem, testCase) !== 'marked');
  return kept.length > 0 ? kept : cases;
}

/** For a job that writes cases out. Each has an answer, a reference or an interactor to judge it by. */
export async function selectCases(
  problem: Problem,
  options: JudgeOptions,
  seed: string,
): Promise<TestCase[]> {
  const cases = dropMarkedCases(problem, await selectRunnableCases(problem, options, seed));
  requireAnswers(problem, cases);
  return cases;
}
